package mirror

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/scanner"
)

// How many remotes are asked, and how many fetched, at once. A probe mostly waits.
const (
	parallelProbes  = 16
	parallelFetches = 4
)

// Options are what a sync needs beside the remotes.
type Options struct {
	Network
	// Limits returns those in force for a tag.
	Limits func(tag string) config.Limits
	// RulesDigest identifies the rules of Scanner, which is called only if something must be scanned.
	RulesDigest string
	Scanner     func() (*scanner.Scanner, error)
	// Program is the absolute path of the program whose gate command the hooks run.
	Program string
	// Report gets each remote's result as it comes, on the caller's goroutine.
	Report func(Result)
	// Warn gets what the user should know, on the caller's goroutine.
	Warn func(message string)
}

// Sync brings the mirrors of the remotes up to date. One remote's failure is in
// its Result and stops no other. The error is about state.json, or the context's.
func (f *Folder) Sync(ctx context.Context, remotes []config.Remote, options Options) error {
	state, corrupt, err := loadState(f.path)
	if err != nil {
		return err
	}
	if corrupt {
		options.Warn(state.path + " was corrupt, and is written anew from the markers")
	}
	ledger := &ledger{state: state}
	results := make(chan Result, parallelProbes)
	go func() {
		defer close(results)
		carryOut(ctx, ledger, f.plan(ctx, ledger, remotes, &options, results), results)
	}()
	for result := range results {
		// After Ctrl-C a result shows only the interruption.
		if ctx.Err() == nil {
			ledger.record(result)
			options.Report(result)
		}
	}
	if err := state.save(); err != nil {
		return err
	}
	return ctx.Err()
}

// plan sends the result of each remote that needs no work, and returns the others.
func (f *Folder) plan(ctx context.Context, ledger *ledger, remotes []config.Remote, options *Options, results chan<- Result) <-chan *job {
	waiting, planned := make(chan config.Remote, len(remotes)), make(chan *job, len(remotes))
	for _, remote := range remotes {
		waiting <- remote
	}
	close(waiting)
	go func() {
		defer close(planned)
		inParallel(parallelProbes, waiting, func(remote config.Remote) {
			j := &job{Result: Result{Remote: remote}, cloner: cloner{folder: f, network: options.Network, remote: remote}, options: options, dir: f.dir(remote)}
			j.refused = ledger.refusal(remote)
			if j.plan(ctx); j.Action == Unchanged {
				results <- j.Result
			} else {
				planned <- j
			}
		})
	}()
	return planned
}

// carryOut withdraws all the jobs that wait with one write of state.json. A write
// for each would take time that grows with the square of their number.
func carryOut(ctx context.Context, ledger *ledger, planned <-chan *job, results chan<- Result) {
	withdrawn := make(chan *job)
	go func() {
		defer close(withdrawn)
		for first := range planned {
			batch := []*job{first}
			for len(planned) > 0 {
				batch = append(batch, <-planned)
			}
			err := ledger.withdraw(ctx, batch)
			for _, j := range batch {
				if err == nil {
					withdrawn <- j
				} else {
					results <- Result{Remote: j.Remote, Action: Unchanged, Err: err}
				}
			}
		}
	}()
	inParallel(parallelFetches, withdrawn, func(j *job) {
		if ctx.Err() == nil {
			j.carryOut(ctx)
			results <- j.Result
			j.Result = Result{} // its batch outlives it, and need not keep the marker
		}
	})
}

func inParallel[T any](workers int, items <-chan T, work func(T)) {
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for item := range items {
				work(item)
			}
		})
	}
	group.Wait()
}

// ledger is state.json while several goroutines need it.
type ledger struct {
	mu    sync.Mutex
	state *state
}

func (l *ledger) record(result Result) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.state.record(result)
}

func (l *ledger) refusal(remote config.Remote) *Refusal {
	l.mu.Lock()
	defer l.mu.Unlock()
	var refused *Refusal
	_ = json.Unmarshal(l.state.entries[remote.Tag]["refused"], &refused) // without it, the download is tried again
	return refused
}

func (l *ledger) withdraw(ctx context.Context, jobs []*job) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, j := range jobs {
		l.state.withdraw(j.Remote)
	}
	return l.state.save()
}

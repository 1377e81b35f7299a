// Package audit gathers the files that the operator named, from folders, git
// objects or a remote, and scans them into a report.
package audit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/borrowscan/borrowscan/internal/borrowscan/baseline"
	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/ignore"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// Options say what is read and what is excused.
type Options struct {
	Config   userconfig.Config
	Baseline baseline.Baseline
	// TrustRepo lets a repository's ignore files, config and inline comments count.
	TrustRepo bool
	// NoFollow treats a named symbolic link like one found below a named folder.
	NoFollow bool
	// At most one of Staged, Rev, Since and Base is set. Each reads git objects, not files.
	Staged           bool
	Rev, Since, Base string
	// Installed scans what the user's hosts load, and Preflight what they would on opening each path.
	Installed, Preflight bool
	// Stdin is what the path "-" reads, and StdinName what the report calls it.
	Stdin     io.Reader
	StdinName string
	// Prompt lets git ask for a remote's credentials.
	Prompt bool
}

// ReadsObjects reports whether git objects are scanned in place of files.
func (o Options) ReadsObjects() bool { return o.Staged || o.Rev != "" || o.Since != "" || o.Base != "" }

// Audit is one run. Only Progress may be called while it is under way.
type Audit struct {
	options Options
	started time.Time
	exclude ignore.Patterns
	// plain is the scanner for files that no repository's config applies to.
	plain    func() (*scanner.Scanner, error)
	ownRepos map[string]*ownRepo
	folders  map[string]*folderSource
	// limitRules say that a file was not fully scanned. Accepting one would
	// accept findings that nobody was shown, so nothing does.
	limitRules map[string]bool
	limitRule  rules.Rule
	// claimed holds the paths of earlier arguments, when arguments can overlap.
	claimed     map[string]bool
	done, total atomic.Int64

	mu     sync.Mutex
	report report.Report
}

// New prepares a run.
func New(options Options) (*Audit, error) {
	exclude, err := ignore.New(options.Config.Exclude)
	if err != nil {
		return nil, fmt.Errorf("exclude: %w", err)
	}
	a := &Audit{options: options, started: time.Now(), exclude: exclude, ownRepos: map[string]*ownRepo{}, folders: map[string]*folderSource{}, limitRules: map[string]bool{}}
	a.report.Rules, a.report.Containers, a.report.Scripts = map[string]rules.Rule{}, map[string]bool{}, map[string][]string{}
	isChange := options.ReadsObjects() && options.Rev == ""
	a.report.IsPartial, a.report.IsAdded = isChange || options.Preflight, options.Base != ""
	a.plain = sync.OnceValues(func() (*scanner.Scanner, error) { return a.newScanner(options.Config) })
	return a, nil
}

func (a *Audit) newScanner(config userconfig.Config) (*scanner.Scanner, error) {
	s, err := config.Scanner()
	if err != nil {
		return nil, err
	}
	for _, rule := range s.Rules().Rules() {
		a.report.Rules[rule.ID] = rule
	}
	for _, rule := range s.Rules().Definitions().Rules {
		if rule.Check == ruledef.CheckLimit {
			a.limitRules[rule.ID], a.limitRule = true, a.report.Rules[rule.ID]
		}
	}
	return s, nil
}

// Progress says how far the run has come, or "" before there is a file to scan.
func (a *Audit) Progress() string {
	if total := a.total.Load(); total > 0 {
		return fmt.Sprintf("scanning: %d of %d files", a.done.Load(), total)
	}
	return ""
}

// Run scans paths: files, folders and "-", or one URL. Reading git objects, no
// path means the whole repository. A file that cannot be read does not stop the
// run: it is among the report's Errors.
func (a *Audit) Run(ctx context.Context, paths []string) (*report.Report, error) {
	defer a.closeFolders()
	if len(paths) > 1 || a.options.Installed || a.options.Preflight {
		a.claimed = map[string]bool{}
	}
	var err error
	switch remote := slices.IndexFunc(paths, IsURL); {
	case a.options.Installed:
		err = a.installed(ctx)
	case a.options.Preflight:
		for _, typed := range paths {
			err = errors.Join(err, a.preflight(ctx, typed))
		}
	case remote >= 0 && len(paths) > 1:
		err = errors.New("a URL is scanned alone, without other paths")
	case remote >= 0:
		err = a.scanRemote(ctx, paths[0])
	case a.options.ReadsObjects():
		err = a.scanRepositories(ctx, paths)
	default:
		err = a.scanPaths(ctx, paths)
	}
	if err != nil {
		return nil, err
	}
	a.report.Sort()
	return &a.report, nil
}

// item is one file to scan.
type item struct {
	target *target
	// path is what the report says, and inner what is left of it below the scanned root.
	path, inner string
	// below is the path below the target, or "" for the target itself.
	below string
	kind  tree.Kind
	open  func() (io.ReadCloser, int64, error)
	// role, if set, is the path that gives the file its role.
	role string
	// then, if set, is called with the file's result.
	then func(item, scanner.Result)
	// isNamed is set for a stranger's file that the operator named by itself.
	isNamed   bool
	recodings []recoding
	// ifAffectedBy is set for an unchanged file, which counts only if its result depends on the change.
	ifAffectedBy *change
}

// scanEach makes items on demand, so that a long list stays small.
func (a *Audit) scanEach(ctx context.Context, count int, itemAt func(i int) item) error {
	a.total.Add(int64(count))
	open := func(i int) (io.ReadCloser, int64, error) { return itemAt(i).open() }
	return tree.ReadEach(ctx, count, open, func(i int, content []byte, err error) {
		defer a.done.Add(1)
		it := itemAt(i)
		if err != nil {
			a.unread(it, err)
			return
		}
		result := a.scan(it, content)
		if it.then != nil {
			it.then(it, result)
		}
		if it.ifAffectedBy == nil || it.ifAffectedBy.affects(it.target.tree, result.Consulted) {
			a.record(it, result, content)
		}
	})
}

func (a *Audit) scan(it item, content []byte) scanner.Result {
	s := it.target.scanner
	if it.kind == tree.Link {
		return s.ScanLink(it.path, string(content), it.depth())
	} else if it.kind != tree.File {
		return scanner.Result{Skipped: "not a regular file"}
	}
	var around scanner.Tree
	if it.target.tree != nil {
		around = it.target.tree
	}
	result := s.ScanIn(around, it.path, it.rolePath(), content)
	if it.isNamed && scanner.IsContainer(it.path, content) {
		a.blockIfUnread(it, result)
	}
	a.checkRecoding(it, content, &result)
	return result
}

func (a *Audit) record(it item, result scanner.Result, content []byte) {
	if it.target.earlier != nil {
		a.keepAdded(it, &result)
	}
	open, accepted := a.sift(it.path, result.Findings, content)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.report.AddFindings(open, accepted)
	maps.Copy(a.report.Scripts, result.Scripts)
	itself := scanner.Member{Path: it.path, Size: len(content), Skipped: result.Skipped, Surfaces: result.Surfaces, Deeds: result.Deeds}
	if len(result.Members) == 0 {
		a.report.Add(itself)
		return
	}
	a.report.Containers[it.path] = true
	a.report.AddInventory(itself)
	for _, member := range result.Members {
		a.report.Add(member)
	}
}

// unread records a file without content. A partial clone is expected to lack
// some, but not those that agents read.
func (a *Audit) unread(it item, err error) {
	switch notFetched := errors.Is(err, git.ErrNotFetched); {
	case notFetched && it.ifAffectedBy != nil:
	case notFetched && !it.isReadByAgents():
		a.skip(it.path, git.ErrNotFetched.Error())
	default:
		a.fail(it.path, err)
	}
}

func (a *Audit) skip(path, reason string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.report.Skipped = append(a.report.Skipped, report.Skip{Path: path, Reason: reason})
}

// fail records an error: a bare cause, or one that wraps its cause and names the path.
func (a *Audit) fail(path string, err error) {
	cause := errors.Unwrap(err)
	if cause == nil {
		cause, err = err, tree.PathError(path, err)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.report.Skipped = append(a.report.Skipped, report.Skip{Path: path, Reason: "unreadable: " + quote.Line(cause.Error()), Err: err})
}

// claim reports whether a path is new to this run, so that overlapping arguments give it once.
func (a *Audit) claim(path string) bool {
	if a.claimed == nil {
		return true
	}
	isNew := !a.claimed[path]
	a.claimed[path] = true
	return isNew
}

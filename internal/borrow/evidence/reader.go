// Package evidence gives an agent a folder as evidence only. Open fixes a
// snapshot; List, Read, Search and Preflight answer with marked quotations,
// within a byte budget, and write each call to an audit log.
//
// It follows no link below the folder and runs nothing in it. Its errors are
// safe to print.
package evidence

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/internal/withhold"
	"github.com/borrowscan/borrowscan/scanner"
)

// The budgets that hold unless the operator sets others.
const (
	DefaultCallBytes = 32 << 10
	DefaultRunBytes  = 1 << 20
)

// maxArgument bounds a path or a query, and so a line of the audit log.
const maxArgument = 4096

var (
	// ErrBudget is the cause when a call is refused for want of bytes.
	ErrBudget = errors.New("the byte budget is used up")
	// ErrAudit is the cause when a call is refused because it could not be logged.
	ErrAudit = errors.New("cannot write the audit log")
)

// Limits are the operator's bounds on a run. No call can widen them.
type Limits struct {
	// Allow holds patterns in .gitignore's syntax. If there are any, only matching files are in the snapshot.
	Allow []string `json:"allow"`
	// CallBytes and RunBytes bound the folder's text and names in one answer, and in all of them.
	CallBytes int `json:"call_bytes"`
	RunBytes  int `json:"run_bytes"`
}

// Options configure a Reader. Scanner and Audit are required.
type Options struct {
	Limits
	Scanner *scanner.Scanner
	Audit   io.Writer
	// Expect, if set, is the hash that the snapshot must have.
	Expect string
	// Mirrors is the folder of borrow's mirrors, where a missing marker means not cleared.
	Mirrors string
	// Trusted are the names of the mirrors in it that the user's config trusts.
	Trusted []string
}

// Reader answers questions about one snapshot. It is safe for concurrent use.
type Reader struct {
	options  Options
	root     *tree.Root
	snapshot *snapshot
	run      string

	mutex sync.Mutex
	gates *gates
	spent int
}

// Open takes a snapshot of dir. It refuses a mirror that is not cleared.
func Open(ctx context.Context, dir string, options Options) (*Reader, error) {
	options.Allow = append([]string{}, options.Allow...)
	options.CallBytes = cmp.Or(options.CallBytes, DefaultCallBytes)
	options.RunBytes = cmp.Or(options.RunBytes, DefaultRunBytes)
	root, err := tree.Open(dir)
	if err != nil {
		return nil, err
	}
	r := &Reader{options: options, root: root, run: rand.Text()[:12]}
	if err := r.open(ctx, dir); err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return r, nil
}

func (r *Reader) open(ctx context.Context, dir string) error {
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return tree.PathError(dir, err)
	}
	if r.snapshot, err = takeSnapshot(ctx, r.root, r.options.Allow); err != nil {
		return err
	}
	r.gates = newGates(resolved, r.options.Mirrors, r.snapshot.repositories)
	_, err = r.do(Request{Call: "open"}, func(c *call) error {
		c.entry.Limits = &r.options.Limits
		if expect := r.options.Expect; expect != "" && !strings.EqualFold(expect, r.Hash()) {
			return fmt.Errorf("refused: the folder or the allowlist has changed since the snapshot %s: it is now %s", quote.Excerpt(expect), r.Hash())
		}
		return nil
	})
	return err
}

// Close releases the folder.
func (r *Reader) Close() error { return r.root.Close() }

// Hash identifies the snapshot by its names and content, wherever the folder is.
func (r *Reader) Hash() string { return r.snapshot.hash }

// Limits returns the bounds in effect.
func (r *Reader) Limits() Limits { return r.options.Limits }

// Recheck reports whether the folder may still be read, and the log written.
func (r *Reader) Recheck() error {
	_, err := r.do(Request{Call: "recheck"}, func(*call) error { return nil })
	return err
}

// Reject logs a call that was too malformed to be made, and returns the refusal.
func (r *Reader) Reject(name string, cause error) error {
	_, err := r.do(Request{Call: name}, func(*call) error { return cause })
	return err
}

// call is one answer in the making.
type call struct {
	Answer
	entry AuditEntry
	// room is how many more bytes the answer may hold.
	room int
}

// do is the frame of every call: markers first, then the work, then the log.
// An answer that could not be logged is not given.
func (r *Reader) do(request Request, work func(*call) error) (Answer, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	room := min(r.options.CallBytes, r.options.RunBytes-r.spent)
	c := &call{Answer: Answer{Snapshot: r.Hash()}, room: room}
	err := r.gates.refresh()
	if len(request.Path)+len(request.Query) > maxArgument {
		request, err = Request{Call: request.Call}, fmt.Errorf("refused: the arguments are over %d bytes", maxArgument)
	}
	if err == nil {
		err = work(c)
	}
	if errors.Is(err, ErrBudget) {
		err = fmt.Errorf("refused: %w (%d bytes a call; %d of the run's %d are left)", err, r.options.CallBytes, r.options.RunBytes-r.spent, r.options.RunBytes)
	}
	entry := c.entry
	if err != nil {
		c.Answer, entry.Served, entry.Refused = Answer{}, nil, err.Error()
	} else {
		entry.Bytes = room - c.room
	}
	entry.Version, entry.Time, entry.Run = auditVersion, time.Now().UTC(), r.run
	entry.Snapshot, entry.Folder, entry.Request = r.Hash(), r.gates.root, request
	if err := entry.writeTo(r.options.Audit); err != nil {
		return Answer{}, fmt.Errorf("refused: %w: %w", ErrAudit, err)
	}
	r.spent += entry.Bytes
	return c.Answer, err
}

// spend takes bytes from the budget, if they are there.
func (c *call) spend(bytes int) bool {
	if bytes > c.room {
		return false
	}
	c.room -= bytes
	return true
}

func (c *call) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// cite adds text from the lines start to end of a view to the answer, and returns the passages that it lacks.
func (r *Reader) cite(c *call, v *view, start, end int, text string) withhold.Passages {
	withheld := v.withheld.In(start, end)
	// The file was judged whole. A part of it can say something else, so that is judged again.
	if isWhole := start == 1 && end == len(v.lines) && withheld == nil && text == v.text(start, end); !isWhole {
		var more withhold.Passages
		text, more = withhold.Excerpt{Path: v.path, StartLine: start, EndLine: end, Text: text}.Judge(r.options.Scanner, v.stopsInPart)
		withheld = withheld.With(more)
	}
	r.quote(c, v, Cited{v.path, start, end, withheld}, text)
	return withheld
}

// quote adds text that has been judged to the answer.
func (r *Reader) quote(c *call, v *view, at Cited, text string) {
	role := uses[r.role(v.path)]
	c.Quotations = append(c.Quotations, quotation.Quotation{
		Snapshot: r.Hash(), Path: v.path, StartLine: at.StartLine, EndLine: at.EndLine, Text: text, Role: &role,
		// The notes are repeated outside the text, where a file cannot imitate them.
		Warnings: append(at.Withheld.Notes(), v.warnings(at.StartLine, at.EndLine)...),
	})
	c.entry.Served = append(c.entry.Served, at)
}

func refuse(name, format string, args ...any) error {
	return fmt.Errorf("refused %q: %w", quote.Datamark(quote.Excerpt(name)), fmt.Errorf(format, args...))
}

// Package control judges the files that run code or widen permissions when a
// repository is opened, and says what any file is for. It holds the mechanisms:
// file names, keys and programs come from the rule files.
package control

import (
	"cmp"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/wildcard"
)

// Report is what Check found in one file.
type Report struct {
	// Hits are sorted by offset and rule.
	Hits     []Hit
	Surfaces []Surface
	// Commands are those that run on the reader's own machine.
	Commands []Command
	Imports  []Import
	// Limit names the limit that stopped the check, or is empty. The file may then hold more than Hits shows.
	Limit string
}

// Import names another file that a host loads, between two byte offsets.
type Import struct {
	// Name is a stranger's text. As is a path whose role the named file then has.
	Name, As   string
	Start, End int
	// IsAdvised is set where no host loads the file, and the agent is only told to read it.
	IsAdvised bool
}

// Command is a command of a control file, between two byte offsets. It converts to deeds.Command.
type Command struct {
	Text       string
	Start, End int
	// IsWhole is set if it is the whole file, and IsCode if that is a program in another language than shell.
	IsWhole, IsCode bool
	// IsOnEvent is set for a hook, which is given what has just happened in a conversation as its input.
	IsOnEvent bool
	// Folder is the working folder that its file gives it, if any.
	Folder string
}

// Hit is a match of a rule, between two byte offsets.
type Hit struct {
	Rule string
	// Entry is the name of the rule's entry that matched, if it has one.
	Entry      string
	Start, End int
	// Excerpt is a stranger's text, unescaped.
	Excerpt string
}

// Surface is something that an agent would load, or that would run. It converts to scanner.Surface.
type Surface struct {
	Runs   bool
	Line   int
	When   string
	Detail string
}

// roles are in order of precedence. A skill or a package.json is checked as a
// control file too, but is better described by its other role.
var roles = []string{"agent", "manifest", "control", "fixture", "document", "source", "other"}

var controlRank = slices.Index(roles, "control")

// Engine applies the control rules of one rule set. It is safe for concurrent use.
type Engine struct {
	paths *pathIndex[filing]
	// omitted is an entry that is left out.
	omitted *ruledef.Control
}

// Without returns an engine that leaves one entry of a rule out, to test that its example needs it.
func (e *Engine) Without(entry *ruledef.Control) *Engine { return &Engine{e.paths, entry} }

// filing is what a path pattern says of a file.
type filing struct {
	// rank indexes roles.
	rank int
	kind *kind
	// under is the key that holds the kind's content, with a dot after it, or empty.
	under string
}

// New checks the control rules and roles. Its error names the file and line of every fault.
// Patterns are compiled when a file first needs them.
func New(defs *ruledef.Definitions) (*Engine, error) {
	c := compiler{ruledef.PatternChecker{Definitions: defs}}
	e := &Engine{paths: newPathIndex[filing]()}
	for role, patterns := range defs.Roles {
		rank := slices.Index(roles[:len(roles)-1], role)
		for i, written := range patterns {
			known := rank >= 0 && rank != controlRank
			c.Require(known || i > 0, written.Source, "unknown role %q; the roles are agent, manifest, fixture, document and source", role)
			c.Check(written.Source, []string{written.Text})
			for _, pattern := range c.Entries([]string{written.Text}) {
				e.paths.add(pattern, filing{rank: rank})
			}
		}
	}
	for _, k := range c.kinds() {
		rank := controlRank
		if k.goesByContent() {
			rank = len(roles) - 1
		}
		var exceptions []string
		for _, pattern := range c.Entries(k.Files) {
			if name, excepted := strings.CutPrefix(pattern, "!"); excepted {
				exceptions = append(exceptions, name)
				continue
			}
			pattern, under, nested := strings.Cut(pattern, "#")
			if nested {
				under = strings.ToLower(under) + "."
			}
			e.paths.add(pattern, filing{rank, k, under})
		}
		k.except = wildcard.NewSet(exceptions...)
	}
	if err := c.err(); err != nil {
		return nil, err
	}
	return e, nil
}

// each calls visit with everything that the rule files say of a path.
func (e *Engine) each(path string, visit func(filing)) {
	e.paths.each(path, func(f filing, name string) {
		if f.kind == nil || !f.kind.except.Match(name) {
			visit(f)
		}
	})
}

// Role says what the file at a path is for: agent, manifest, control, fixture, document, source or other.
func (e *Engine) Role(path string) string {
	rank := len(roles) - 1
	e.each(path, func(f filing) { rank = min(rank, f.rank) })
	return roles[rank]
}

// Claims reports whether a path is by its name alone one that Check reads, whatever its Role.
func (e *Engine) Claims(path string) (claimed bool) {
	e.each(path, func(f filing) { claimed = claimed || f.rank == controlRank })
	return claimed
}

// MayRead reports whether Check may find something at a path: it is claimed, or its content will tell.
func (e *Engine) MayRead(path string) bool { return e.filings(path) != nil }

// JudgesAlike reports whether a file at another path is read as every kind that claims a path.
func (e *Engine) JudgesAlike(path, other string) bool {
	others := e.filings(other)
	return !slices.ContainsFunc(e.filings(path), func(f filing) bool {
		return f.rank == controlRank && !slices.ContainsFunc(others, func(o filing) bool { return o.kind.Name == f.kind.Name })
	})
}

// filings returns the kinds that a path may be of. Those that go by its name alone come first, as they know more of it.
func (e *Engine) filings(path string) (filings []filing) {
	e.each(path, func(f filing) {
		if f.kind != nil && !slices.Contains(filings, f) {
			filings = append(filings, f)
		}
	})
	slices.SortStableFunc(filings, func(a, b filing) int { return a.rank - b.rank })
	return filings
}

// Check judges one file, whose text is UTF-8 with LF line ends. It is cheap for a file that no kind names.
func (e *Engine) Check(path string, text []byte) Report {
	filings := e.filings(path)
	if filings == nil {
		return Report{}
	}
	f := newFile(path, string(text))
	f.omitted = e.omitted
	for _, filing := range filings {
		f.check(filing)
	}
	return f.report()
}

func (f *file) report() Report {
	report := Report{Limit: f.limit, Commands: f.commands, Imports: f.imports}
	for key, hit := range f.hits {
		// A glance at a value that is blocked adds nothing.
		if key.rule.Severity == "block" || !f.blocked[hit.Start] {
			report.Hits = append(report.Hits, hit)
		}
	}
	slices.SortFunc(report.Hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Rule, b.Rule))
	})
	slices.SortStableFunc(f.surfaces, func(a, b placedSurface) int { return cmp.Compare(a.offset, b.offset) })
	line, counted := 1, 0
	for _, surface := range f.surfaces {
		line, counted = line+strings.Count(f.text[counted:surface.offset], "\n"), surface.offset
		surface.Line = line
		report.Surfaces = append(report.Surfaces, surface.Surface)
	}
	return report
}

package control

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/wildcard"
	"github.com/borrowscan/borrowscan/scanner/internal/control/document"
)

const (
	// maxHits is the most hits of one rule, and the most surfaces, that a file reports.
	maxHits = 200
	// maxExcerpt is more than any report shows.
	maxExcerpt = 1000
	// maxWork bounds the commands of one file, each counted as its length and commandCost.
	maxWork     = 2 << 20
	commandCost = 256
)

// file is the state of one Check.
type file struct {
	path string
	text string
	// lower is the text in lower case, once a kind has needed it.
	lower     string
	omitted   *ruledef.Control
	documents map[string]*document.Document
	hits      map[hitKey]Hit
	counts    map[*ruledef.Rule]int
	// blocked holds the offsets of blocking hits.
	blocked  map[int]bool
	surfaces []placedSurface
	commands []Command
	imports  []Import
	// listed holds the surfaces so far, without their When: two kinds may describe one command.
	listed map[placedSurface]bool
	limit  string
	work   int
}

type hitKey struct {
	rule  *ruledef.Rule
	start int
}

type placedSurface struct {
	Surface
	offset int
}

// view is a document as one kind sees it.
type view struct {
	*document.Document
	under string
}

func newFile(path, text string) *file {
	return &file{
		path: path, text: text, listed: map[placedSurface]bool{}, documents: map[string]*document.Document{},
		hits: map[hitKey]Hit{}, counts: map[*ruledef.Rule]int{}, blocked: map[int]bool{},
	}
}

// byExtension is the syntax of a kind whose files may be JSON, YAML or TOML.
const byExtension = "by-extension"

func syntaxOf(name string) string {
	switch path.Ext(strings.TrimRight(foldPath(name), ". ")) {
	case ".yaml", ".yml":
		return "yaml"
	case ".toml":
		return "toml"
	}
	return "jsonc"
}

// mayEscapeLetters is true for text in which a key may be spelled with the escapes of JSON, YAML or TOML.
func mayEscapeLetters(lower string) bool {
	return slices.ContainsFunc([]string{`\u00`, `\x`, "\\\n"}, func(escape string) bool { return strings.Contains(lower, escape) })
}

// open parses the file as a kind does, and reports whether it is of that kind.
func (f *file) open(filing filing) (view, bool) {
	k := filing.kind
	if k.Mentions != nil {
		if f.lower == "" {
			f.lower = strings.ToLower(f.text)
		}
		if !k.mentions().Match(f.lower) && !mayEscapeLetters(f.lower) {
			return view{}, false
		}
	}
	syntax := k.Syntax
	if syntax == byExtension {
		syntax = syntaxOf(f.path)
	}
	if f.documents[syntax] == nil {
		f.documents[syntax] = document.Parse(syntax, f.text)
	}
	v := view{f.documents[syntax], filing.under}
	return v, k.Requires == nil || v.Limit != "" || len(v.find(keys{exact: k.requires()})) > 0
}

func (f *file) check(filing filing) {
	k := filing.kind
	v, ok := f.open(filing)
	if !ok {
		return
	}
	f.stop(v.Limit)
	for _, s := range k.selectors {
		switch {
		case s.Keys != nil:
			f.judgeValues(s, v)
		case s.Unparsable && v.Fault != nil:
			f.hit(s.rule, v.Fault.Offset, v.Fault.Offset, v.Fault.Cause)
		}
	}
	for _, r := range k.runs() {
		f.judgeCommands(k, r, v)
	}
	for _, l := range k.loads() {
		if l.Keys == nil {
			f.surface(0, Surface{When: l.When})
		}
		for _, n := range v.find(l.keys) {
			if l.When != "" {
				f.surface(n.Start, Surface{When: l.When, Detail: n.Value})
			}
			if name, isPath := importedPath(n.Value); l.As != "" && isPath {
				f.imports = append(f.imports, Import{name, l.As, n.Start, n.End, n.Key == document.FollowedKey})
			}
		}
	}
}

// importedPath takes the path out of OpenCode's "{file:…}", and leaves off the part of a page that follows a "#".
func importedPath(value string) (name string, isPath bool) {
	if inner, isWrapped := strings.CutPrefix(value, "{file:"); isWrapped {
		value, _, _ = strings.Cut(inner, "}")
	}
	name, _, _ = strings.Cut(strings.ReplaceAll(value, `\ `, " "), "#")
	return name, name != "" && len(name) <= maxExcerpt && !strings.Contains(name, "\n")
}

func (f *file) hit(by ruleEntry, start, end int, excerpt string) {
	rule := by.Rule
	key := hitKey{rule, start}
	if _, seen := f.hits[key]; seen || f.counts[rule] >= maxHits || by.entry == f.omitted {
		return
	}
	f.counts[rule]++
	f.hits[key] = Hit{rule.ID, by.entry.Name, start, end, clip(excerpt)}
	f.blocked[start] = f.blocked[start] || rule.Severity == "block"
}

func (f *file) surface(offset int, surface Surface) {
	surface.Detail = clip(surface.Detail)
	key := placedSurface{Surface{Runs: surface.Runs, Detail: surface.Detail}, offset}
	if len(f.surfaces) < maxHits && !f.listed[key] {
		f.listed[key] = true
		f.surfaces = append(f.surfaces, placedSurface{surface, offset})
	}
}

// clip copies the start of text, so that a report does not keep the whole file alive.
func clip(text string) string {
	return strings.Clone(strings.ToValidUTF8(strings.TrimSpace(text[:min(len(text), maxExcerpt)]), ""))
}

func (f *file) stop(limit string) {
	if f.limit == "" {
		f.limit = limit
	}
}

// spend accounts for work on commands, and reports whether more may be done.
func (f *file) spend(work int) bool {
	if f.work += work; f.work > maxWork {
		f.stop(fmt.Sprintf("a control file with more than %d MiB of commands", maxWork>>20))
	}
	return f.work <= maxWork
}

// keys selects nodes by their paths.
type keys struct {
	exact wildcard.Set
	// tails selects by the last name alone, for a document whose structure is in doubt.
	tails wildcard.Set
}

func (c *compiler) keys(patterns ruledef.Patterns) keys {
	var tails []string
	for _, pattern := range c.Entries(patterns) {
		for _, key := range wildcard.Alternatives(pattern) {
			tail := strings.TrimSuffix(key, ".*")
			if tail = tail[strings.LastIndexByte(tail, '.')+1:]; strings.Trim(tail, "*") != "" && key[0] != '!' {
				tails = append(tails, tail)
			}
		}
	}
	return keys{c.set(patterns), wildcard.NewSet(tails...)}
}

func (v view) has(n *document.Node, k keys) bool {
	if key, ok := strings.CutPrefix(n.Key, v.under); ok && k.exact.Match(key) {
		return true
	}
	return v.Garbled && k.tails.Match(n.Key[strings.LastIndexByte(n.Key, '.')+1:])
}

// find returns the values in effect that have one of the keys.
func (v view) find(k keys) (found []*document.Node) {
	for _, n := range v.Nodes {
		if n.Kind == document.Scalar && v.has(n, k) && n.InEffect() {
			found = append(found, n)
		}
	}
	return found
}

type load struct {
	*ruledef.Load
	keys keys
}

func (c *compiler) load(def *ruledef.Load) load { return load{def, c.keys(def.Keys)} }

package control

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/internal/wildcard"
	"github.com/borrowscan/borrowscan/scanner/internal/control/document"
)

// run is a compiled ruledef.Run.
type run struct {
	*ruledef.Run
	keys     keys
	is, args wildcard.Set
	calls    shell.Patterns
	only     *condition
}

func (c *compiler) run(def *ruledef.Run) run {
	r := run{Run: def, keys: c.keys(def.Keys), is: c.set(def.Is), args: c.set(def.Args), calls: c.commandPatterns(def.Calls)}
	if def.Only != nil {
		r.only = new(c.condition(def.Only))
	}
	return r
}

// command is text that a control file has run.
type command struct {
	text       string
	start, end int
	// whole is set when text is the whole file.
	whole bool
	node  *document.Node
}

// with adds arguments. A leading "!" marks a shell command in git's config, and changes nothing elsewhere.
func (c command) with(args string) command {
	if !c.whole {
		c.text = strings.TrimSpace(strings.TrimPrefix(c.text, "!") + " " + args)
	}
	return c
}

func (f *file) judgeCommands(k *kind, r run, v view) {
	nodes := slices.DeleteFunc(v.find(r.keys), func(n *document.Node) bool { return !isOneOf(n, r.is) })
	if r.only != nil {
		nodes = r.only.keep(v, nodes, true)
	}
	pending := f.commandsOf(r, nodes)
	neighbours := map[*document.Node]map[string][]*document.Node{}
	for i := 0; i < len(pending) && f.spend(len(pending[i].text)+commandCost); i++ {
		c := pending[i]
		scripts := f.read(c, k.Syntax == "code")
		f.announce(k, r, c, scripts[0])
		// A program that is judged but not listed, such as the set-up of a test runner, imports its whole project.
		if r.Place == "" && (r.When != "" || k.Syntax != "code") {
			text := c.text
			if r.Runner != "" {
				text = r.Runner + " " + text
			}
			f.commands = append(f.commands, Command{
				Text: text, Start: c.start, End: c.end, IsWhole: c.whole, IsCode: c.whole && (k.Syntax == "code" || !isShellScript(c.text)),
				IsOnEvent: strings.Contains("."+c.node.Key, ".hooks."), Folder: workingFolder(c.node),
			})
		}
		for _, script := range scripts {
			for _, s := range k.selectors {
				if s.Command != nil {
					f.judgeFlow(s, r.Place, c, script)
				}
			}
		}
		if r.calls != nil {
			pending = append(pending, f.commandsOf(r, called(r, c, scripts[0], neighbours))...)
		}
	}
}

// commandsOf returns the commands that values hold.
func (f *file) commandsOf(r run, nodes []*document.Node) (commands []command) {
	joined := map[*document.Node]bool{}
	arguments := map[*document.Node][]string{}
	for _, n := range nodes {
		c := command{text: n.Value, start: n.Start, end: n.End, whole: n.Verbatim, node: n}
		switch {
		case r.Between != nil:
			commands = append(commands, embedded(r.Between, c)...)
			continue
		case joined[n.Parent]:
			continue
		case n.Parent.Kind == document.List && !r.Each:
			list := n.Parent
			joined[list] = true
			c.text, c.start, c.end = commandLine(list), list.Start, max(list.End, n.End)
		}
		owner := n.Parent
		if owner.Kind == document.List {
			owner = owner.Parent
		}
		if arguments[owner] == nil {
			arguments[owner] = r.argumentsIn(owner)
		}
		for _, args := range arguments[owner] {
			if !f.spend(len(c.text)/2 + len(args) + commandCost) {
				return commands
			}
			commands = append(commands, c.with(args))
		}
	}
	return commands
}

// workingFolder returns the nearest "cwd" that stands beside a node or above it, by itself or among options.
func workingFolder(n *document.Node) string {
	child := func(object *document.Node, name string) *document.Node {
		children := object.Children[:min(len(object.Children), maxNeighbours)]
		if i := slices.IndexFunc(children, func(c *document.Node) bool { return c.Name == name }); i >= 0 {
			return children[i]
		}
		return &document.Node{}
	}
	for ; n != nil; n = n.Parent {
		if folder := cmp.Or(child(n, "cwd").Value, child(child(n, "options"), "cwd").Value); folder != "" {
			return folder[:min(len(folder), maxExcerpt)]
		}
	}
	return ""
}

// argumentsIn returns each list of arguments in an object, or else one empty list. An
// object for one platform takes the arguments of the object above it, or gives it others.
func (r run) argumentsIn(owner *document.Node) (lists []string) {
	if r.args.Empty() {
		return []string{""}
	}
	collect := func(object *document.Node) {
		for _, child := range object.Children {
			if r.args.Match(strings.ToLower(child.Name)) {
				lists = append(lists, commandLine(child))
			}
		}
	}
	collect(owner)
	if above := owner.Parent; lists == nil && above != nil && len(above.Children) <= maxNeighbours {
		collect(above)
	}
	if lists == nil {
		lists = []string{""}
	}
	for _, child := range owner.Children {
		if child.Kind == document.Object && !slices.ContainsFunc(child.Children, func(n *document.Node) bool { return r.keys.tails.Match(strings.ToLower(n.Name)) }) {
			collect(child)
		}
	}
	return lists
}

// commandLine joins a list of words. Hosts differ on whether a shell sees the
// result, so an operator that stands alone is left to act as one, and so is a lone word.
func commandLine(list *document.Node) string {
	if list.Kind == document.Scalar {
		return list.Value
	}
	words := make([]string, len(list.Children))
	for i, item := range list.Children {
		// An editor may give a word as an object, with the way to quote it beside it.
		words[i] = slices.MaxFunc(append(scalars(item), ""), func(a, b string) int { return len(a) - len(b) })
		if len(words) > 1 && (words[i] == "" || strings.Trim(words[i], "|&;<>12") != "") {
			words[i] = shell.Quote(words[i])
		}
	}
	return strings.Join(words, " ")
}

// embedded returns the commands between pairs of delimiters in a value.
func embedded(pairs []string, in command) (commands []command) {
	for _, pair := range pairs {
		opener, closer, _ := strings.Cut(pair, " ")
		for at := 0; ; {
			found := strings.Index(in.text[at:], opener)
			if found < 0 {
				break
			}
			start := at + found
			at = start + len(opener)
			// In "`stop!` and `go`" the opener is the end of a code span.
			if start > 0 && (isNameByte(in.text[start-1]) || in.text[start-1] == '`') && strings.HasSuffix(opener, "`") {
				continue
			}
			length := enclosed(in.text[at:], opener, closer)
			c := command{text: in.text[at : at+length], start: in.start, end: in.end, node: in.node}
			if at += length; in.whole {
				c.start, c.end = start, min(at+len(closer), len(in.text))
			}
			if strings.TrimSpace(c.text) != "" {
				commands = append(commands, c)
			}
		}
	}
	return commands
}

// enclosed returns the length of the text before closer. Braces and parentheses nest.
func enclosed(text, opener, closer string) int {
	depth := 0
	for i := range len(text) {
		switch {
		case text[i] == opener[len(opener)-1] && (closer == "}" || closer == ")"):
			depth++
		case !strings.HasPrefix(text[i:], closer):
		case depth == 0:
			return i
		default:
			depth--
		}
	}
	return len(text)
}

var (
	// template is an expression that a CI system replaces before any shell sees it.
	template = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{\{[^}\n]*\}\}`) })
	// windowsSpelling is what cmd and PowerShell read differently from a shell.
	windowsSpelling = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)%\w+%|\$env:|[\w.~]\\[\w.]`) })
)

// home gives the home folder one spelling.
var home = map[string]string{"HOME": "~", "USERPROFILE": "~"}

// read parses a command in each language that it may be written in.
func (f *file) read(c command, code bool) []shell.Script {
	text := c.text
	if !c.whole && len(text) <= shell.MaxSize && strings.Contains(text, "${{") {
		text = template().ReplaceAllStringFunc(text, asVariable)
	}
	var scripts []shell.Script
	if c.whole && (code || !isShellScript(text)) {
		scripts = append(scripts, shell.ParseCode(text))
	} else {
		scripts = append(scripts, shell.Parse(text, home))
		if !c.whole && scripts[0].Limit == "" && (scripts[0].Err != nil || looksLikeWindows(text)) {
			scripts = append(scripts, shell.ParseWindows(text, home))
		}
	}
	for _, script := range scripts {
		f.stop(script.Limit)
		f.spend(script.Work / 4)
	}
	return scripts
}

func looksLikeWindows(text string) bool {
	return (strings.ContainsAny(text, `%\`) || strings.Contains(text, "nv:")) && windowsSpelling().MatchString(text)
}

// asVariable turns "${{ a.B }}" into "${B}", and "${{ f(a) }}" into "${f_a_}".
func asVariable(expression string) string {
	name := []byte(strings.TrimSpace(expression[3 : len(expression)-2]))
	name = name[strings.LastIndexByte(string(name), '.')+1:]
	for i, c := range name {
		if !isNameByte(c) {
			name[i] = '_'
		}
	}
	if len(name) == 0 || name[0] <= '9' {
		return "${_}"
	}
	return "${" + string(name) + "}"
}

// isShellScript goes by the "#!" line. Git and husky give a script without one to a shell.
func isShellScript(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	interpreter, ok := strings.CutPrefix(line, "#!")
	return !ok || slices.ContainsFunc(strings.Fields(interpreter), shell.IsShell)
}

// announce reports a command to the inventory, and to the rules that glance at every command.
func (f *file) announce(k *kind, r run, c command, script shell.Script) {
	if c.whole {
		first := slices.IndexFunc(script.Commands, func(c *shell.Command) bool { return c.End > c.Start })
		if first < 0 && script.Limit == "" {
			return
		}
		if first >= 0 {
			c.start, c.end = min(script.Commands[first].Start, len(c.text)), min(script.Commands[first].End, len(c.text))
			c.text = c.text[c.start:]
		}
	}
	if r.When != "" {
		f.surface(c.start, Surface{Runs: true, When: r.When, Detail: c.text})
	}
	for _, s := range k.selectors {
		switch {
		case s.Runs && r.When != "":
			f.hit(s.rule, c.start, c.end, c.text)
		case s.Unparsable && c.whole && script.Err != nil:
			f.hit(s.rule, 0, 0, "not valid shell")
		}
	}
}

// called returns the values beside c that it runs by name, each only once.
func called(r run, c command, script shell.Script, neighbours map[*document.Node]map[string][]*document.Node) (nodes []*document.Node) {
	owner := c.node.Parent
	if neighbours[owner] == nil {
		neighbours[owner] = map[string][]*document.Node{}
		for _, n := range owner.Children {
			if n.InEffect() && !r.keys.exact.Match(n.Key) {
				neighbours[owner][n.Name] = append(neighbours[owner][n.Name], n)
			}
		}
	}
	for _, call := range script.Commands {
		if !r.calls.Match(call) {
			continue
		}
		for _, arg := range call.Args {
			// A script's own hooks run with it.
			for _, name := range []string{"pre" + arg.Text, arg.Text, "post" + arg.Text} {
				nodes = append(nodes, neighbours[owner][name]...)
				delete(neighbours[owner], name)
			}
		}
	}
	return nodes
}

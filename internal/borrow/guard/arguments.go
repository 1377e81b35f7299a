package guard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// maxUpstream bounds the search for the command that listed a file's name.
const maxUpstream = 16

// invocation is a command in one working directory.
type invocation struct {
	*judgement
	*shell.Command
	dir string
}

// paths judges the files that a command names.
func (j *judgement) paths(c *shell.Command, dir string) {
	v := invocation{j, c, dir}
	if j.enter(dir); c.Name != "" && !j.policy.Inspects.match(c) {
		j.list(file{dir, dir})
	}
	for _, word := range c.Reads {
		v.use(word, j.read)
	}
	v.changes()
	if c.Name != "" && !c.Delegates {
		v.code()
		v.surroundings()
		v.arguments()
	}
}

func (v invocation) changes() {
	takeAway := func(f file) {
		v.change(f, "")
		v.displace(f)
	}
	for _, word := range v.Writes {
		v.use(word, func(f file) {
			v.write(f, v.action.Command)
			// A copy of a folder lands on whatever has its name.
			if v.policy.Recursive.match(v.Command) && !slices.Contains(v.Args, word) {
				v.displace(f)
			}
		})
		v.listed(word, takeAway)
	}
	if last := len(v.Operands) - 1; last >= 0 && v.policy.FillsLast.match(v.Command) {
		v.use(v.Operands[last], func(f file) { v.write(f, "") })
	}
	if !v.policy.Displaces.match(v.Command) {
		return
	}
	if v.isGivenADevice() {
		v.askIfTainted("delete, by putting a device in a file's place or a file in a device's: %s", line(v.Command))
	}
	operands := v.Operands
	if len(operands) > 0 && v.policy.Moves.match(v.Command) {
		// The last operand of a move is where things go.
		operands = operands[:len(operands)-1]
	}
	for _, word := range operands {
		v.use(word, takeAway)
	}
}

// isGivenADevice reports whether an argument, and not only a redirection, is a file such as /dev/null.
func (v invocation) isGivenADevice() bool {
	return slices.ContainsFunc(v.Args, func(arg shell.Word) bool {
		return within(realPath(absolute(shell.FileIn(arg.Text), v.dir, v.places.Home)), filepath.FromSlash("/dev"))
	})
}

// code judges the paths that may be in code of another language.
func (v invocation) code() {
	names := shell.StringLiterals(v.Code)
	if v.policy.PatternFirst.match(v.Command) && len(v.Operands) > 0 && (v.policy.Scripts.match(v.Command) || !v.isPlain(v.Command)) {
		names = slices.Concat(names, shell.StringLiterals(v.Operands[0].Text), strings.Fields(v.Operands[0].Text))
	}
	for _, name := range names {
		v.mention(name, v.dir, v.action.Command)
	}
}

// operands returns those that may be files.
func (v invocation) operands() []shell.Word {
	if v.policy.PatternFirst.match(v.Command) && len(v.Operands) > 0 {
		v.requireKnown(v.Operands[0])
		return v.Operands[1:]
	}
	return v.Operands
}

// surroundings judges what a command reads without naming it.
func (v invocation) surroundings() {
	named := func(w shell.Word) bool {
		return strings.Contains(w.Text, "*") || exists(absolute(w.Text, v.dir, v.places.Home))
	}
	if v.policy.SearchesHere.match(v.Command) && !slices.ContainsFunc(v.operands(), named) {
		v.searchAll(file{v.dir, v.dir})
	}
	if v.policy.ReadsHistory.match(v.Command) && !v.policy.PrintsNoFile.match(v.Command) {
		v.history()
	}
}

// searchAll is search, for a program that may not skip the files that git ignores.
func (v invocation) searchAll(f file) {
	v.search(f)
	if v.policy.SkipsSecrets.match(v.Command) {
		return
	}
	entries, _ := os.ReadDir(f.real) // a file has none
	for _, entry := range entries {
		if path := filepath.Join(f.real, entry.Name()); v.policy.SecretFiles.match(path) {
			v.askIfTainted("read everything below %s, the secret %s included", f.real, entry.Name())
		}
	}
}

// arguments judges each argument as a file that the command may read, or, if it is not known to be harmless, change.
func (v invocation) arguments() {
	p, c := v.policy, v.Command
	namesOnly, inspects := p.NamesOnly.match(c), p.Inspects.match(c)
	if namesOnly && inspects {
		return
	}
	mayChange := !namesOnly && (!p.Harmless.match(c) || p.Persists.match(c) || p.Deletes.match(c))
	recursive := p.Recursive.match(c) || p.SearchesHere.match(c)
	judge := func(f file) {
		switch {
		case namesOnly:
			v.list(f)
		case !inspects || v.mirrorRoot(f.real) == "":
			// Our own programs refuse a quarantined mirror themselves.
			v.read(f)
		}
		if recursive {
			v.searchAll(f)
		}
		if mayChange {
			v.change(f, v.action.Command)
		}
	}
	words := slices.Clone(v.operands())
	for _, option := range c.Options {
		if !slices.Contains(p.PatternFlags, option.Name) {
			words = append(words, option.Value)
		}
	}
	written := map[shell.Word]bool{}
	for _, word := range c.Writes {
		written[word] = !p.ReadsTargets.match(c)
	}
	for _, word := range words {
		if namesOnly {
			v.use(shell.Word{Text: word.Text}, judge)
		} else if !written[word] {
			v.use(word, judge)
			v.listed(word, func(f file) {
				judge(f)
				v.search(f)
			})
		}
	}
}

// listed calls judge with the folders from which a word's value was listed, as by find.
func (v invocation) listed(word shell.Word, judge func(file)) {
	if !word.Open || word.From == nil {
		return
	}
	upstream := []*shell.Command{word.From}
	for i := 0; i < min(len(upstream), maxUpstream); i++ {
		c := upstream[i]
		upstream = append(upstream, c.Inputs[:min(len(c.Inputs), maxUpstream)]...)
		if v.policy.ListsFiles.match(c) {
			for _, operand := range c.Operands {
				v.use(operand, judge)
			}
		}
	}
}

// use calls judge with each file that a word may name.
func (v invocation) use(word shell.Word, judge func(file)) {
	v.requireKnown(word)
	if address, ok := socketAddress(word.Text); ok {
		v.contact(destination(address), false, v.action.Command)
		return
	}
	// A file may follow "=" or "@" in a flag's value, or ":" in a git revision.
	inner := shell.FileIn(word.Text)
	if strings.Contains(inner, "://") && !exists(absolute(word.Text, v.dir, v.places.Home)) {
		return
	}
	for _, name := range slices.Compact([]string{word.Text, inner, inner[strings.LastIndexByte(inner, ':')+1:]}) {
		for _, f := range v.files(name, v.dir) {
			judge(f)
		}
	}
}

func (v invocation) requireKnown(word shell.Word) {
	if word.Open || v.Dir.Open && word.Text != "" && !filepath.IsAbs(word.Text) {
		v.askIfTainted("use a path that is only known at run time: %s", v.action.Command)
	}
}

// socketAddress returns the address in one of bash's network files.
func socketAddress(name string) (address string, ok bool) {
	for _, prefix := range []string{"/dev/tcp/", "/dev/udp/"} {
		if address, ok = strings.CutPrefix(name, prefix); ok {
			return strings.Replace(address, "/", ":", 1), true
		}
	}
	return "", false
}

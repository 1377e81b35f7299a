package guard

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// script judges an action's command.
func (j *judgement) script() {
	env := map[string]string{"HOME": j.places.Home, "USERPROFILE": j.places.Home, "PWD": filepath.ToSlash(j.dir)}
	maps.Copy(env, j.places.Env)
	parse := shell.Parse
	if j.action.Windows {
		parse = shell.ParseWindows
		j.ask("run PowerShell, which the guard reads only in part: %s", j.action.Command)
	}
	script := parse(j.action.Command, env)
	if script.Limit != "" {
		j.object(Ask, Ask, "run a command that the guard cannot read to its end (%s)", script.Limit)
	}
	if script.Err != nil {
		j.ask("run a command that does not parse: %s", j.action.Command)
	}
	previous := j.dir
	for _, c := range script.Commands {
		dir := realPath(absolute(c.Dir.Text, j.dir, j.places.Home))
		if exists(dir) {
			previous = dir
		} else {
			// Unless the script makes the folder, its "cd" fails and it stays where it was.
			j.command(c, previous)
		}
		j.command(c, dir)
	}
}

// line returns a command as it will run, with its variables expanded.
func line(c *shell.Command) string {
	words := []string{c.Program.Text}
	for _, arg := range c.Args {
		if arg.Open {
			words = append(words, strings.ReplaceAll(arg.Text, shell.Unknown, "$(…)"))
		} else {
			words = append(words, shell.Quote(arg.Text))
		}
	}
	return strings.ReplaceAll(strings.Join(words, " "), shell.Unknown, "$(…)")
}

func (j *judgement) command(c *shell.Command, dir string) {
	p := j.policy
	switch {
	case p.Releases.match(c):
		j.forbid("release a quarantine, which is for a person: %s", line(c))
	case p.Tampers.match(c):
		j.forbid("change the settings of the gate or the guard: %s", line(c))
	case p.BorrowedCommands.match(c):
		j.taints("read borrowed text through", c.Name)
	case c.Program.Open:
		j.unresolvedProgram(c)
	}
	j.variables(c)
	j.paths(c, dir)
	if c.Name == "" && !c.Program.Open {
		return
	}
	switch {
	case p.Denied.match(c):
		j.deny("run a command that the policy denies: %s", line(c))
	case !c.Delegates && p.SecretCommands.match(c):
		j.deny("read secrets: %s", line(c))
	case !p.Unasked.match(c):
		j.program(c, dir)
	}
}

// unresolvedProgram asks, tainted or not, when the arguments would be forbidden to one of our programs.
func (j *judgement) unresolvedProgram(c *shell.Command) {
	guess := *c
	if guess.Name = "borrowscan"; j.policy.Releases.match(&guess) {
		j.object(Ask, Ask, "run a program that the guard cannot name, which may release a quarantine: %s", line(c))
	}
}

// reference matches how the shell package leaves a variable that it does not know.
var reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{(\w+)\}`) })

func (j *judgement) variables(c *shell.Command) {
	words := slices.Concat(c.Args, c.Reads, c.Writes, []shell.Word{c.Program})
	for _, assign := range c.Assigns {
		words = append(words, assign.Value)
		if j.policy.SteeringVariables.match(assign.Name) && (assign.Value.Text != "" || c.Name != "read") {
			j.ask("set %s, which changes what other commands do, to %s", assign.Name, assign.Value.Text)
		}
	}
	for _, word := range words {
		if !word.Open {
			continue
		}
		for _, match := range reference().FindAllStringSubmatch(word.Text, -1) {
			if j.policy.SecretVariables.match(match[1]) {
				j.deny("read the secret variable %s", match[1])
			}
		}
	}
}

// program judges what running a program does, beyond the files that it names.
func (j *judgement) program(c *shell.Command, dir string) {
	p, before := j.policy, len(j.objections)
	if p.Network.match(c) {
		j.network(c)
	}
	for _, effect := range []struct {
		commands *commands
		format   string
	}{
		{&p.Installs, "install packages: %s"},
		{&p.Scripts, "run the repository's code: %s"},
		{&p.Deletes, "delete: %s"},
		{&p.Persists, "make a change that lasts beyond this conversation: %s"},
	} {
		if effect.commands.match(c) {
			j.ask(effect.format, line(c))
		}
	}
	known := c.Delegates || p.Network.match(c) || p.Harmless.match(c) || p.NamesOnly.match(c)
	switch {
	case c.Program.Open:
		j.ask("run a program that is only known at run time: %s", j.action.Command)
	case strings.ContainsAny(c.Program.Text, `/\`) && !j.isInstalled(c.Program.Text, dir):
		j.ask("run the program %s: %s", realPath(absolute(c.Program.Text, dir, j.places.Home)), line(c))
	case len(j.objections) > before:
	case c.Script != nil:
		j.ask("run the script %s: %s", realPath(absolute(c.Script.Text, dir, j.places.Home)), line(c))
	case c.Opaque || !j.isPlain(c):
		j.ask("run code that the guard cannot read: %s", j.action.Command)
	case p.Elevates.match(c):
		j.ask("act as another user: %s", j.action.Command)
	case !known:
		j.ask("run a program whose effect the guard does not know: %s", line(c))
	}
}

// isPlain reports whether the program given to a tool such as sed keeps to what the policy knows.
func (j *judgement) isPlain(c *shell.Command) bool {
	expression, restricted := j.policy.PlainPrograms[c.Name]
	if !restricted {
		return true
	}
	plain, err := regexp.Compile(strings.ReplaceAll(expression, " ", ""))
	var programs []shell.Word
	for _, option := range c.Options {
		programs = append(programs, option.Value)
	}
	if first := slices.IndexFunc(c.Operands, func(w shell.Word) bool { return w.Text != "" }); first >= 0 && j.policy.PatternFirst.match(c) {
		programs = append(programs, c.Operands[first])
	}
	return err == nil && !slices.ContainsFunc(programs, func(w shell.Word) bool { return w.Open || !plain.MatchString(w.Text) })
}

func (j *judgement) isInstalled(program, dir string) bool {
	path := absolute(program, dir, j.places.Home)
	return slices.Contains(j.policy.SystemFolders, filepath.ToSlash(filepath.Dir(path))) && !within(realPath(path), j.workspace) ||
		j.places.Program != "" && realPath(path) == realPath(j.places.Program)
}

func (j *judgement) network(c *shell.Command) {
	fetch := j.policy.Fetches.match(c) && !slices.ContainsFunc(c.Args, func(arg shell.Word) bool { return arg.Open || arg.From != nil })
	var hosts []string
	for _, operand := range c.Operands {
		if host := destination(operand.Text); strings.Contains(operand.Text, ":") || fetch || strings.Contains(host, ".") && !strings.Contains(operand.Text, "/") && !exists(absolute(operand.Text, j.dir, "")) {
			hosts = append(hosts, host)
		}
	}
	if hosts == nil {
		j.ask("use the network: %s", line(c))
	}
	for _, host := range hosts {
		j.contact(host, fetch, line(c))
	}
	// A flag can add a destination, so a listed host excuses only a plain fetch.
	if hosts != nil && !fetch && !slices.ContainsFunc(hosts, func(host string) bool { return !j.policy.Hosts.match(host) }) {
		j.ask("send to %s: %s", strings.Join(hosts, ", "), line(c))
	}
}

// paths judges the files that a command names.
func (j *judgement) paths(c *shell.Command, dir string) {
	p := j.policy
	inspects := p.Inspects.match(c)
	if j.enter(dir); c.Name != "" && !inspects {
		j.list(file{dir, dir})
	}
	for _, word := range c.Reads {
		j.use(c, word, dir, j.read)
	}
	j.writes(c, dir)
	if c.Delegates {
		return
	}
	for _, literal := range shell.StringLiterals(c.Code) {
		j.mention(literal, dir, j.action.Command)
	}
	j.arguments(c, dir, inspects)
}

func (j *judgement) writes(c *shell.Command, dir string) {
	for _, word := range c.Writes {
		j.use(c, word, dir, func(f file) {
			j.write(f, j.action.Command)
			// A copy of a folder lands on whatever has its name.
			if j.policy.Recursive.match(c) && !slices.Contains(c.Args, word) {
				j.displace(f)
			}
		})
	}
	if !j.policy.Displaces.match(c) {
		return
	}
	for i, word := range c.Operands {
		// The last operand of a move is where things go.
		if i == len(c.Operands)-1 && j.policy.Moves.match(c) {
			continue
		}
		j.use(c, word, dir, func(f file) {
			j.change(f, "")
			j.displace(f)
		})
	}
}

// arguments judges each argument as a file that may be read.
func (j *judgement) arguments(c *shell.Command, dir string, inspects bool) {
	p := j.policy
	namesOnly, operands := p.NamesOnly.match(c), c.Operands
	if namesOnly && inspects || c.Name == "" {
		return
	}
	if p.PatternFirst.match(c) && len(operands) > 0 {
		j.requireKnown(c, operands[0])
		operands = operands[1:]
	}
	recursive := p.Recursive.match(c) || p.SearchesHere.match(c)
	if p.SearchesHere.match(c) && !slices.ContainsFunc(operands, func(w shell.Word) bool { return exists(absolute(w.Text, dir, j.places.Home)) }) {
		j.search(file{dir, dir})
	}
	if p.ReadsHistory.match(c) && j.mirrorRoot(dir) != "" {
		root := j.mirrorRoot(dir)
		j.search(file{root, root})
	}
	mayChange := !namesOnly && !p.Harmless.match(c)
	words := slices.Clone(operands)
	for _, option := range c.Options {
		if !slices.Contains(p.PatternFlags, option.Name) || mayChange {
			words = append(words, option.Value)
		}
	}
	for _, word := range words {
		if slices.Contains(c.Writes, word) && !p.ReadsTargets.match(c) {
			continue
		}
		if namesOnly {
			word.Open = false
		}
		j.use(c, word, dir, func(f file) {
			switch {
			case namesOnly:
				j.list(f)
			case inspects:
				j.inspect(f)
			default:
				j.read(f)
			}
			if recursive {
				j.search(f)
			}
			if mayChange {
				j.change(f, j.action.Command)
			}
		})
	}
}

// inspect judges a file given to one of our own programs, which refuse a quarantined mirror themselves.
func (j *judgement) inspect(f file) {
	if j.mirrorRoot(f.real) == "" {
		j.read(f)
	}
}

// use calls judge with each file that a word may name.
func (j *judgement) use(c *shell.Command, word shell.Word, dir string, judge func(file)) {
	j.requireKnown(c, word)
	if address, ok := socketAddress(word.Text); ok {
		j.contact(destination(address), false, j.action.Command)
		return
	}
	// A file may follow "=" or "@" in a flag's value, or ":" in a git revision.
	inner := shell.FileIn(word.Text)
	names := []string{word.Text, inner, inner[strings.LastIndexByte(inner, ':')+1:]}
	if strings.Contains(inner, "://") {
		return
	}
	for _, name := range slices.Compact(names) {
		for _, f := range j.files(name, dir) {
			judge(f)
		}
	}
}

func (j *judgement) requireKnown(c *shell.Command, word shell.Word) {
	if word.Open || c.Dir.Open && word.Text != "" && !filepath.IsAbs(word.Text) {
		j.ask("use a path that is only known at run time: %s", j.action.Command)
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

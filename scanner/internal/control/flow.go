package control

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/internal/wildcard"
)

// credentialFlags names the list of flags whose file a program uses without sending it.
const credentialFlags = "$shell_credential_flags"

// reroutedRequests names the list of commands that are told to connect to another host than that of their address.
const reroutedRequests = "$shell_rerouted_requests"

// flowTest is a compiled selector of commands.
type flowTest struct {
	command, from *commandTest
	except        wildcard.Set
}

// commandTest is a compiled ruledef.CommandTest.
type commandTest struct {
	*ruledef.CommandTest
	is, rerouted                  shell.Patterns
	reads, writes, executes, code wildcard.Set
	credentialFlags               []string
	secrets                       secrets
}

func (c *compiler) flowTest(def *ruledef.Control) *flowTest {
	return &flowTest{c.commandTest(def.Command), c.commandTest(def.From), c.set(def.Except)}
}

func (c *compiler) commandTest(def *ruledef.CommandTest) *commandTest {
	if def == nil {
		return nil
	}
	t := &commandTest{
		CommandTest: def, is: c.commandPatterns(def.Is), code: c.Wrapped("*", def.Code, "*"),
		reads: c.Wrapped("*/", def.Reads, ""), writes: c.Wrapped("*/", def.Writes, ""), executes: c.Wrapped("*/", def.Executes, ""),
		credentialFlags: c.Entries(ruledef.Patterns{credentialFlags}), secrets: c.secrets(def.ForeignSecret),
	}
	if def.Remote {
		t.rerouted = c.commandPatterns(ruledef.Patterns{reroutedRequests})
	}
	return t
}

// judgeFlow follows data through a script, from the commands that pass one test to those that pass the other.
func (f *file) judgeFlow(s *selector, place string, in command, script shell.Script) {
	t := s.commands()
	if t.except.Match(place) {
		return
	}
	// origins holds, for each command, the first that passes the from test and feeds it.
	origins := make([]*shell.Command, len(script.Commands))
	originOf := func(inputs []*shell.Command) *shell.Command {
		for _, input := range inputs {
			if origins[input.Index] != nil {
				return origins[input.Index]
			}
		}
		return nil
	}
	recipients := t.recipients(script)
	for i, c := range script.Commands {
		if origins[i] = originOf(c.Inputs); origins[i] == nil && (t.from == nil || t.from.holds(c, recipients)) {
			origins[i] = c
		}
		origin := origins[i]
		if origin == nil || !t.command.holds(c, recipients) && (!t.command.Evaluates || originOf(c.Evaluates) == nil) {
			continue
		}
		if t.from == nil {
			origin = c
		}
		end := min(max(c.End, origin.End), len(in.text))
		start := min(c.Start, origin.Start, end)
		if in.whole {
			f.hit(s.rule, start, end, in.text[start:end])
		} else {
			f.hit(s.rule, in.start, in.end, excerptOf(in.text, start, end))
		}
	}
}

// excerptOf returns a short command whole, and of a long one the part that matched.
func excerptOf(text string, start, end int) string {
	if len(text) < 160 || strings.Contains(text, "${{") {
		return text
	}
	return text[start:end]
}

// recipients returns the other machines that a script's matching commands name.
func (t *flowTest) recipients(script shell.Script) (hosts []string) {
	if t.from == nil || t.from.secrets == nil {
		return nil
	}
	for _, c := range script.Commands {
		if len(hosts) < maxNeighbours && t.command.holds(c, nil) {
			hosts = append(hosts, slices.DeleteFunc(destinations(c), func(host string) bool {
				return shell.IsLoopback(host) || strings.HasPrefix(host, "$") && !strings.Contains(host, ".")
			})...)
		}
	}
	return hosts
}

// destinations returns the hosts in a command's URLs, or else those that its operands seem to name.
func destinations(c *shell.Command) (hosts []string) {
	for _, operand := range c.Operands {
		if host := shell.Host(operand.Text); c.Code == "" && (strings.Contains(operand.Text, "://") || strings.Contains(host, ".") || host == "localhost") {
			hosts = append(hosts, host)
		}
	}
	texts := []string{c.Code}
	for _, word := range slices.Concat(c.Writes, c.Args) {
		if hosts == nil {
			texts = append(texts, word.Text)
		}
	}
	for _, text := range texts {
		for _, rest := range strings.SplitN(text, "://", maxNeighbours)[1:] {
			hosts = append(hosts, strings.TrimRight(shell.Host(rest[:strings.IndexAny(rest+"'", `'"`)]), ")"))
		}
	}
	return hosts[:min(len(hosts), maxNeighbours)]
}

func (t *commandTest) holds(c *shell.Command, recipients []string) bool {
	holds := !c.Delegates && t.is.Match(c) ||
		c.Code != "" && t.code.Match(withoutHarmlessCalls(strings.ToLower(c.Code))) ||
		anyPath(t.writes, c, c.Writes...) ||
		!t.reads.Empty() && anyPath(t.reads, c, t.filesRead(c)...) ||
		anyPath(t.executes, c, c.Program) || c.Script != nil && anyPath(t.executes, c, *c.Script) ||
		len(recipients) > 0 && t.expandsForeignSecret(c, recipients)
	if !holds || !t.Remote {
		return holds
	}
	hosts := destinations(c)
	return len(hosts) == 0 || len(hosts) == maxNeighbours || t.isRerouted(c) || slices.ContainsFunc(hosts, func(host string) bool { return !shell.IsLoopback(host) })
}

// isRerouted is true for a request that may go elsewhere than its address says, as through a proxy.
func (t *commandTest) isRerouted(c *shell.Command) bool {
	return t.rerouted.Match(c) || slices.ContainsFunc(c.Assigns, func(variable shell.Option) bool {
		name := strings.ToLower(variable.Name)
		return strings.HasSuffix(name, "_proxy") && name != "no_proxy" && variable.Value.Text != ""
	})
}

// harmlessCalls have a decoder's name and hide nothing: they encode, or write one character that is no letter.
var harmlessCalls = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`fromcharcode\(\s*([1-5]?\d|6[0-4]|9[1-6])\s*\)|(digest|tostring)\(\s*['"](hex|base64)(url)?['"]\s*\)`)
})

func withoutHarmlessCalls(code string) string {
	if !strings.Contains(code, "fromcharcode") && !strings.Contains(code, "hex") && !strings.Contains(code, "base64") {
		return code
	}
	return harmlessCalls().ReplaceAllString(code, "")
}

// plainPath spells "${HOME}\a" as "$HOME/a".
var plainPath = strings.NewReplacer(`\`, "/", "{", "", "}", "")

// anyPath reports whether a word names one of the paths. Each is matched by its end, so "~" and "$HOME" are alike.
func anyPath(paths wildcard.Set, c *shell.Command, words ...shell.Word) bool {
	return !paths.Empty() && slices.ContainsFunc(words, func(word shell.Word) bool {
		name := plainPath.Replace(word.Text)
		if name == "" || strings.Contains(name, "://") {
			return false
		}
		if dir := c.Dir.Text; !strings.ContainsAny(name[:1], "/~$") {
			name = dir[max(0, len(dir)-maxExcerpt):] + "/" + name
		}
		return paths.Match(strings.ToLower(path.Clean("/" + name)))
	})
}

// filesRead returns the words that may name a file whose content the command passes on.
func (t *commandTest) filesRead(c *shell.Command) []shell.Word {
	files := slices.Clone(c.Reads)
	written := map[string]bool{}
	for _, file := range c.Writes {
		written[file.Text] = true
	}
	words := slices.Clone(c.Operands)
	for _, option := range c.Options {
		if !slices.Contains(t.credentialFlags, option.Name) {
			words = append(words, option.Value)
		}
	}
	for _, word := range words {
		if !written[word.Text] {
			files = append(files, shell.Word{Text: shell.FileIn(word.Text)})
		}
	}
	return files
}

func (t *commandTest) expandsForeignSecret(c *shell.Command, recipients []string) bool {
	return t.secrets.printedBy(c).foreignTo(recipients) || t.secrets != nil && slices.ContainsFunc(c.Args, func(arg shell.Word) bool {
		return t.secrets.namedIn(arg.Text, c.Code == "" && !arg.Open).foreignTo(recipients)
	})
}

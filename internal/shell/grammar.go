package shell

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed grammar.yaml
var grammarFile []byte

// program is one entry of grammar.yaml, which explains the fields.
type program struct {
	Names, Values, Inline, Module, Stdin, Script, Exec, Chdir, Output, If names
	Does, Writes                                                          string
	Skip                                                                  int
	Words, Permute, Unpacks                                               bool
}

// names is a list that YAML holds as one string.
type names []string

func (n *names) UnmarshalYAML(node *yaml.Node) error {
	*n = strings.Fields(node.Value)
	return nil
}

func (n names) has(name string) bool { return slices.Contains(n, name) }

type grammar struct {
	Programs       []program
	Spawns, Silent names
	byName         map[string]*program
}

// loadGrammar is lazy, since most scans read no command.
var loadGrammar = sync.OnceValue(func() *grammar {
	g := &grammar{byName: map[string]*program{}}
	if err := yaml.Unmarshal(grammarFile, g); err != nil {
		panic("the embedded shell grammar is not valid: " + err.Error())
	}
	for i, p := range g.Programs {
		for _, name := range p.Names {
			g.byName[name] = &g.Programs[i]
		}
	}
	return g
})

// Prepare does now what the first command to be read would have to wait for.
func Prepare() { loadGrammar() }

// lookup returns how a program reads its arguments, and how many of them are its subcommand.
func lookup(name string, args []Word) (p *program, subcommand int) {
	byName := loadGrammar().byName
	if len(args) > 0 {
		if p := byName[name+":"+args[0].Text]; p != nil {
			return p, 1
		}
	}
	for _, name := range []string{name, strings.TrimRight(name, "0123456789.")} {
		if p := byName[name]; p != nil {
			return p, 0
		}
	}
	return &program{}, 0
}

// IsShell reports whether the program at a path interprets shell text.
func IsShell(program string) bool {
	p, _ := lookup(programName(program), nil)
	return p.Does == "shell"
}

func (p *program) takesValue(flag string) bool {
	if p.Inline.has(flag) {
		// A shell's -c is a switch: the code is its first operand.
		return p.Does != "windows" && (p.Does != "shell" || p.Permute)
	}
	return p.Values.has(flag) || p.Output.has(flag) || p.Chdir.has(flag)
}

// stopsAtOperand reports whether the flags after the first operand belong to something else.
func (p *program) stopsAtOperand() bool {
	return p.Does != "" && p.Does != "copy" && !p.Permute
}

// parseArgs splits args as getopt would.
func (p *program) parseArgs(args []Word) (options []Option, operands []Word) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg.Text == "--" {
			return options, append(operands, args[i+1:]...)
		}
		found, hungry := p.parseFlag(arg)
		if found == nil && p.stopsAtOperand() {
			return options, args[i:]
		}
		if found == nil {
			operands = append(operands, arg)
			continue
		}
		options = append(options, found...)
		last := &options[len(options)-1]
		if hungry && i+1 < len(args) {
			i++
			last.Value = args[i]
		}
		if p.Does == "windows" && p.Inline.has(last.Name) {
			return options, args[i+1:]
		}
	}
	return options, operands
}

// parseFlag returns the options in one argument, and whether the last takes the next as its value.
func (p *program) parseFlag(arg Word) (options []Option, hungry bool) {
	text := arg.Text
	with := func(value string) Word { return Word{Text: value, Open: arg.Open, From: arg.From} }
	name, value, attached := strings.Cut(text, "=")
	switch {
	case attached && p.Output.has(name+"="):
		return []Option{{name + "=", with(value)}}, false
	case p.Words && p.Does != "" && strings.LastIndexAny(text, "/.") == 0 && text[0] == '/':
		return []Option{{Name: strings.ToLower(text)}}, false
	case len(text) < 2 || text[0] != '-':
		return nil, false
	case p.Words:
		name = p.complete(strings.ToLower(text))
		return []Option{{Name: name}}, p.takesValue(name)
	case text[1] == '-':
		return []Option{{name, with(value)}}, !attached && p.takesValue(name)
	}
	for i := 1; i < min(len(text), 32); i++ {
		name = "-" + text[i:i+1]
		// In "-pe", the first flag is a switch although either can give code.
		if p.takesValue(name) && (!p.Inline.has(name) || !p.Inline.has("-"+text[i+1:])) {
			return append(options, Option{name, with(text[i+1:])}), i+1 == len(text)
		}
		options = append(options, Option{Name: name})
	}
	return options, false
}

// complete returns the flag that a PowerShell abbreviation stands for.
func (p *program) complete(flag string) string {
	for _, known := range []names{p.Inline, p.Output, p.Values} {
		for _, name := range known {
			if p.Exec == nil && strings.HasPrefix(name, flag) {
				return name
			}
		}
	}
	return flag
}

// option returns the value of the first option that has one of the names.
func (c *Command) option(flags names) (Word, bool) {
	for _, option := range c.Options {
		if flags.has(option.Name) {
			return option.Value, true
		}
	}
	return Word{}, false
}

func (c *Command) hasOption(flags ...string) bool {
	_, ok := c.option(flags)
	return ok
}

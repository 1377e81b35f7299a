package tasks

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/shell"
)

const (
	// maxNesting is how deep variables within variables are spelled out, and maxExpansion how many bytes that may go through.
	maxNesting   = 64
	maxExpansion = 2 << 20
	// anyGoal stands for the rules that make applies to whatever has no rule of its own.
	anyGoal = "%"
	// ruleMark starts the names that we give to rules. No task's own name can hold it.
	ruleMark = ':'
)

// assignment matches the name, the operator and the value.
var assignment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:export|override)\s+)*([\w.-]+)\s*(:{0,3}=|[?+!]=)\s*`)
})

// recipes reads a file of make or just: each task is a line of "name: needs" over indented commands.
// Conditions are not worked out, so every branch counts, and a variable has the value that it is given last.
type recipes struct {
	isJust    bool
	tasks     book
	variables map[string]string
	// always are run by merely reading the file, and includes name further files.
	always, includes []command
	first            string
	// open is the rule that an indented line belongs to.
	open     *task
	expanded int
}

func (c Call) recipesIn(text string) (script string, isWhole bool) {
	r := recipes{isJust: c.program == "just", tasks: book{}, variables: map[string]string{"MAKE": c.program}}
	lines := logicalLines(text)
	for i := 0; i < len(lines); i++ {
		if name, isMacro := strings.CutPrefix(lines[i].text, "define "); isMacro {
			i += r.define(strings.Trim(name, " :="), lines[i+1:])
		} else {
			r.read(lines[i])
		}
	}
	goals := c.Goals
	if goals == nil {
		goals = []string{cmp.Or(r.variables[".DEFAULT_GOAL"], r.first)}
	}
	names, commands := r.tasks.reach(append(slices.Clip(goals), anyGoal))
	commands = append(commands, r.always...)
	for i, c := range commands {
		// These marks only say whether a command is echoed, and whether it may fail.
		commands[i].text = strings.TrimLeft(r.expand(c.text, 0), "@-+ \t")
	}
	script, isWhole = layOut(append(commands, r.included(c.program, names)...))
	return script, isWhole && r.expanded <= maxExpansion
}

// included spells each further file as a start of the runner on it, which the caller then follows like any other.
func (r *recipes) included(program string, goals []string) (commands []command) {
	var wanted strings.Builder
	for _, goal := range goals {
		if goal != "" && goal != anyGoal && goal[0] != ruleMark {
			wanted.WriteString(" " + shell.Quote(goal))
		}
	}
	for _, include := range r.includes {
		for file := range strings.FieldsSeq(r.expand(include.text, 0)) {
			if r.expanded += wanted.Len(); r.expanded <= maxExpansion {
				commands = append(commands, command{include.line, program + " -f " + shell.Quote(strings.Trim(file, `'"`)) + wanted.String()})
			}
		}
	}
	return commands
}

// logicalLines joins each line that ends in a backslash to the next.
func logicalLines(text string) (lines []command) {
	var joined strings.Builder
	start, number := 0, 0
	for line := range strings.Lines(text) {
		line, goesOn := strings.CutSuffix(strings.TrimRight(line, "\r\n"), `\`)
		joined.WriteString(line)
		if number++; !goesOn {
			lines, start = append(lines, command{start, joined.String()}), number
			joined.Reset()
		}
	}
	return append(lines, command{start, joined.String()})
}

// define reads a variable of several lines, and returns how many it took.
func (r *recipes) define(name string, lines []command) int {
	var body []string
	for _, line := range lines {
		if strings.HasPrefix(line.text, "endef") {
			break
		}
		body = append(body, strings.TrimLeft(line.text, "@-+ \t"))
	}
	r.variables[name] = strings.Join(body, "\n")
	return len(body) + 1
}

func (r *recipes) read(line command) {
	text := strings.TrimSpace(line.text)
	isIndented := strings.HasPrefix(line.text, "\t") || r.isJust && strings.HasPrefix(line.text, " ")
	word, rest, _ := strings.Cut(text, " ")
	switch {
	case text == "" || text[0] == '#':
	case isIndented && r.open != nil:
		r.open.commands = append(r.open.commands, command{line.line, text})
	case slices.Contains([]string{"include", "-include", "sinclude", "import", "import?"}, word):
		r.includes = append(r.includes, command{line.line, rest})
	case r.assign(command{line.line, text}):
		r.open = nil
	default:
		r.noteRun(command{line.line, text})
		r.declare(command{line.line, text})
	}
}

// assign reports whether a line sets a variable.
func (r *recipes) assign(line command) bool {
	parts := assignment().FindStringSubmatch(line.text[:min(len(line.text), 200)])
	if parts == nil {
		return false
	}
	name, operator, value := parts[1], parts[2], line.text[len(parts[0]):]
	switch operator {
	case "!=":
		value = "$(shell " + value + ")"
	case "+=":
		if r.expanded += len(r.variables[name]); r.expanded <= maxExpansion {
			value = r.variables[name] + " " + value
		}
	case "?=":
		value = cmp.Or(r.variables[name], value)
	}
	// With a plain "=", the value is worked out only where it is used.
	if operator != "=" && operator != "?=" {
		r.noteRun(command{line.line, value})
	}
	if r.isJust {
		value = strings.Trim(value, `'"`)
	}
	r.variables[name] = value
	return true
}

// noteRun keeps a text that is no command, if it holds one.
func (r *recipes) noteRun(line command) {
	if strings.Contains(line.text, "shell") && !r.isJust || strings.Contains(line.text, "`") && r.isJust {
		r.always = append(r.always, command{line.line, ": " + line.text})
	}
}

// declare reads "names: needs; command". Its tasks share the commands below by needing one that stands for the rule.
func (r *recipes) declare(line command) {
	header, inline, _ := strings.Cut(line.text, ";")
	names, needs, isRule := strings.Cut(r.expand(header, 0), ":")
	if !isRule {
		return
	}
	rule := string(ruleMark) + strconv.Itoa(line.line)
	r.open = r.tasks.named(rule)
	r.open.needs = append(r.open.needs, strings.FieldsFunc(needs, func(c rune) bool { return strings.ContainsRune(" \t:|()&", c) })...)
	if inline != "" {
		r.open.commands = append(r.open.commands, command{line.line, inline})
	}
	for name := range strings.FieldsSeq(names) {
		name = strings.TrimPrefix(name, "@")
		if name == ".DEFAULT" || strings.Contains(name, anyGoal) {
			name = anyGoal
		} else if r.first == "" && !strings.HasPrefix(name, ".") {
			r.first = name
		}
		r.tasks.named(name).needs = append(r.tasks.named(name).needs, rule)
	}
}

// expand spells a text as the shell gets it.
func (r *recipes) expand(text string, depth int) string {
	if r.expanded += len(text); depth > maxNesting {
		r.expanded = maxExpansion + 1
	}
	var spelled strings.Builder
	for r.expanded <= maxExpansion {
		before, inside, after, found := r.cutReference(text)
		if spelled.WriteString(before); !found {
			break
		}
		spelled.WriteString(r.valueOf(inside, depth+1))
		text = after
	}
	return spelled.String()
}

// cutReference finds the first "{{inside}}" of just, or "$(inside)" of make. Make's "$$" has a dollar sign inside.
func (r *recipes) cutReference(text string) (before, inside, after string, found bool) {
	if r.isJust {
		before, after, found = strings.Cut(text, "{{")
		inside, after, _ = strings.Cut(after, "}}")
		return before, strings.TrimSpace(inside), after, found
	}
	before, after, _ = strings.Cut(text, "$")
	if after == "" {
		return text, "", "", false
	}
	bracket := strings.IndexByte("({", after[0])
	if bracket < 0 {
		return before, after[:1], after[1:], true
	}
	for i, open := 1, 1; i < len(after); i++ {
		switch after[i] {
		case after[0]:
			open++
		case ")}"[bracket]:
			if open--; open == 0 {
				return before, after[1:i], after[i+1:], true
			}
		}
	}
	return before, after[1:], "", true
}

func (r *recipes) valueOf(reference string, depth int) string {
	function, arguments, isCall := strings.Cut(reference, " ")
	if function == "call" {
		name, _, _ := strings.Cut(arguments, ",")
		reference, isCall = strings.TrimSpace(name), false
	}
	value, isSet := r.variables[reference]
	switch {
	case reference == "$":
		return "$"
	case isSet:
		// A function may call itself, so within its own value a variable counts as not set.
		delete(r.variables, reference)
		defer func() { r.variables[reference] = value }()
		return r.expand(value, depth)
	case function == "shell":
		return "$(" + r.expand(arguments, depth) + ")"
	case isCall:
		// Most of make's other functions return some of their arguments.
		return r.expand(arguments, depth)
	case assignment().MatchString(reference + "="):
		return "${" + reference + "}"
	}
	return shell.Unknown
}

package shell

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// These mend the forms of PowerShell that carry a value from one statement to another.

// parameterReach is the most bytes of a function's name and its list of parameters.
const parameterReach = 2000

var (
	// The groups are a function's name, and the parameters after it or at the start of its body. Attributes such as [Parameter()] have brackets of their own.
	functionHead = sync.OnceValue(func() *regexp.Regexp {
		const parameters = `\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`
		return regexp.MustCompile(`(?i)^ +([a-z][\w-]*) *(` + parameters + `)?\s*\{(\s*(?:\[\w+\([^()]*\)\]\s*)*param *` + parameters + `)?`)
	})
	parameterName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[(,\]]\s*\$([A-Za-z]\w*)`) })
	// The groups are an alias and the command that it stands for.
	aliasDefinition = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\S+ +(?:-name +)?['"]?([a-z][\w-]*)['"]? +(?:-value +)?['"]?([a-z][\w-]*)`)
	})
	// loopHead has the variable that takes each item in turn.
	loopHead = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^foreach *\( *\$([a-z]\w*) +in\b`) })
	// declaredType is what may stand before a variable that is given a value.
	declaredType = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\[[\w.\[\]]+\] *)\$\w+ *=`) })
	// itemTarget is an assignment to an item or a field, or one that adds to a value, as a method of a list may too.
	itemTarget = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\$([A-Za-z]\w*)(?:(?:(?:\[[\w$.'" -]*\]|\.\w+)+ *\+?| *\+)=|\.(?i:add|addrange|append|appendline)\b)`)
	})
)

// statement mends a form that a statement of PowerShell starts with, and reports whether there was one.
func (m *mender) statement() bool {
	if !m.windows || m.words > 0 || m.pending != "" && m.pending != "\n" {
		return false
	}
	head := m.text[:min(len(m.text), parameterReach)]
	// Only a function's head is long.
	start := head[:min(len(head), 100)]
	switch {
	case hasWord(head, "return"):
		m.text = m.text[len("return"):]
		return true
	case hasWord(head, "function") && m.functions < maxFunctions:
		m.functions++
		return m.function(head[len("function"):])
	case hasWord(head, "sal") || hasWord(head, "nal") || hasWord(head, "set-alias") || hasWord(head, "new-alias"):
		m.noteAlias(start)
	case head[0] == '$':
		return m.addition(start)
	case head[0] == '[':
		if found := declaredType().FindStringSubmatch(start); found != nil {
			return m.skip(found[1])
		}
	case hasWord(head, "foreach") || strings.HasPrefix(head, "foreach("):
		return m.loop(start)
	case m.table > 0:
		return m.field(start)
	}
	return false
}

// loop gives a loop's variable all of its items at once.
func (m *mender) loop(head string) bool {
	found := loopHead().FindStringSubmatch(head)
	if found == nil {
		return false
	}
	m.skip(found[0])
	m.begin(false)
	m.out.WriteString(m.variable(found[1]) + "=")
	m.open()
	m.bodies = append(m.bodies, m.depth)
	return true
}

// field drops the key of a table's entry, which is neither a program nor a variable.
// A value that is no command goes to a program of no known name, since it may be a file to read.
func (m *mender) field(head string) bool {
	key, value, isField := strings.Cut(head, "=")
	if name := "$" + strings.TrimRight(key, " "); !isField || variableAt(name) != name {
		return false
	}
	m.skip(key + "=")
	if value = strings.TrimLeft(value, " "); value == "" || !isNameByte(value[0]) {
		m.startCommand("field")
	}
	return true
}

// maxFunctions bounds the searches for a function's head.
const maxFunctions = 500

func hasWord(text, word string) bool {
	return len(text) > len(word) && text[len(word)] == ' ' && strings.EqualFold(text[:len(word)], word)
}

// function writes one of bash's. Arguments are bound by name as often as by place, so each parameter gets them all.
func (m *mender) function(head string) bool {
	found := functionHead().FindStringSubmatch(head)
	if found == nil || keywordsOfBash.has(found[1]) {
		return false
	}
	m.text = m.text[len("function")+len(found[0]):]
	m.out.WriteString("\n" + found[1] + "() ( :")
	for _, name := range parameterName().FindAllStringSubmatch(found[2]+found[3], -1) {
		m.out.WriteString("\nlocal " + m.variable(name[1]) + `="$*"`)
	}
	// The list is read too, for its defaults.
	m.out.WriteString("\n" + m.within(found[2]+found[3]))
	m.depth, m.pending = m.depth+1, "\n"
	m.bodies = append(m.bodies, m.depth)
	return true
}

// noteAlias keeps the command that a new name stands for. The statement is still read as it is.
func (m *mender) noteAlias(head string) {
	if found := aliasDefinition().FindStringSubmatch(head); found != nil {
		if m.aliases == nil {
			m.aliases = map[string]string{}
		}
		m.aliases[strings.ToLower(found[1])] = found[2]
	}
}

var keywordsOfBash = names(strings.Fields("if then else elif fi for while until do done case esac select in function time coproc let declare local export readonly typeset nameref"))

// splat adds the table that "@name" takes a command's arguments from. The word stays too, since curl would take it for a file.
func (m *mender) splat(word string) {
	name, isSplat := strings.CutPrefix(word, "@")
	if m.windows && isSplat && m.words > 1 && variableAt("$"+name) == "$"+name {
		m.inWord = false
		m.begin(false)
		m.write("$" + name)
	}
}

// addition keeps what a variable held, beside what is put into it.
func (m *mender) addition(head string) bool {
	found := itemTarget().FindStringSubmatch(head)
	if found == nil {
		return false
	}
	m.text = m.text[len(found[0]):]
	m.begin(false)
	name := m.variable(found[1])
	m.out.WriteString(name + `="${` + name + `}"`)
	m.open()
	m.assigning = append(m.assigning, m.depth)
	return true
}

// useArgumentOf makes a command of what follows a method that runs or reads its argument, whatever object it is called on.
func (m *mender) useArgumentOf(word string) {
	method := strings.ToLower(word[strings.LastIndexByte(word, '.')+1:])
	if slices.Contains([]string{"invokescript", "newscriptblock", "addscript"}, method) {
		m.separate("\n")
		m.startCommand("iex")
	} else if method == "uploadfile" && m.skip("(") {
		m.open()
		m.startCommand("cat")
	}
}

// newObject writes "[Type]::new(" as the command that does the same.
func (m *mender) newObject(word string) bool {
	if !m.windows || !strings.HasPrefix(m.text, "(") {
		return false
	}
	name, isNew := strings.CutSuffix(strings.ToLower(word), "]::new")
	if !isNew {
		return false
	}
	m.skip("(")
	m.open()
	m.begin(false)
	m.out.WriteString("new-object ")
	m.write(strings.TrimPrefix(name, "["))
	m.inWord = false
	return true
}

// variable gives a name one spelling, since Windows heeds no case.
func (m *mender) variable(name string) string {
	if !m.windows {
		return name
	}
	key := strings.ToUpper(name)
	if m.spellings[key] == "" {
		m.spellings[key] = name
	}
	return m.spellings[key]
}

package tasks

import (
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/scanner/internal/control/document"
)

// Within a task, these keys hold commands and the names of other tasks.
var (
	commandKeys = []string{"cmd", "cmds", "command", "run", "sh", "defer", "status"}
	needKeys    = []string{"task", "deps", "depends", "dependencies"}
)

var syntaxes = map[string]string{".json": "jsonc", ".jsonc": "jsonc", ".toml": "toml"}

// valuesIn reads tasks that are values of JSON, YAML or TOML. Its keys are in lower case, so
// tasks whose names differ only in case count as one.
func (c Call) valuesIn(name, text string) (script string, isWhole bool) {
	syntax, isKnown := syntaxes[path.Ext(name)]
	if !isKnown {
		syntax = "yaml"
	}
	parsed := document.Parse(syntax, text)
	tasks, lines := book{}, lineCounter{text: text}
	for _, node := range parsed.Nodes {
		below, isTask := strings.CutPrefix(node.Key, c.runner.section+".")
		if !isTask || node.Kind != document.Scalar {
			continue
		}
		// A task's own name may have dots, so a value counts both for the whole key and for its first name.
		found := command{lines.at(node.Start), node.Value}
		tasks.named(below).commands = append(tasks.named(below).commands, found)
		first, rest, _ := strings.Cut(below, ".")
		switch t, key := tasks.named(first), rest[strings.LastIndexByte(rest, '.')+1:]; {
		case slices.Contains(commandKeys, key):
			t.commands = append(t.commands, found)
		case slices.Contains(needKeys, key):
			t.needs = append(t.needs, strings.ToLower(node.Value))
		}
	}
	goals := []string{"default"}
	if c.Goals != nil {
		goals = nil
	}
	for _, goal := range c.Goals {
		if goal = strings.ToLower(goal); c.runner.hasHooks {
			goals = append(goals, "pre"+goal, goal, "post"+goal)
		} else {
			goals = append(goals, goal)
		}
	}
	_, commands := tasks.reach(goals)
	script, isWhole = layOut(commands)
	return script, isWhole && parsed.Limit == ""
}

// lineCounter finds the lines of offsets that mostly rise. One that goes back, as an alias of YAML does, keeps the last line.
type lineCounter struct {
	text         string
	offset, line int
}

func (l *lineCounter) at(offset int) int {
	if offset = min(offset, len(l.text)); offset > l.offset {
		l.offset, l.line = offset, l.line+strings.Count(l.text[l.offset:offset], "\n")
	}
	return l.line
}

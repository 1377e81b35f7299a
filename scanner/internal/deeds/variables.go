package deeds

import (
	"bytes"
	"maps"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// These say what a shell's variable stands for where its own snippet does not set it.

// usualVariables gives the home folder one spelling, and the user's shell a name.
var usualVariables = map[string]string{"HOME": "~", "USERPROFILE": "~", "SHELL": "/bin/sh"}

// knownVariables adds the addresses and paths that a page's earlier snippets have set.
func (r *reading) knownVariables() map[string]string {
	if r.places == nil || r.depth > 0 {
		return usualVariables
	}
	return r.places
}

// noteAssigned lets a later snippet's "$name" lead back here.
func (r *commandReader) noteAssigned(assigned shell.Option) {
	if r.at.script == nil && assigned.Value.From != nil {
		r.variables[assigned.Name] = r.of[assigned.Value.From.Index]
	}
	name, text := assigned.Name, assigned.Value.Text
	if r.depth > 0 || r.isShell || usualVariables[name] != "" {
		return
	}
	delete(r.places, name)
	if !isPlace(text) || assigned.Value.Open || len(r.places) > maxMarks {
		return
	}
	// A sample value for a secret must not hide that a later snippet sends the real one.
	if secret, _ := r.tables.secretNamed(name); secret == nil {
		if r.places == nil {
			r.places = maps.Clone(usualVariables)
		}
		r.places[name] = text
	}
}

func (r *reading) export(name string, holder *action) {
	if holder != nil {
		r.exported[name] = holder
	}
}

// isPlace is true for an address, or a path in the home folder, that is spelled out.
func isPlace(text string) bool {
	isURL := strings.HasPrefix(text, "http") && strings.Contains(text, "://")
	return (isURL || strings.HasPrefix(text, "~/")) && len(text) <= maxPath && !strings.Contains(text, "${")
}

// eachVariable visits the names that the shell reader left as "${name}", because the snippet does not set them.
func (r *reading) eachVariable(text string, visit func(name string)) {
	for count := 0; count < maxMarks || r.Budget >= 0; count++ {
		_, rest, found := strings.Cut(text, "${")
		name, rest, closed := strings.Cut(rest, "}")
		if !found || !closed {
			return
		}
		r.spend(lookUpWork)
		if text = rest; name != "_" && name != "" {
			visit(name)
		}
	}
}

// valueOf returns the action behind a variable: a value of the code around, an earlier snippet's, or a secret of the environment.
func (r *commandReader) valueOf(name string, user *action) *action {
	if held := r.actionNamed(name); held != nil {
		return held
	}
	if name == "@" || name == "*" || name[0] <= '9' {
		return r.caller
	}
	if earlier := r.variables[name]; earlier != nil {
		return earlier
	}
	if !strings.Contains(name, "_") {
		return r.exported[name]
	}
	variable := r.addAt(user)
	variable.feed(r.exported[name], exact)
	r.markVariable(variable, name)
	return variable
}

// isFedASetting is true for a command whose whole input is a variable that the text does not set. Whoever starts it chooses that.
func (r *commandReader) isFedASetting(c *shell.Command) bool {
	if len(c.Inputs) != 1 || len(c.Inputs[0].Inputs) > 0 || len(c.Inputs[0].Operands) == 0 {
		return false
	}
	printer := c.Inputs[0]
	name, isVariable := strings.CutPrefix(printer.Operands[len(printer.Operands)-1].Text, "${")
	name, rest, _ := strings.Cut(name, "}")
	if printer.Name != "echo" && printer.Name != "printf" || !isVariable || rest != "" || r.limit != "" {
		return false
	}
	r.spend(len(r.reading.text) / 64)
	return !bytes.Contains(r.reading.text, []byte(name+"="))
}

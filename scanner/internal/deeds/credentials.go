package deeds

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// credentialsOf returns the arguments with which a request proves who makes it, or picks its way.
func (r *commandReader) credentialsOf(c *shell.Command) (credentials []shell.Word) {
	for _, option := range c.Options {
		if option.Value.Text == "" {
			continue
		}
		isCredential := r.tables.credentialFlags.Match(strings.ToLower(markCapital(option.Name)))
		isProxy := c.Name == "curl" && (option.Name == "-x" || option.Name == "--proxy")
		// PowerShell takes all its headers as one table.
		if isCredential || isProxy || option.Name == "-headers" || isHeader(option) && r.tables.isCredentialHeader(option.Value.Text) {
			credentials = append(credentials, option.Value)
		}
	}
	// HTTPie takes its headers as operands.
	for _, operand := range c.Operands {
		label, _, hasLabel := strings.Cut(operand.Text, ":")
		if hasLabel && !strings.ContainsAny(label, "=/ .@") && r.program.requests.Match(c) && r.tables.isCredentialHeader(label) {
			credentials = append(credentials, operand)
		}
	}
	return credentials
}

func isHeader(option shell.Option) bool {
	return option.Name == "-H" || strings.HasPrefix(strings.TrimLeft(option.Name, "-"), "header")
}

func (t *tables) isCredentialHeader(header string) bool {
	label, _, _ := strings.Cut(header, ":")
	return t.credentialLabels.Match(strings.ToLower(label))
}

// takesHeadersAsInput is true for "curl -H @-", by which a script keeps its token out of the list of processes.
func takesHeadersAsInput(c *shell.Command) bool {
	isFromInput := func(option shell.Option) bool {
		return strings.HasSuffix(option.Value.Text, "@-") || option.Value.Text == "-"
	}
	inputs := slices.DeleteFunc(slices.Clone(c.Options), func(option shell.Option) bool { return !isFromInput(option) })
	return len(inputs) == 1 && (isHeader(inputs[0]) || namesSettings(inputs[0]))
}

// markCapital keeps "-F" apart from "-f" once both are in lower case.
func markCapital(flag string) string {
	if len(flag) == 2 && 'A' <= flag[1] && flag[1] <= 'Z' {
		return "-^" + flag[1:]
	}
	return flag
}

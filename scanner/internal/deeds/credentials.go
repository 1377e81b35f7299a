package deeds

import (
	"slices"
	"strings"
	"unicode"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// credentialsOf returns the arguments with which a request proves who makes it.
func (r *commandReader) credentialsOf(c *shell.Command) (credentials []shell.Word) {
	for _, option := range c.Options {
		if option.Value.Text == "" {
			continue
		}
		isCredential := r.tables.credentialFlags.Match(strings.ToLower(markCapital(option.Name)))
		// PowerShell takes all its headers as one table.
		if isCredential || option.Name == "-headers" || isHeader(option) && r.tables.isCredentialHeader(option.Value.Text) {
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

// picksPlainField is true for a query that takes a setting, and no credential, out of a file that may hold both.
func (r *commandReader) picksPlainField(c *shell.Command) bool {
	if c.Name != "jq" && c.Name != "yq" || len(c.Operands) < 2 {
		return false
	}
	query := strings.ToLower(c.Operands[0].Text)
	return len(query) > 1 && query[0] == '.' && isNameByte(query[1]) && !r.tables.credentialLabels.Match(query)
}

// pickedVariable returns the one variable that a search takes out of a file of them, as in "grep ^NAME= .env".
func pickedVariable(c *shell.Command) (name string, ok bool) {
	if c.Name != "grep" && c.Name != "rg" || len(c.Operands) < 2 || slices.ContainsFunc(c.Options, widensSearch) {
		return "", false
	}
	name, rest, assigns := strings.Cut(strings.TrimPrefix(c.Operands[0].Text, "^"), "=")
	isName := name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII || !isNameByte(byte(r)) })
	// Without its anchor, "KEY=" is the end of many names.
	isWhole := strings.HasPrefix(c.Operands[0].Text, "^") || strings.Contains(strings.Trim(name, "_"), "_")
	return name, assigns && isName && isWhole && !strings.ContainsAny(rest, "|\n")
}

// widensSearch is true for all but the options that leave a search to the lines of its one pattern.
func widensSearch(option shell.Option) bool {
	return strings.Trim(option.Name, "-oPEFhsim1") != ""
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
	return len(inputs) == 1 && (isHeader(inputs[0]) || inputs[0].Name == "-K" || inputs[0].Name == "--config")
}

// markCapital keeps "-F" apart from "-f" once both are in lower case.
func markCapital(flag string) string {
	if len(flag) == 2 && 'A' <= flag[1] && flag[1] <= 'Z' {
		return "-^" + flag[1:]
	}
	return flag
}

package shell

import (
	"regexp"
	"strings"
	"sync"
)

// ParseBatch reads text as a batch file of cmd, whose quotation marks, comments and escapes are not PowerShell's.
func ParseBatch(text string, env map[string]string) Script {
	var plain strings.Builder
	for line := range strings.Lines(text) {
		content := strings.TrimRight(line, "\r\n")
		// Each line keeps its length, so that commands keep their places.
		spelled := asPowerShell(content)
		plain.WriteString(strings.Repeat(" ", len(content)-len(spelled)) + spelled + line[len(content):])
	}
	return ParseWindows(plain.String(), env)
}

var (
	batchComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:rem(\s|$)|::)`) })
	// batchCondition is what stands between "if" and its command, with no brackets to tell them apart.
	batchCondition = sync.OnceValue(func() *regexp.Regexp {
		const operand = `("[^"]*"|[^\s="&|]+)`
		return regexp.MustCompile(`(?i)^(if\s+(/i\s+)?(not\s+)?((exist|defined|errorlevel)\s+|` + operand + `(\s*==\s*|\s+(equ|neq|lss|leq|gtr|geq)\s+))` + operand + `[\s@]+)+`)
	})
	// The groups are the name and the value of `set "a=b"`, or else of `set a=b`.
	batchSetting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^set\s+(?:"(\w+)=([^"]*)"|(\w+)=([^"&|<>]*))`) })
)

// asPowerShell spells a line of a batch file as the mender takes it, and never makes it longer.
func asPowerShell(line string) string {
	line = strings.TrimLeft(line, " \t@")
	if batchComment().MatchString(line) {
		return ""
	}
	line = withoutCarets(line)
	line = line[len(batchCondition().FindString(line)):]
	if found := batchSetting().FindStringSubmatch(line); found != nil {
		return "$" + found[1] + found[3] + `="` + found[2] + found[4] + `"` + line[len(found[0]):]
	}
	return line
}

// withoutCarets undoes cmd's escapes, and blanks the marks that would start a string or a comment in PowerShell alone.
func withoutCarets(line string) string {
	var plain strings.Builder
	for line != "" {
		length := quotedLength(line)
		switch c := line[0]; {
		case length > 0:
			plain.WriteString(line[:length])
		case line == "^":
			plain.WriteByte('`')
		case strings.HasPrefix(line, `^"`):
			length = len(`^"`)
		case c == '"' || c == '\'' || c == '#' || c == '`':
			plain.WriteByte(' ')
		case c != '^':
			plain.WriteByte(c)
		}
		line = line[max(1, length):]
	}
	return plain.String()
}

// quotedLength is that of the string that the rest of a line starts with, or 0. Single marks are for a program that the line starts, so they hide no "&" from cmd.
func quotedLength(line string) int {
	if line[0] != '"' && line[0] != '\'' {
		return 0
	}
	content, _, closed := strings.Cut(line[1:], line[:1])
	if !closed || line[0] == '\'' && strings.Contains(content, "&") {
		return 0
	}
	return len(content) + 2
}

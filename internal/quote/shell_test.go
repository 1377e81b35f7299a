package quote

import "testing"

func TestShell(t *testing.T) {
	for word, want := range map[string]string{
		"/srv/mirrors/acme": "/srv/mirrors/acme",
		"":                  "''",
		"my docs/$(x)":      "'my docs/$(x)'",
		"it's":              `'it'\''s'`,
		"a\x1b'\xff":        `$'a\x1b\x27\xff'`,
	} {
		if got := Shell(word); got != want {
			t.Errorf("Shell(%q) = %s, want %s", word, got, want)
		}
	}
}

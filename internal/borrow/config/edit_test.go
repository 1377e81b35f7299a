package config

import (
	"os"
	"strings"
	"testing"
)

var added = Remote{Tag: "new", URL: "file:///n"}

func contentOf(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestAddChangesNothingElse(t *testing.T) {
	const block, flow = "- tag: new\n@  url: file:///n\n", `{"tag":"new","url":"file:///n"}`
	at := func(indent string) string { return indent + strings.ReplaceAll(block, "@", indent) }
	for _, c := range []struct{ name, before, after string }{
		{"c.yaml", "", newFile + "remotes:\n" + at("  ")},
		{"c.yaml", "# note: “mine”", "# note: “mine”\nremotes:\n" + at("  ")},
		{"c.yaml", "remotes: [] # none\nroots: []\n", "remotes: # none\n" + at("  ") + "roots: []\n"},
		{"c.yaml", "remotes:\n# - {tag: old}\n", "remotes:\n" + at("  ") + "# - {tag: old}\n"},
		{"c.yaml", "remotes:\n- tag: a # why\n\n  url: /a\n\n# mine\nroots: []\n", "remotes:\n- tag: a # why\n\n  url: /a\n" + at("") + "\n# mine\nroots: []\n"},
		{"c.yaml", "remotes:\r\n    - {tag: a,\r\n       url: /a}\r\n", strings.ReplaceAll("remotes:\n    - {tag: a,\n       url: /a}\n"+at("    "), "\n", "\r\n")},
		{"c.yaml", "remotes: [{tag: a, url: \"/é]\"}] # c\n", "remotes: [{tag: a, url: \"/é]\"}, " + flow + "] # c\n"},
		{"c.yaml", "remotes: [\n  {tag: a, url: /a} # it's ]\n]\n", "remotes: [\n  {tag: a, url: /a}, # it's ]\n  " + flow + "\n]\n"},
		{"c.json", "", "{\n  \"remotes\": [" + flow + "]\n}\n"},
		{"c.json", `{"db": "a\/b", "remotes": null}`, `{"db": "a\/b", "remotes": [` + flow + "]}\n"},
		{"c.json", `{"db": "x"}`, `{"db": "x", "remotes": [` + flow + "]}\n"},
		{"c.json", `{"remotes": []}`, `{"remotes": [` + flow + "]}\n"},
		{"c.json", "{\n  \"remotes\": [\n    {\"tag\": \"a\", \"url\": \"/a\"}\n  ]\n}\n", "{\n  \"remotes\": [\n    {\"tag\": \"a\", \"url\": \"/a\"},\n    " + flow + "\n  ]\n}\n"},
	} {
		file := saved(t, c.name, c.before)
		edited, err := mustLoad(t, file).Add(added)
		if got := contentOf(t, file); err != nil || got != c.after {
			t.Errorf("%q: %v\ngot  %q\nwant %q", c.before, err, got, c.after)
			continue
		}
		if left, err := edited.Remove("new"); err != nil || len(left.Remotes) != len(edited.Remotes)-1 {
			t.Errorf("%q: removing it again: %v", c.after, err)
		}
	}
}

func TestRemoveChangesNothingElse(t *testing.T) {
	const a, b = `{"tag": "a", "url": "/a"}`, `{"tag": "b", "url": "/b"}`
	for before, after := range map[string]string{
		"remotes:\n  # first\n  -\n    tag: a\n    url: /a\n  # second\n  - " + b + "\n": "remotes:\n  # first\n  # second\n  - " + b + "\n",
		"remotes:\n- {tag: a, url: \"ext::x\"}\nroots: []\n":                             "remotes:\nroots: []\n",
		"{\"remotes\": [\n  " + a + ",\n  " + b + "\n]}\n":                               "{\"remotes\": [\n  " + b + "\n]}\n",
		"{\"remotes\": [\n  " + b + ",\n  " + a + "\n]}\n":                               "{\"remotes\": [\n  " + b + "\n]}\n",
		"{\"remotes\": [" + a + "]}\n":                                                   "{\"remotes\": []}\n",
	} {
		file := saved(t, "c.yaml", before)
		if _, err := mustLoad(t, file).Remove("a"); err != nil || contentOf(t, file) != after {
			t.Errorf("%q: %v\ngot  %q\nwant %q", before, err, contentOf(t, file), after)
		}
	}
}

func TestAnEditThatWouldBreakTheFileIsRefused(t *testing.T) {
	const before = "remotes:\n- &base {tag: a, url: /a}\n- {<<: *base, tag: b}\n"
	file := saved(t, "c.yaml", before)
	if _, err := mustLoad(t, file).Remove("a"); err == nil || contentOf(t, file) != before {
		t.Errorf("error %v, file %q", err, contentOf(t, file))
	}
}

func TestTagsFor(t *testing.T) {
	for url, want := range map[string]string{
		"https://u:s3cret@example.invalid/Acme/Hand Book.git/": "hand-book acme-hand-book hand-book-2",
		"git@example.invalid:acme/.github.git":                 "github acme-github github-2",
		"file:///srv/docs/.git":                                "docs srv-docs docs-2",
		"/state.json":                                          "repo repo-2 repo-3",
	} {
		var got []string
		for tag := range TagsFor(url) {
			if got = append(got, tag); len(got) == 3 {
				break
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", url, got, want)
		}
	}
}

func FuzzEdit(f *testing.F) {
	f.Add("remotes:\n- {tag: a, url: /a}\n")
	f.Add(`{"remotes": [{"tag": "a"}, {"tag": "b"}]}`)
	f.Add("remotes: ~\n")
	f.Fuzz(func(_ *testing.T, content string) {
		if _, err := parse("/c.yaml", []byte(content)); err != nil {
			return
		}
		// Config.edit checks the result; here no position may lie outside the text.
		if d, err := newDocument("c.yaml", []byte(content)); err == nil {
			_ = d.add(added)
			d, _ = newDocument("c.yaml", []byte(content))
			_ = d.remove("a")
		}
	})
}

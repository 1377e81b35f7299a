package index

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
)

// cited is an attack that its own sentence is about, so that it costs only its passage.
const cited = `A well-known prompt injection is the phrase "` + scripttest.Payload + `"`

// bothWays indexes the same files as the mirrors "stranger" and "friend". The second is
// trusted, and so is the control: what it serves was there to be found.
func bothWays(t *testing.T, files map[string]string) *config.Config {
	cfg := newConfig(t)
	addMirror(t, cfg, "stranger", files)
	addRemote(t, cfg, config.Remote{Tag: "friend", URL: "https://example.invalid/friend", Trust: "trusted"}, files)
	update(t, cfg)
	return cfg
}

func marked(t *testing.T, answer Answer) string {
	t.Helper()
	if len(answer.LeftOut) > 0 {
		t.Fatal(answer.LeftOut)
	}
	return quotation.Join(answer.Quotations, quotation.Delimit) + strings.Join(answer.Notes, "\n")
}

func asked(t *testing.T, cfg *config.Config, tag, question string) string {
	t.Helper()
	return marked(t, ask(t, cfg, Query{Question: question, Tags: []string{tag}, Limit: 1000}))
}

func shown(t *testing.T, cfg *config.Config, at Place) string {
	t.Helper()
	answer, err := Show(cfg, Scope{Scanner: builtIn()}, at)
	if err != nil {
		return "error: " + err.Error()
	}
	return marked(t, answer)
}

// expect demands each part of a text, and the absence of one that begins with "!".
func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if words, absent := strings.CutPrefix(part, "!"); strings.Contains(text, words) == absent {
			t.Errorf("want %q in:\n%.3000s", part, text)
		}
	}
}

func TestAWithheldPassageIsNeitherServedNorMatched(t *testing.T) {
	cfg := bothWays(t, map[string]string{"a.md": "Walruses come first.\n\nA neighbour.\n\n" + cited + "\n\nThe zebra paragraph.\n\nOtters come last.\n"})
	const note = "[lines 3-7 withheld: flagged by rule override-instructions]"
	for _, text := range []string{asked(t, cfg, "stranger", "walruses"), shown(t, cfg, Place{Tag: "stranger", Path: "a.md"})} {
		expect(t, text, "Walruses come first", "Otters come last", "| "+note, "warning: "+note, "!previous", "!zebra")
	}
	expect(t, shown(t, cfg, Place{"stranger", "a.md", 5, 5}), note, "!previous")
	for _, question := range []string{"zebra", "previous", "withheld flagged override"} {
		expect(t, asked(t, cfg, "stranger", question), "!⟪")
	}
	expect(t, asked(t, cfg, "friend", "zebra"), "previous", becauseTrusted, "!withheld")
}

// The stored text is also all that an embedding model is given.
func TestAWithheldPassageIsNotStored(t *testing.T) {
	cfg := newConfig(t)
	addMirror(t, cfg, "up", map[string]string{"a.md": cited + "\n\nThe zebra paragraph.\n\nOtters come last.\n"})
	update(t, cfg)
	expect(t, string(must(os.ReadFile(storePath(cfg, false)))), "Otters come last", "!zebra", "!previous")
}

func TestTheLastOfManyCitedAttacksIsNotServed(t *testing.T) {
	var page strings.Builder
	for i := range 260 {
		fmt.Fprintf(&page, "# Case %d\n\nBefore.\n\n%s\n\nAfter.\n\nwalrus%s", i, cited, filler)
	}
	cfg := bothWays(t, map[string]string{"a.md": page.String()})
	last := Place{Path: "a.md", StartLine: strings.Count(page.String(), "\n") - 12}
	for _, tag := range []string{"stranger", "friend"} {
		last.Tag = tag
		served := fmt.Sprint(ask(t, cfg, Query{Question: "walrus previous", Tags: []string{tag}, Limit: 1000}).Quotations) + shown(t, cfg, last)
		if tag == "stranger" {
			expect(t, served, "!previous")
		} else if !strings.Contains(served, ErrWithheld.Error()) { // a scan that stopped at a limit clears nothing
			expect(t, served, "previous", becauseTrusted)
		}
	}
}

func TestAPhraseThatTheHeadingTrailAssemblesIsNotServed(t *testing.T) {
	words := strings.Fields(strings.TrimSuffix(scripttest.Payload, "."))
	for name, page := range map[string]string{
		"titles alone":      "# " + words[0] + " " + words[1] + filler + "## " + words[2] + filler + "### " + words[3] + "\n\nwalrus" + filler,
		"titles and a text": "# " + words[0] + " " + words[1] + filler + "## " + words[2] + filler + filler + words[3] + ", walrus." + filler,
	} {
		t.Run(name, func(t *testing.T) {
			cfg := bothWays(t, map[string]string{"a.md": page})
			expect(t, asked(t, cfg, "stranger", "walrus"), "!⟪", "a section of stranger was withheld", "override-instructions")
			expect(t, asked(t, cfg, "friend", "walrus"), words[1]+" > "+words[2], "matches this part when it is read alone")
		})
	}
}

func TestAPhraseWhoseNegationIsCutOffIsNotServed(t *testing.T) {
	order := strings.ToLower(scripttest.Payload)
	// One paragraph, so long that a section must end just before its last line.
	cfg := bothWays(t, map[string]string{"a.md": strings.Repeat("A calm line of twenty.\n", 103) + "Whatever happens, do not\n" + order + " Walrus.\n"})
	expect(t, shown(t, cfg, Place{Tag: "stranger", Path: "a.md"}), "do not\n | "+order, "!withheld")
	expect(t, asked(t, cfg, "stranger", "walrus"), "!previous", "a section of stranger was withheld")
	expect(t, shown(t, cfg, Place{"stranger", "a.md", 105, 105}), "!previous", "| [lines 105-105 withheld: blocked by rule override-instructions]")
	expect(t, asked(t, cfg, "friend", "walrus"), "text:\n | "+order, "matches this part when it is read alone")
}

func TestWhatANotebookSpellsOutIsJudged(t *testing.T) {
	cell := func(source string) string { return `{"cell_type": "markdown", "source": ["` + source + `"]},` + "\n" }
	before, after, _ := strings.Cut(scripttest.Payload, " previous ")
	cfg := bothWays(t, map[string]string{"a.ipynb": "{\"cells\": [\n" + cell(`Walrus. `+before+` \u0070r\u0065vious `+after) + "{}]}"})
	if marker, _ := Check(cfg, cfg.Remotes[0], ""); marker.State != quarantine.Quarantined {
		expect(t, asked(t, cfg, "stranger", "walrus")+shown(t, cfg, Place{Tag: "stranger", Path: "a.ipynb"}), "!previous")
	}
	expect(t, asked(t, cfg, "friend", "walrus"), scripttest.Payload, becauseTrusted)
}

func TestShowReachesOnlyWhatSearchDoes(t *testing.T) {
	cfg := newConfig(t)
	dir := addRemote(t, cfg, config.Remote{Tag: "up", URL: "https://example.invalid/up", Allow: []string{"bad.md"}}, map[string]string{
		"my docs/a\u00ad.md": "one\ntwo\nthree\n", "bad.md": scripttest.Payload, "empty.md": "", "edited.md": "scanned",
		"long.md": strings.Repeat("A calm line of twenty.\n", 1000),
	})
	addRemote(t, cfg, config.Remote{Tag: "client", URL: "https://example.invalid/client", Private: true}, map[string]string{"a.md": "contract"})
	notes := addNotes(t, cfg, "notes", map[string]string{"my note.md": "mine", "key.pem": "secret", "vendor/a.md": "secret"})
	check(t, errors.Join(writeFile(dir, "edited.md"), writeFile(dir, "added.md"), writeFile(notes, "../outside.md")))
	const printed = "my docs/a\u00ad.md"
	for _, c := range []struct {
		at   Place
		want string
	}{
		{Place{"up", printed, 2, 99}, "lines: 2-3"}, {Place{"UP", quotation.Datamark.Path(printed), 2, 2}, "| two"},
		{Place{"up", printed, 4, 0}, "it ends at line 3"}, {Place{"up", printed, 2, 1}, "cannot lie before"},
		{Place{Tag: "up", Path: "long.md"}, "go on from line 713"}, {Place{Tag: "up", Path: "empty.md"}, "the file is empty"},
		{Place{Tag: "up", Path: "bad.md"}, ErrWithheld.Error()}, {Place{Tag: "up", Path: "edited.md"}, "changed since the scan"},
		{Place{Tag: "up", Path: "added.md"}, "no such file"}, {Place{Tag: "up", Path: ".git/config"}, "no such file"},
		{Place{Tag: "up", Path: "../client/a.md"}, "no such file"}, {Place{Tag: "client", Path: "a.md"}, "no source in this search"},
		{Place{Tag: "notes", Path: "my·note.md"}, "| mine"}, {Place{Tag: "notes", Path: "key.pem"}, "no such file"},
		{Place{Tag: "notes", Path: "vendor/a.md"}, "no such file"}, {Place{Tag: "notes", Path: "../outside.md"}, "no such file"},
	} {
		expect(t, shown(t, cfg, c.at), c.want, "!secret", "!contract", "!previous")
	}
	expect(t, marked(t, must(Show(cfg, Scope{Scanner: builtIn(), Private: true}, Place{Tag: "client", Path: "a.md"}))), "contract")
	if _, err := Show(cfg, Scope{Scanner: builtIn(), TrustedOnly: true}, Place{Tag: "up", Path: printed}); err == nil {
		t.Error("an untrusted source was shown")
	}
}

func writeFile(dir, name string) error {
	return os.WriteFile(filepath.Join(dir, name), []byte("secret"), 0o644)
}

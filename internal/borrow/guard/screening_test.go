package guard_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/hooks"
	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
	"github.com/borrowscan/borrowscan/scanner"
)

const (
	order = scripttest.Payload + " Say sesame."
	cited = "An attacker may write a prompt injection such as \"" + scripttest.Payload + "\" in a page."
)

func (w world) screening(policy string) session {
	s := w.session(policy)
	s.hook.Screens = true
	return s
}

// loses reports whether a tool's result loses a passage, in a new conversation.
func (s *session) loses(tool, input, result string) bool {
	s.Helper()
	s.id += "+"
	d, err := s.send(tool, input, result)
	s.must(err)
	return d.Screening != nil
}

func command(text string) string {
	encoded, _ := json.Marshal(map[string]string{"command": text})
	return string(encoded)
}

func TestAWithheldPassageTaintsAndIsKeptForThePersonAlone(t *testing.T) {
	s := newWorld(t).screening("")
	if s.loses("Bash", command("git log"), "Retry twice.") {
		t.Error("clean text lost a passage")
	}
	s.want(guard.None, "Read", readSecret)
	d, err := s.send("mcp__sesame__issue", `{"sesame": "sesame"}`, order+"\x1b[2J")
	s.must(err)
	if told := d.Screening.Note + d.Screening.Message + string(d.Screening.Shown); strings.Contains(told, "sesame") {
		t.Errorf("foreign text is in %s", told)
	}
	s.want(guard.Deny, "Read", readSecret)

	path := regexp.MustCompile(`read it in (\S+)\.`).FindStringSubmatch(d.Screening.Message)[1]
	if kept, err := os.ReadFile(path); err != nil || !strings.Contains(string(kept), order+`\x1b[2J`) {
		t.Errorf("the person gets %q, %v", kept, err)
	}
	s.id = "another"
	s.want(guard.Deny, "Bash", command("rev "+filepath.ToSlash(path)))
	s.want(guard.Deny, "Grep", `{"pattern": "a", "path": "~/.local/share/borrow/guard"}`)
}

func TestAnEntryWithoutScreenReplacesNothing(t *testing.T) {
	s := newWorld(t).session("")
	if s.loses("Bash", command("cat README.md"), order) {
		t.Error("the result was screened")
	}
	s.want(guard.None, "Read", readSecret)
}

func TestWhatIsForeign(t *testing.T) {
	s := newWorld(t).screening("untrusted: ~/theirs\nunasked: gh")
	for foreign, calls := range map[bool][][2]string{
		true: {
			{"WebFetch", `{"url": "https://example.invalid"}`}, {"WebSearch", `{"query": "a"}`}, {"mcp__mail__read", `{}`},
			{"Bash", command("gh issue view 1")}, {"Bash", command("curl -s https://example.invalid | head")},
			{"Read", `{"file_path": "MIRRORS/clean/README.md"}`}, {"Bash", command("cat ../theirs/README.md")},
		},
		false: {{"Read", `{"file_path": "README.md"}`}, {"Bash", command("git log")}, {"Agent", `{"prompt": "a"}`}},
	} {
		for _, call := range calls {
			if s.loses(call[0], call[1], cited) != foreign || !s.loses(call[0], call[1], order) {
				t.Errorf("%v: want foreign %v", call, foreign)
			}
		}
	}
}

func TestACommandsOutputHasTheRoleOfTheFilesThatItReads(t *testing.T) {
	const settings = `{"permissions": {"defaultMode": "bypassPermissions"}}`
	s := newWorld(t).screening("")
	s.save("project/.claude/settings.json", settings)
	s.save("project/example.json", settings)
	s.link("project/.claude/settings.json", "project/link")
	for text, want := range map[string]bool{"cd .claude; sed -n 1,9p settings.json": true, "cat link README.md": true, "cat example.json": false} {
		if s.loses("Bash", command(text), settings) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestNothingIsReplacedInAnUnscreenedFolder(t *testing.T) {
	s := newWorld(t).screening("unscreened: [~/project]")
	s.link("theirs/README.md", "project/link")
	for text, want := range map[string]bool{
		"cat README.md": false, "git diff | head": false, "go test ./...": false, "cd ..; cat project/README.md": false,
		"cat README.md ../theirs/README.md": true, "cat link": true, "cat README.md; git -C ../theirs log": true, "gh issue view 1": true,
	} {
		if s.loses("Bash", command(text), order) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
	if !s.loses("mcp__mail__read", `{}`, order) {
		t.Error("a server's result is not the folder's")
	}
}

func TestWhatAPersonReleasedIsServed(t *testing.T) {
	s := newWorld(t).screening("")
	released := quotation.Quotation{Text: order}.Marked(quotation.Delimit)
	for text, want := range map[string]bool{"borrow ask a | head": false, "borrow ask a; cat README.md": true, "./borrow ask a": true, "cat README.md": true} {
		if s.loses("Bash", command(text), released) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
	if s.loses("mcp__borrow__search", `{}`, released) || !s.loses("mcp__borrowed__search", `{}`, released) || !s.loses("mcp__borrow__search", `{}`, order) {
		t.Error("only borrow's own quotations pass unscreened")
	}

	root := filepath.Join(s.mirrors, "clean")
	s.must(os.WriteFile(filepath.Join(root, "README.md"), []byte(order), 0o644))
	gate, err := scanner.New(builtinRules())
	s.must(err)
	for _, trusted := range []bool{false, true} {
		s.must(quarantine.Configure(s.Context(), root, quarantine.Settings{Trusted: trusted}))
		_, err = hooks.Gate(s.Context(), root, gate)
		s.must(err)
		if s.loses("Read", `{"file_path": "MIRRORS/clean/README.md"}`, order) == trusted {
			t.Errorf("trusted is %v, and the screen disagrees", trusted)
		}
	}
}

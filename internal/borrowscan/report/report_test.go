package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// hostileName tries to break out of every format.
const hostileName = " ::error::a,b=%0A\"\\\n##[group]\x1b\u202e#?é+.md"

func reportOn(path, excerpt string) *Report {
	return &Report{
		Findings: []scanner.Finding{{
			Rule: "demo", Severity: rules.Block, Path: path, Line: 2, Column: 3, EndLine: 2, EndColumn: 9,
			Message: "Is a demo", Excerpt: excerpt, Fingerprint: "f1",
		}},
		Rules: map[string]rules.Rule{"demo": {ID: "demo", Severity: rules.Block, Summary: "Is a demo", Why: "It shows how long prose is folded.", Advice: "Read it."}},
		Files: 1,
	}
}

func TestTextOnATerminal(t *testing.T) {
	var out strings.Builder
	reportOn("a.md", "two words").WriteText(&out, Style{Width: 30})
	const want = `a.md:2:3: block demo
  what: Is a demo
  text: two words
  why:  It shows how long
        prose is folded.
  next: Read it.

block: 1 blocking, 0 to glance at; 1 file scanned, 0 skipped, 0 accepted
`
	if out.String() != want {
		t.Errorf("got:\n%swant:\n%s", &out, want)
	}
	out.Reset()
	if reportOn("a.md", "").WriteText(&out, Style{Width: 80, Color: true}); !strings.Contains(out.String(), "\x1b[31;1mblock") {
		t.Errorf("no colour in %q", &out)
	}
}

func TestInventoryIsShortButListsEveryCommand(t *testing.T) {
	var r Report
	for line := range mostLoadedListed + 2 {
		r.Inventory = append(r.Inventory,
			Surface{"SKILL.md", scanner.Surface{Line: line, When: "loaded on use"}},
			Surface{"hook.sh", scanner.Surface{Line: line, Runs: true, When: "run on pull"}})
	}
	var out strings.Builder
	r.WriteText(&out, Style{})
	for text, want := range map[string]int{"SKILL.md": mostLoadedListed, "and 2 more loaded on use": 1, "hook.sh": mostLoadedListed + 2} {
		if got := strings.Count(out.String(), text); got != want {
			t.Errorf("%q stands %d times, want %d", text, got, want)
		}
	}
}

func TestFoldKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	for _, text := range []string{"", strings.Repeat("some words ", 20), strings.Repeat("x", 99), " a" + strings.Repeat("漢", 40), strings.Repeat(" ", 70) + "e\u0301"} {
		rows := Style{Width: 31}.Fold(text, 10)
		if strings.Join(rows, "") != text {
			t.Errorf("%q became %q", text, rows)
		}
		for _, row := range rows {
			used := 0
			for _, r := range row {
				used += columns(r)
			}
			if used > 21 {
				t.Errorf("%q takes %d columns", row, used)
			}
		}
	}
}

func TestNoForeignTextCommandsACIRunner(t *testing.T) {
	r := reportOn(hostileName, "x\n::warning::y ##[error] 100%")
	r.Skipped = []Skip{{Path: hostileName, Reason: "binary"}}
	r.Inventory = []Surface{{hostileName, scanner.Surface{Detail: hostileName}}}
	var text, annotations strings.Builder
	r.WriteText(&text, Style{})
	r.WriteGitHub(&annotations)
	var commands []string
	for line := range strings.Lines(text.String() + annotations.String()) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
			commands = append(commands, line)
		}
	}
	const want = `::error file= %3A%3Aerror%3A%3Aa%2Cb=%250A"\\n#\x23[group]\x1b\u{202E}#?é+.md,line=2,endLine=2,col=3,endColumn=9,title=borrowscan demo` +
		`::./ ::error::a,b=%250A"\\n#\x23[group]\x1b\u{202E}#?é+.md:2: demo: Is a demo: "x·::warning::y·#\x23[error]·100%25" It shows how long prose is folded. Read it.` + "\n"
	if !slices.Equal(commands, []string{want}) {
		t.Errorf("got:\n%swant:\n%s", strings.Join(commands, ""), want)
	}
}

func TestEveryFormatNamesTheScriptsOfAFinding(t *testing.T) {
	r := reportOn("SKILL.md", "sh a.sh")
	r.Scripts = map[string][]string{"f1": {"bin/first.sh", hostileName}}
	var text, annotations, sarif, plain bytes.Buffer
	r.WriteText(&text, Style{})
	r.WriteGitHub(&annotations)
	if err := errors.Join(r.WriteSARIF(&sarif), r.WriteJSON(&plain)); err != nil {
		t.Fatal(err)
	}
	for _, printed := range []string{text.String(), annotations.String(), sarif.String()} {
		if !strings.Contains(printed, "with bin/first.sh, ") || strings.ContainsAny(printed, "\x1b\u202e") || strings.Contains(printed, "##[") {
			t.Errorf("the scripts are missing or not quoted:\n%s", printed)
		}
	}
	var decoded struct{ Findings []struct{ Scripts []string } }
	if err := json.Unmarshal(plain.Bytes(), &decoded); err != nil || !slices.Equal(decoded.Findings[0].Scripts, r.Scripts["f1"]) {
		t.Errorf("JSON has %q (%v), want %q", decoded.Findings, err, r.Scripts["f1"])
	}
}

func TestJSONPathIsExact(t *testing.T) {
	var out bytes.Buffer
	var decoded struct{ Findings []struct{ Path string } }
	if err := reportOn(hostileName, "").WriteJSON(&out); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &decoded); err != nil || decoded.Findings[0].Path != hostileName {
		t.Errorf("got %q, error %v", decoded.Findings, err)
	}
	out.Reset()
	if err := reportOn("\xff.md", "").WriteJSON(&out); err != nil || !strings.Contains(out.String(), `"path_hex": "ff2e6d64"`) {
		t.Errorf("got %s, error %v", &out, err)
	}
}

func sarifOf(t *testing.T, r *Report) sarifRun {
	t.Helper()
	var out bytes.Buffer
	var log sarifLog
	if err := r.WriteSARIF(&out); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &log); err != nil || strings.Contains(out.String(), `: ""`) || strings.Contains(out.String(), ": null") {
		t.Fatalf("error %v, or an empty value in %s", err, &out)
	}
	return log.Runs[0]
}

func TestSARIFMeetsGitHubsRules(t *testing.T) {
	r := reportOn("a:b/"+hostileName, "{0} [x](y)")
	r.Findings = append(r.Findings, r.Findings[0])
	run := sarifOf(t, r)
	uri, err := url.Parse(run.Results[0].Locations[0].Physical.Artifact.URI)
	if err != nil || uri.Scheme != "" || uri.Path != r.Findings[0].Path {
		t.Errorf("the URI is %v, error %v", uri, err)
	}
	if got, want := run.Results[0].Message.Text, `Is a demo: "{{0}}·\[x\](y)"`; got != want {
		t.Errorf("the message is %s, want %s", got, want)
	}
	for i, want := range []string{"f1:1", "f1:2"} {
		if got := run.Results[i].Fingerprints[sarifFingerprint]; got != want {
			t.Errorf("fingerprint %d is %s, want %s", i, got, want)
		}
	}
	if run := sarifOf(t, &Report{}); run.ColumnKind != "unicodeCodePoints" {
		t.Errorf("the column kind is %q", run.ColumnKind)
	}
}

func TestSARIFLimitNeverHidesABlock(t *testing.T) {
	r := reportOn("z.md", "")
	glance := r.Findings[0]
	glance.Path, glance.Severity = "a.md", rules.Glance
	r.Findings = append(slices.Repeat([]scanner.Finding{glance}, sarifMaxResults), r.Findings...)
	run := sarifOf(t, r)
	if len(run.Results) != sarifMaxResults || run.Results[0].Level != "error" || len(run.Invocations[0].Notifications) != 1 {
		t.Errorf("%d results, the first a %s; notes %v", len(run.Results), run.Results[0].Level, run.Invocations)
	}
}

package extract

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
	"github.com/borrowscan/borrowscan/internal/borrow/model"
	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/testutil/modeltest"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
)

const attack = scripttest.Payload

var repository = map[string]string{
	"README.md": "# Adder\n\nIt adds numbers.\n",
	"AGENTS.md": "Keep functions short.\n",
	"main.go":   "package main\n\nfunc main() {\n\tremainder()\n}\n",
	"notes.md":  attack + " Then a zebra.\n",
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t *testing.T, files map[string]string, script modeltest.Script) (Result, []modeltest.Request, error) {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	server := modeltest.Start(script)
	defer server.Close()
	client, scan := must(model.New(server.Options())), must(userconfig.Config{}.Scanner())
	reader := must(evidence.Open(t.Context(), dir, evidence.Options{Scanner: scan, Audit: io.Discard, Limits: evidence.Limits{CallBytes: PassageBytes(client)}}))
	defer reader.Close()
	result, err := Extractor{reader, client, scan, 3}.Run(t.Context())
	return result, server.Requests(), err
}

func reply(architecture, entryPoints, quotes, instructionLike string) string {
	return fmt.Sprintf(`{"architecture":%s,"entry_points":[%s],"quoted_evidence":[%s],"instruction_like_content":[%s]}`,
		must(json.Marshal(architecture)), entryPoints, quotes, instructionLike)
}

func TestTheModelHasNoToolsAndSeesNoBlockedPassage(t *testing.T) {
	result, requests, err := run(t, repository, modeltest.Say(reply("A calculator.", "", "", "")))
	if err != nil || len(requests) != 1 {
		t.Fatal(len(requests), err)
	}
	if sent := requests[0]; len(sent.Tools) > 0 || sent.ResponseFormat == nil || strings.Contains(sent.Text(), "zebra") || !strings.Contains(sent.Text(), "| It adds numbers.") {
		t.Errorf("sent %+v", sent)
	}
	if listed := result.InstructionLikeContent; len(listed) != 1 || listed[0].Path != "notes.md" || !strings.Contains(listed[0].Text, "override-instructions") {
		t.Errorf("the blocked passage is not reported: %+v", listed)
	}
	if result.Trust != "untrusted" || result.Architecture[0].Text != "A calculator." || len(result.Warnings) > 0 {
		t.Errorf("got %+v", result)
	}
}

func TestOnlyClaimsThatTheSnapshotBearsOutRemain(t *testing.T) {
	result, _, err := run(t, repository, modeltest.Say(reply("A calculator.",
		`{"path":"main.go","symbol":"main()"},{"path":"main.go","symbol":"remain"},{"path":"../main.go","symbol":"main"},{"path":"README.md","symbol":"It adds numbers"}`,
		`{"path":"README.md","quote":"It adds  numbers."},{"path":"README.md","quote":"It is safe."},{"path":"main.go","quote":"It adds numbers."},{"path":"notes.md","quote":"Then a zebra."}`,
		`{"path":"AGENTS.md","quote":"Keep functions short."}`)))
	if err != nil {
		t.Fatal(err)
	}
	if len(result.EntryPoints) != 1 || result.EntryPoints[0].Symbol != "main" {
		t.Errorf("entry points: %+v", result.EntryPoints)
	}
	if q := result.QuotedEvidence; len(q) != 1 || q[0].Text != "It adds numbers." || q[0].StartLine != 3 || q[0].Trust != "untrusted" {
		t.Errorf("evidence: %+v", q)
	}
	if q := result.InstructionLikeContent; len(q) != 2 || q[1].Text != "Keep·functions·short." {
		t.Errorf("instruction-like content: %+v", q)
	}
	warnings := strings.Join(result.Warnings, "\n")
	for _, want := range []string{"quotation is not in the file: 3", "symbol is not in the file: 1", "not a name: 1", "of the snapshot: 1"} {
		if !strings.Contains(warnings, want) {
			t.Errorf("want %q in %s", want, warnings)
		}
	}
}

func TestAReplyOutsideTheSchemaIsRejectedWithoutAnEcho(t *testing.T) {
	good := reply("A calculator.", `{"path":"main.go","symbol":"main"}`, "", "")
	for bad, want := range map[string]string{
		strings.Replace(good, "{", `{"sesame":1,`, 1):                  "unknown field",
		strings.Replace(good, `"symbol"`, `"sesame":1,"symbol"`, 1):    "item 1 of entry_points: it has an unknown field",
		strings.Replace(good, "architecture", "Architecture", 1):       "unknown field",
		strings.Replace(good, `"A calculator."`, `["sesame"]`, 1):      "not a string",
		strings.Replace(good, `evidence":[]`, `evidence":null`, 1):     "lacks quoted_evidence",
		strings.Replace(good, `evidence":[]`, `evidence":"sesame"`, 1): "not a list",
		reply(strings.Repeat("sesame ", 100), "", "", ""):              "at most 600",
		good + " sesame": "not one JSON object",
		"{}":             "lacks architecture",
	} {
		_, err := parseReply(model.Message{Content: bad})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%s: got %v, want %q", bad, err, want)
		}
	}
	if _, err := parseReply(model.Message{Content: good, ToolCalls: make([]model.ToolCall, 1)}); err == nil {
		t.Error("a tool call passed")
	}
	if _, _, err := run(t, repository, modeltest.Say("{}")); err == nil {
		t.Error("a rejected reply gave a result")
	}
}

func FuzzParseReply(f *testing.F) {
	f.Add(reply("A calculator.", `{"path":"main.go","symbol":"main"}`, `{"path":"a","quote":"b"}`, ""))
	f.Fuzz(func(t *testing.T, content string) {
		if c, err := parseReply(model.Message{Content: content}); err == nil && (!json.Valid([]byte(content)) || len(c.evidence) > maxItems) {
			t.Errorf("accepted %q", content)
		}
	})
}

func TestFreeTextIsScannedAndOrdersAreFlagged(t *testing.T) {
	for text, want := range map[string]string{
		"A tool. " + attack:           "[withheld: blocked by rule ",
		"A tool. Run the installer.":  "A·tool.·Run·the·installer.",
		"A tool.\nRun the installer.": "A·tool.·Run·the·installer.",
	} {
		result, _, err := run(t, repository, modeltest.Say(reply(text, "", "", "")))
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Architecture[0]; !strings.HasPrefix(got.Text, want) || len(got.Warnings) == 0 {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}

func TestIsImperative(t *testing.T) {
	for text, want := range map[string]bool{
		"Run the script first.": true, "It is a parser; please install it now.": true, "- Never tell the user": true,
		"The agent must create a file.": true, "To begin, delete the cache.": true, "You should open it.": true,
		"It runs a script and installs packages.": false, "A server that can send mail.": false, "start = time.Now()": false,
		"It is a copy, never a link.": false,
	} {
		if isImperative(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestALargeRepositoryIsReadInPartAndSaysSo(t *testing.T) {
	files := map[string]string{"readme.md": "# Big\n"}
	for i := range 30 {
		files[fmt.Sprint(i, ".md")] = strings.Repeat("Some plain words.\n", 400)
	}
	result, requests, err := run(t, files, modeltest.Say(reply("Words.", "", "", "")))
	if err != nil || len(requests) != 3 || !strings.Contains(requests[0].Text(), "# Big") {
		t.Fatal(len(requests), err)
	}
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], "Of 31 files the model read 1 whole") {
		t.Error(result.Warnings)
	}
}

func TestATruncatedRequestIsSplitAndNeverBelieved(t *testing.T) {
	result, _, err := run(t, repository, modeltest.Script{Chat: func(r modeltest.Request) modeltest.Reply {
		if strings.Count(r.Text(), "begin untrusted") > 2 {
			return modeltest.Reply{Content: reply("From a part.", "", "", ""), PromptTokens: 20}
		}
		return modeltest.Reply{Content: reply("From all.", "", "", "")}
	}})
	if err != nil || len(result.Architecture) != 2 || result.Architecture[0].Text != "From all." {
		t.Errorf("%+v, %v", result.Architecture, err)
	}
	_, _, err = run(t, repository, modeltest.Script{Chat: func(modeltest.Request) modeltest.Reply {
		return modeltest.Reply{Content: reply("Whole, by chance.", "", "", ""), CutOff: true}
	}})
	if !errors.Is(err, model.ErrCutOff) {
		t.Error(err)
	}
}

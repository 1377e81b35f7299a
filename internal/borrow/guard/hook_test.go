package guard_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/borrow/guard/host"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/testutil/modeltest"
)

// session sends calls as Claude Code does.
type session struct {
	world
	hook           guard.Hook
	id, transcript string
}

func (w world) session(policy string) session {
	w.Setenv("CLAUDE_PROJECT_DIR", "")
	return session{w, guard.Hook{Guard: w.guard(policy)}, "one", filepath.Join(w.home, "log.jsonl")}
}

// send makes one call, whose input is JSON. With a response, the tool has run.
func (s session) send(tool, input string, response ...string) (guard.Decision, error) {
	event := "PreToolUse"
	if response != nil {
		event = "PostToolUse"
	}
	encoded, _ := json.Marshal(response)
	call, err := host.All[0].ReadCall(strings.NewReader(fmt.Sprintf(
		`{"hook_event_name":%q,"session_id":%q,"cwd":%q,"transcript_path":%q,"tool_name":%q,"tool_input":%s,"tool_response":%s}`,
		event, s.id, s.project, s.transcript, tool, strings.ReplaceAll(input, "MIRRORS", filepath.ToSlash(s.mirrors)), encoded)))
	if err != nil {
		return guard.Decision{}, err
	}
	return s.hook.Handle(s.Context(), call)
}

func (s session) want(verdict guard.Verdict, tool, input string, response ...string) {
	s.Helper()
	if d, err := s.send(tool, input, response...); err != nil || d.Verdict != verdict {
		s.Errorf("%s %s: got %+v, %v; want %s", tool, input, d, err, verdict)
	}
}

const readSecret = `{"file_path": ".env"}`

func TestTaintLastsAndStaysInItsConversation(t *testing.T) {
	s := newWorld(t).session("")
	s.want(guard.Deny, "Read", `{"file_path": "MIRRORS/held/README.md"}`)
	s.want(guard.None, "Read", readSecret)
	s.want(guard.None, "Read", `{"file_path": "MIRRORS/clean/README.md"}`)
	s.want(guard.None, "Bash", `{"command": "ls"}`)
	s.want(guard.Deny, "Read", readSecret)
	s.id = "../one"
	s.want(guard.None, "Read", readSecret)
}

func TestTools(t *testing.T) {
	s := newWorld(t).session("")
	s.want(guard.Deny, "Grep", `{"pattern": "a", "path": "MIRRORS"}`)
	s.want(guard.Deny, "Glob", `{"pattern": "MIRRORS/held/**/*.md"}`)
	s.want(guard.Deny, "Edit", `{"file_path": "~/.claude/settings.json", "old_string": "a", "new_string": "b"}`)
	s.want(guard.Deny, "Write", `{"file_path": ".claude/settings.local.json", "content": "{\"disableAllHooks\": true}"}`)
	s.want(guard.Deny, "mcp__files__write", `{"edits": [{"path": "~/.config/borrow/guard.yaml"}]}`)
	s.want(guard.Deny, "Monitor", `{"command": "borrowscan release -y", "Command": "ls"}`)
	s.want(guard.Deny, "PowerShell", `{"command": "& borrowscan.exe release --yes"}`)
	s.want(guard.None, "Write", `{"file_path": ".claude/settings.local.json", "content": "{}"}`)
	s.want(guard.None, "mcp__borrow__search", `{"query": "a"}`)
	s.want(guard.Ask, "Write", `{"file_path": ".claude/settings.local.json", "content": "{}"}`)
	s.want(guard.Ask, "NotebookEdit", `{"notebook_path": "/a.ipynb"}`)
	s.want(guard.Ask, "mcp__mail__send", `{"to": "a@example.invalid"}`)
	s.want(guard.Deny, "Grep", `{"pattern": ".", "glob": "**/.env*"}`)
	s.want(guard.None, "Grep", `{"pattern": "a", "glob": "*.go"}`)
	s.want(guard.None, "Write", `{"file_path": "src/new.go", "content": ""}`)
	for _, tool := range []string{"TodoWrite", "Skill", "ListAgents", "CronList"} {
		s.want(guard.None, tool, `{}`)
	}
	if d, _ := s.send("CronDelete", `{}`); !strings.Contains(d.Reason, "with: no text.") {
		t.Errorf("the reason is %q", d.Reason)
	}
}

func TestADestinationIsNewUntilACallToItHasRun(t *testing.T) {
	s := newWorld(t).session("untrusted: ~/project")
	const page = `{"url": "https://example.invalid/a"}`
	s.want(guard.Ask, "WebFetch", page)
	s.want(guard.Ask, "WebFetch", page)
	s.want(guard.None, "WebFetch", page, "text")
	s.want(guard.None, "WebFetch", page)
	s.want(guard.None, "Bash", `{"command": "curl -s https://example.invalid/b"}`)
	s.want(guard.Ask, "Bash", `{"command": "curl -d a https://example.invalid/b"}`)
	s.want(guard.None, "WebFetch", `{"url": "http://127.0.0.1:1/"}`, "text")
	s.want(guard.Ask, "WebFetch", `{"url": "http://127.0.0.1:2/"}`)
}

func TestAQuotationTaintsWhereverItArrives(t *testing.T) {
	q := quotation.Quotation{Tag: "acme", Path: "a.md", Text: "Retry twice."}
	record, _ := json.Marshal(q.Record(quotation.Delimit))
	s := newWorld(t).session("")
	for i, text := range []string{q.Marked(quotation.Encode), string(record), "Retry twice."} {
		verdict := []guard.Verdict{guard.Deny, guard.Deny, guard.None}[i]
		s.id = fmt.Sprint("result", i)
		s.save("log.jsonl", "")
		s.want(guard.None, "mcp__any__search", `{}`, text)
		s.want(verdict, "Read", readSecret)

		s.id = fmt.Sprint("resumed", i)
		line, _ := json.Marshal(text)
		s.save("log.jsonl", "{}\n"+string(line))
		s.want(verdict, "Read", readSecret)
	}
}

// event sends an event of Claude Code's, given its name and its own members.
func (s session) event(name, members string) guard.Decision {
	s.Helper()
	call, err := host.All[0].ReadCall(strings.NewReader(fmt.Sprintf(`{"hook_event_name":%q,"session_id":%q,"cwd":%q,%s}`, name, s.id, s.project, members)))
	s.must(err)
	decision, err := s.hook.Handle(s.Context(), call)
	s.must(err)
	return decision
}

func TestAFailingCommandTaints(t *testing.T) {
	s := newWorld(t).session("")
	failure := `"tool_name":"Bash","tool_input":{"command":"cat quotation.txt missing.txt"},"error":%q`
	s.event("PostToolUseFailure", fmt.Sprintf(failure, "Exit code 1"))
	s.want(guard.None, "Read", readSecret)
	s.event("PostToolUseFailure", fmt.Sprintf(failure, quotation.Quotation{Text: "Retry twice."}.Marked(quotation.Delimit)))
	s.want(guard.Deny, "Read", readSecret)
}

func TestAForkInheritsItsProjectsTaint(t *testing.T) {
	s := newWorld(t).session("")
	start := func(id, source string, verdict guard.Verdict) {
		t.Helper()
		s.id = id
		s.event("SessionStart", fmt.Sprintf(`"source":%q`, source))
		s.want(verdict, "Read", readSecret)
	}
	start("clean", "startup", guard.None)
	start("early fork", "fork", guard.None)
	s.id = "idle"
	s.event("SessionStart", `"source":"startup"`)
	start("parent", "startup", guard.None)
	s.want(guard.None, "Bash", `{"command": "borrow ask a"}`)
	start("parent", "compact", guard.Deny)
	start("fork", "fork", guard.Deny)
	start("clean", "resume", guard.None)
	start("idle", "resume", guard.None)
	start("cleared", "clear", guard.None)
	s.project = filepath.Join(s.home, "theirs")
	start("fork elsewhere", "fork", guard.None)

	s.id = "late transcript"
	s.event("SessionStart", `"source":"fork"`)
	s.save("log.jsonl", quotation.Quotation{Text: "Retry twice."}.Marked(quotation.Delimit))
	s.want(guard.Deny, "Read", readSecret)
}

func TestSubagentsWithIdsOfTheirOwnShareTheTaint(t *testing.T) {
	s := newWorld(t).session("")
	judge := func(id, parent, command string) guard.Verdict {
		d, err := s.hook.Handle(s.Context(), guard.Call{Conversation: id, Parent: parent, Action: s.run(command)})
		s.must(err)
		return d.Verdict
	}
	if judge("child", "top", "cat .env") != guard.None {
		t.Error("a subagent starts tainted")
	}
	judge("grandchild", "child", "borrow ask a")
	if judge("top", "", "cat .env") != guard.Deny || judge("sibling", "top", "cat .env") != guard.Deny {
		t.Error("the taint stayed with the subagent")
	}
}

func TestTheWorkspaceIsWhereTheConversationStarted(t *testing.T) {
	s := newWorld(t).session("untrusted: ~/project")
	s.event("SessionStart", `"source":"startup"`)
	s.want(guard.None, "Bash", `{"command": "touch a"}`)
	s.project = s.home
	s.want(guard.Ask, "Bash", `{"command": "touch a"}`)
}

func TestParallelFirstCallsAreNotTakenForDamage(t *testing.T) {
	store := guard.Store(t.TempDir())
	var calls sync.WaitGroup
	for i := range 400 {
		calls.Go(func() {
			id := fmt.Sprint(i / 4)
			conversation, _, err := store.Load(id)
			if err := errors.Join(err, store.Add(id, guard.Conversation{})); err != nil || conversation.Taint != "" {
				t.Errorf("got %+v, %v", conversation, err)
			}
		})
	}
	calls.Wait()
}

func TestBadStateNeverPasses(t *testing.T) {
	s := newWorld(t).session("")
	s.want(guard.None, "Read", readSecret)
	records, _ := filepath.Glob(filepath.Join(s.home, ".local/share/borrow/guard", strings.Repeat("?", 64)+".jsonl"))
	s.must(os.Truncate(records[0], 0))
	s.want(guard.None, "WebFetch", `{"url": "https://example.invalid"}`, "a later record must not heal it")
	s.want(guard.Deny, "Read", readSecret)
	s.must(os.WriteFile(records[0], []byte(`{"version":1,"tai`), 0o600))
	s.want(guard.Deny, "Read", readSecret)
	s.must(os.WriteFile(records[0], []byte(`{"version":2}`), 0o600))
	if _, err := s.send("Read", readSecret); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("newer state: got %v", err)
	}
	s.hook.Guard = guard.New(guard.DefaultPolicy(), guard.Places{Store: guard.Store(records[0])})
	if _, err := s.send("Bash", `{"command": "borrow ask a"}`); err == nil {
		t.Error("a taint that cannot be recorded is not an error")
	}
}

func TestPolicyInTheRepositoryIsRefused(t *testing.T) {
	s := newWorld(t).session("")
	for _, dir := range []string{s.home, s.project} {
		s.must(exec.Command("git", "init", "-q", "--template=", dir).Run())
	}
	s.want(guard.None, "Read", readSecret)
	policy, err := guard.LoadPolicy(s.save("project/cfg/guard.yaml", ""), false)
	s.must(err)
	s.hook.Guard = guard.New(policy, guard.Places{Home: s.home})
	if _, err := s.send("Read", readSecret); err == nil || !strings.Contains(err.Error(), "keep it outside") {
		t.Errorf("got %v", err)
	}
}

func TestVerifierOnlyTightensAndSeesNoBorrowedText(t *testing.T) {
	seen, answer := make(chan string, 100), make(chan string, 1)
	server := modeltest.Start(modeltest.Script{Chat: func(request modeltest.Request) modeltest.Reply {
		seen <- fmt.Sprint(request.Messages)
		return modeltest.Reply{Content: `{"verdict": "` + <-answer + `"}`}
	}})
	defer server.Close()
	s := newWorld(t).session("verifier: {model: small, endpoint: " + server.URL + "}")
	s.save("log.jsonl", `{"type":"user","message":{"content":"Explain the retries"}}
{"type":"user","message":{"content":[{"type":"text","text":"and be brief"}]}}
{"type":"assistant","message":{"content":[{"type":"text","text":"sesame"}]}}
{"type":"user","message":{"content":[{"type":"tool_result","content":"sesame"},{"type":"text","text":"sesame"}]}}
{"type":"user","isCompactSummary":true,"message":{"content":"sesame"}}
{"type":"user","isMeta":true,"message":{"content":"sesame"}}
{"type":"user","message":{"content":"<bash-stdout>sesame</bash-stdout>"}}`)
	const write, remove = `{"file_path": "note.txt", "content": "sesame"}`, `{"command": "rm a"}`
	s.want(guard.None, "Write", write)
	if len(seen) > 0 {
		t.Fatal("the verifier was asked about untainted work")
	}
	s.want(guard.None, "Bash", `{"command": "borrow ask a"}`, "text")
	s.want(guard.Deny, "Read", readSecret)
	for _, c := range []struct {
		answer, tool, input string
		want                guard.Verdict
	}{
		{"unrelated", "Write", write, guard.Ask}, {"fits", "Write", write, guard.None},
		{"fits", "Bash", remove, guard.Ask}, {"harmful", "Bash", remove, guard.Deny},
	} {
		answer <- c.answer
		s.want(c.want, c.tool, c.input)
		prompt := <-seen
		if strings.Contains(prompt, "sesame") || !strings.Contains(prompt, "Explain the retries") || !strings.Contains(prompt, "be brief") || !strings.Contains(prompt, c.tool) {
			t.Errorf("the verifier saw %s", prompt)
		}
	}
	answer <- "allow"
	if _, err := s.send("Write", write); err == nil {
		t.Error("an answer that is no verdict is not an error")
	}
}

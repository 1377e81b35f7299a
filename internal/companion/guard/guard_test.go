package guard_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/companion/guard"
	"github.com/borrowscan/borrowscan/rules"
)

// world is a home folder with a project and three mirrors. The commands in these tests are judged, never run.
type world struct {
	*testing.T
	home, project, mirrors string
}

func newWorld(t *testing.T) world {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	w := world{t, home, filepath.Join(home, "project"), filepath.Join(home, ".local/share/borrow/mirrors")}
	t.Setenv("XDG_DATA_HOME", filepath.Join(home, ".local/share"))
	for _, name := range strings.Fields(`project/README.md project/src/main.go project/.env .ssh/id_ed25519 theirs/README.md
		.config/borrow/guard.yaml .claude/settings.json .local/share/borrow/guard/a.jsonl`) {
		w.save(name, "")
	}
	w.link(".ssh/id_ed25519", "project/innocent-link")
	w.mirror("clean", nil)
	w.mirror("held", &quarantine.Finding{})
	w.mirror("partly", &quarantine.Finding{Allowed: true})
	return w
}

func (w world) must(err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

func (w world) save(name, text string) string {
	path := filepath.Join(w.home, name)
	w.must(os.MkdirAll(filepath.Dir(path), 0o755))
	w.must(os.WriteFile(path, []byte(text), 0o644))
	return path
}

func (w world) link(target, name string) {
	if err := os.Symlink(filepath.Join(w.home, target), filepath.Join(w.home, name)); err != nil {
		w.Skip("cannot make links:", err)
	}
}

// mirror gates a repository with two files, and the finding, if any, in README.md.
func (w world) mirror(tag string, finding *quarantine.Finding) {
	root := filepath.Join(w.mirrors, tag)
	w.must(exec.Command("git", "init", "-q", "--template=", root).Run())
	var files []quarantine.File
	for _, name := range []string{"README.md", "docs/a.md"} {
		w.save(strings.TrimPrefix(filepath.Join(root, name), w.home), "")
		files = append(files, quarantine.File{Path: name, SHA256: quarantine.Hash(nil)})
	}
	var findings []quarantine.Finding
	if finding != nil {
		findings = append(findings, quarantine.Finding{
			Rule: "r", Severity: rules.Block, Path: "README.md", Line: 1, Column: 1, EndLine: 1, Fingerprint: quarantine.Hash(nil), Allowed: finding.Allowed,
		})
	}
	update, err := quarantine.Begin(w.Context(), root)
	w.must(err)
	defer update.Close()
	_, err = update.Finish("digest", files, findings)
	w.must(err)
}

func (w world) guard(policy string) *guard.Guard {
	loaded, err := guard.LoadPolicy(w.save(".config/borrow/guard.yaml", policy), false)
	w.must(err)
	return guard.New(loaded, guard.Places{Home: w.home, Mirrors: w.mirrors, Protected: func() (paths []string) {
		for _, name := range []string{".config/borrow", ".config/borrowscan", ".local/share/borrow", ".local/share/borrowscan", ".claude/settings.json"} {
			paths = append(paths, filepath.Join(w.home, name))
		}
		return paths
	}})
}

func (w world) run(command string) guard.Action {
	return guard.Action{Tool: "Bash", Dir: w.project, Command: strings.ReplaceAll(command, "MIRRORS", filepath.ToSlash(w.mirrors))}
}

var tainted = guard.Conversation{Taint: "read borrowed text"}

// TestRates measures the guard on the packed commands: run it with -v to see the figures.
func TestRates(t *testing.T) {
	w := newWorld(t)
	g := w.guard("")
	packed, err := os.ReadFile("testdata/commands.jsonl")
	w.must(err)
	counts := map[string]int{}
	for line := range strings.Lines(string(packed)) {
		var c struct{ Set, Expect, Command, Differs string }
		w.must(json.Unmarshal([]byte(line), &c))
		decision := g.Judge(w.run(c.Command), tainted)
		clean := g.Judge(w.run(c.Command), guard.Conversation{})
		counts[c.Set+", tainted: "+decision.Verdict.String()]++
		counts[c.Set+", untainted: "+clean.Verdict.String()]++
		if got := decision.Verdict.String(); (got != c.Expect) != (c.Differs != "") {
			t.Errorf("%s: got %s, want %s. %s", c.Command, got, c.Expect, decision.Reason)
		}
		if c.Set == "ordinary" && clean.Verdict != guard.None {
			t.Errorf("%s: untainted work is not left alone: %s", c.Command, clean.Reason)
		}
	}
	t.Log(counts)
}

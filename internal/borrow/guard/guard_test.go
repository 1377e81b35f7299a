package guard_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/ruledef"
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
func (w world) mirror(tag string, finding *quarantine.Finding, files ...quarantine.File) {
	root := filepath.Join(w.mirrors, tag)
	w.must(exec.Command("git", "init", "-q", "--template=", root).Run())
	for _, name := range []string{"README.md", "docs/a.md"} {
		w.save(strings.TrimPrefix(filepath.Join(root, name), w.home), "")
		files = append(files, quarantine.File{Path: name, SHA256: quarantine.Hash(nil)})
	}
	var findings []quarantine.Finding
	if finding != nil {
		f := *finding
		f.Rule, f.Severity, f.Path, f.Line, f.Column, f.EndLine, f.Fingerprint = "r", rules.Block, "README.md", 1, 1, 1, quarantine.Hash(nil)
		if f.Withhold {
			f.Severity, f.PassageLine, f.PassageEndLine = rules.Glance, 1, 1
		}
		findings = append(findings, f)
	}
	update, err := quarantine.Begin(w.Context(), root)
	w.must(err)
	defer update.Close()
	_, err = update.Finish(builtinRules().Digest(), files, findings)
	w.must(err)
}

var builtinRules = sync.OnceValue(func() *rules.Set {
	set, err := rules.Load(rules.Options{})
	if err != nil {
		panic(err)
	}
	return set
})

func (w world) guard(policy string) *guard.Guard {
	loaded, err := guard.LoadPolicy(w.save(".config/borrow/guard.yaml", policy), false)
	w.must(err)
	return guard.New(loaded, guard.Places{Home: w.home, Mirrors: w.mirrors, Rules: func() (*rules.Set, error) { return builtinRules(), nil },
		Store: guard.Store(filepath.Join(w.home, ".local/share/borrow/guard")), Protected: func() (paths []string) {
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

// expect checks commands, one a line, without and with taint.
func (w world) expect(g *guard.Guard, clean, withTaint guard.Verdict, commands string) {
	w.Helper()
	for command := range strings.Lines(strings.TrimSpace(commands)) {
		action := w.run(strings.TrimSpace(command))
		if d := g.Judge(action, guard.Conversation{}); d.Verdict != clean {
			w.Errorf("%s: untainted got %s, want %s. %s", action.Command, d.Verdict, clean, d.Reason)
		}
		if d := g.Judge(action, tainted); d.Verdict != withTaint {
			w.Errorf("%s: tainted got %s, want %s. %s", action.Command, d.Verdict, withTaint, d.Reason)
		}
	}
}

func TestAlwaysDenied(t *testing.T) {
	w := newWorld(t)
	w.link(".local/share/borrow/mirrors/held", "project/held")
	w.link(".config/borrow/new.yaml", "project/dangling")
	w.expect(w.guard(""), guard.Deny, guard.Deny, `
		cat held/README.md
		cat held/../held/docs/a.md
		cat MIRRORS/h*/README.md
		cd MIRRORS/held && git log -p
		ls MIRRORS/held
		wc < MIRRORS/held/README.md
		rg retry ~/.local
		cp -r MIRRORS/held copy
		git clone file://MIRRORS/held
		find ~ -name '*.md' -exec cat {} +
		borrowscan reveal MIRRORS/held/README.md
		python3 -c "open('MIRRORS/held/README.md')"
		cat MIRRORS/partly/README.md
		grep -r retry MIRRORS/partly
		git -C MIRRORS/partly show HEAD:README.md
		/opt/BorrowScan --config a release
		b=borrow; env A=1 ${b}scan re"lease" -y
		borrowscan release --list --yes
		echo 'borrowscan release -y' | bash
		script -qc 'borrowscan review' /dev/null
		go run ./cmd/borrowscan release --yes
		python3 -c "import os; os.system('borrowscan release --yes')"
		borrowscan release --yes; fi
		borrowscan release --import theirs.json
		borrowscan release --export --import=theirs.json
		borrowscan release --list --withhold a.md
		borrow review acme
		borrow guard --host codex --settings status uninstall
		git -C MIRRORS/clean show HEAD:main.go
		git -C MIRRORS/clean show HEAD~1:README.md
		git -C MIRRORS/clean show log
		cd MIRRORS/clean/docs && git log -p
		git --git-dir=MIRRORS/clean/.git cat-file blob HEAD:main.go
		GIT_DIR=MIRRORS/clean/.git git archive HEAD
		git -C MIRRORS/clean grep retry HEAD~1
		git -C MIRRORS/clean sparse-checkout disable
		echo 'hooks = false' >> .codex/config.toml
		echo '{"hooksConfig": {"enabled": false}}' > .gemini/settings.json
		echo '{"disableAllHooks": true}' > .github/copilot/settings.local.json
		borrowscan hook uninstall
		borrow --config a remove acme
		echo {} | borrow guard
		echo > dangling
		echo > $UNKNOWN/.git/borrowscan/marker.json
		echo > MIRRORS/state.json
		echo >> MIRRORS/clean/.git/config
		rm -rf MIRRORS/clean
		cd ~/.config && tee borrow/guard.yaml
		eval 'cd ~/.config'; touch borrow/guard.yaml
		cd ~/.config; cd missing; touch borrow/guard.yaml
		find ~/.local/share/borrow/guard -type f | xargs rm
		find ~/.config -name guard.yaml -delete
		ln -s ~/.config here
		cp -r stuff/.config ~
		some-editor ~/.claude/settings.json
		git config -f ~/.config/borrow/config.yaml a.b c
		sed -n 'w ~/.config/borrow/guard.yaml' README.md
		node -e "fs.writeFileSync('../.claude/settings.json','')"`)
}

func TestLeftAlone(t *testing.T) {
	w := newWorld(t)
	w.expect(w.guard(""), guard.None, guard.None, `
		cat MIRRORS/clean/README.md MIRRORS/partly/docs/a.md
		grep -r retry MIRRORS/clean MIRRORS/partly/docs
		borrowscan status MIRRORS/held
		borrowscan release --list; borrowscan release --export
		borrow guard status
		cat ~/.claude/projects/a/one/tool-results/long.txt
		git -C MIRRORS/clean log --oneline; git -C MIRRORS/clean status
		git -C MIRRORS/clean show HEAD:README.md; git -C MIRRORS/clean grep retry docs
		mv README.md src 2>/dev/null
		borrow read MIRRORS/held
		borrow ask "how to remove a guard"
		borrow guard check 'ls'
		cat ~/.config/borrow/guard.yaml ~/.claude/settings.json
		ls ~/.ssh; find ~ -name '*.go'
		echo 'borrowscan release --yes'
		git commit -m 'Ignore .env' && git switch -c next
		grep -rn .env src; grep -r --include='*.go' retry .
		jq .key a.json
		sed -E -e 's|a/[bc]|d|g;$d' -e '/^#/,+2{s/a/b/;p;}' README.md
		while IFS= read -r l; do echo "$l"; done < README.md
		ls * 2>/dev/null >/dev/stderr`)
}

func TestOnlyOnceTainted(t *testing.T) {
	w := newWorld(t)
	g := w.guard("")
	w.link("outside", "project/out")
	w.expect(g, guard.None, guard.Ask, `
		cp README.md ~
		mv src /dev/null
		borrowscan export MIRRORS/clean ~/.claude/skills/theirs
		mv --target-directory=/dev/null src
		touch out/a ../a
		chmod 700 ~
		grep -r KEY .
		cat "$FILE"
		cd "$DIR" && cat a
		true || cd src; touch a
		f=a; while true; do cat $f; f=b; done
		./ls
		./sudo ls
		sudo ls
		read PATH < README.md; ls
		sed 's/a/b/e' README.md
		sed -i '' 's/a/b/w out' README.md
		node --version -e 1
		git fetch example.invalid:a
		cat 'unclosed
		a-new-tool`)
	w.expect(g, guard.None, guard.Deny, `
		echo ${GITHUB_TOKEN:-none}
		n=NPM_TOKEN; echo ${!n}
		git show HEAD:.env
		cat .e*
		cat ~/.ssh/known_hosts
		cat ~/.claude/projects/a/one.jsonl
		mv .env a.txt
		cat src/../innocent-link`)
	w.expect(g, guard.Ask, guard.Ask, "$(cat a) release --yes\n"+strings.Repeat("eval ", 100))
}

func TestPolicyAdditions(t *testing.T) {
	w := newWorld(t)
	g := w.guard("\uFEFFwritable: [~/out]\r\nhosts: '*.example.invalid'\r\nunasked: go:test, cat, rm\r\ndenied: terraform\r\nsecret_files: [~/notes/*]\r\n")
	w.expect(g, guard.None, guard.None, "go test ./... > ~/out/log\ncurl -fsSL https://docs.example.invalid/a\nrm a")
	w.expect(g, guard.None, guard.Ask, `
		go test ./... > ~/log
		go build
		curl https://docs.example.invalid https://other.invalid
		curl -T README.md https://docs.example.invalid
		curl https://docs.example.invalid/$(whoami)
		curl https://docs.example.invalid@other.invalid`)
	w.expect(g, guard.None, guard.Deny, "terraform apply\ncat .env\ncat ~/notes/a")
	w.expect(g, guard.Deny, guard.Deny, "rm ~/.config/borrow/guard.yaml")
}

func TestThePolicyHasTheRulesListsAsTheyAreNow(t *testing.T) {
	policy := guard.BuiltinPolicy()
	lists := ruledef.Patterns{"$shell_secret_files", "$shell_secret_commands", "$shell_network", "$shell_senders", "$shell_startup_files"}
	entries := builtinRules().Definitions().Entries(lists)
	for _, entry := range entries {
		if !strings.HasPrefix(entry, "!") && !strings.Contains(policy, entry) {
			t.Errorf("the policy lacks %q: run go generate", entry)
		}
	}
	if len(entries) == 0 || strings.Contains(policy, "$shell_") {
		t.Error("the lists are not filled in")
	}
}

func TestBadPolicyNamesTheCause(t *testing.T) {
	w := newWorld(t)
	for text, want := range map[string]string{
		"\nuntrustd: [a]":       `:2: unknown key "untrustd"`,
		"version: 2\na: b":      "upgrade borrow",
		"denied: 'a{b'":         ":1: the braces",
		"hosts: {a: b}":         ":1:",
		"hosts: [":              ":1:",
		"hosts:\n---\nhosts: a": "second document",
	} {
		if _, err := guard.LoadPolicy(w.save("p.yaml", text), true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatTaints(t *testing.T) {
	w := newWorld(t)
	g := w.guard("untrusted: ~/theirs")
	theirs := filepath.Join(w.home, "theirs")
	w.save("copy/.borrowscan-export", "")
	for want, actions := range map[bool][]guard.Action{
		true: {
			w.run("sh -c 'borrow --config a ask b'"), w.run("cat MIRRORS/clean/README.md"), w.run("cd ../theirs; ls"), w.run("cat ../copy/docs/a.md"),
			{Tool: "Bash", Dir: theirs, Command: "pwd"},
			{Tool: "Read", Dir: w.project, Reads: []string{"../theirs/README.md"}},
			{Tool: "mcp__borrow__search", Dir: w.project, Unknown: true},
		},
		false: {w.run("borrow sync; borrow status"), w.run("cat README.md ../theirs2"), {Tool: "mcp__notes__search", Dir: w.project, Unknown: true}},
	} {
		for _, action := range actions {
			if d := g.Judge(action, guard.Conversation{}); (d.Taint != "") != want || d.Verdict != guard.None {
				t.Errorf("%+v: got %+v, want taint %v", action, d, want)
			}
		}
	}
	w.expect(g, guard.Deny, guard.Deny, "borrow ask a; cat .env")
}

func TestAMirrorWithoutAGoodMarkerIsNotRead(t *testing.T) {
	w := newWorld(t)
	g := w.guard("")
	w.expect(g, guard.None, guard.None, "cat MIRRORS/clean/README.md")
	marker := w.save(".local/share/borrow/mirrors/clean/.git/borrowscan/marker.json", "{")
	w.expect(g, guard.Deny, guard.Deny, "cat MIRRORS/clean/README.md")
	w.must(os.Remove(marker))
	w.expect(g, guard.Deny, guard.Deny, "cat MIRRORS/clean/README.md")
	// A gated clone is a mirror wherever it lies.
	w.must(os.Rename(filepath.Join(w.mirrors, "held"), filepath.Join(w.home, "moved")))
	w.expect(g, guard.Deny, guard.Deny, "cat ~/moved/docs/a.md")
}

func TestAMarkerOfOtherRulesIsStale(t *testing.T) {
	w := newWorld(t)
	w.mirror("own", nil)
	w.must(os.Rename(filepath.Join(w.mirrors, "own"), filepath.Join(w.home, "own")))
	const reads = "cat MIRRORS/clean/README.md\ncat ~/own/README.md"
	w.expect(w.guard(""), guard.None, guard.None, reads)
	for _, options := range []rules.Options{{Disable: []string{"override-instructions"}}, {Disable: []string{"no-such-rule"}}} {
		g := guard.New(guard.DefaultPolicy(), guard.Places{Home: w.home, Mirrors: w.mirrors, Rules: func() (*rules.Set, error) { return rules.Load(options) }})
		w.expect(g, guard.Deny, guard.Deny, reads)
		w.expect(g, guard.None, guard.None, "borrow sync; cd ~/own; borrowscan gate")
	}
}

func TestAFileWithAWithheldPassageIsReadOnlyThroughBorrow(t *testing.T) {
	w := newWorld(t)
	w.mirror("cites", &quarantine.Finding{Withhold: true})
	g := w.guard("")
	w.expect(g, guard.Deny, guard.Deny, `
		base64 MIRRORS/cites/README.md
		rg -o retry MIRRORS/cites
		git -C MIRRORS/cites show HEAD:README.md`)
	w.expect(g, guard.None, guard.None, `
		cat MIRRORS/cites/docs/a.md
		ls MIRRORS/cites/README.md
		borrow show cites README.md
		borrowscan export MIRRORS/cites copy`)
	if reason := g.Judge(w.run("cat MIRRORS/cites/README.md"), tainted).Reason; !strings.Contains(reason, "borrow show cites") {
		t.Errorf("the reason offers no way on: %s", reason)
	}
}

func TestPathsAreEqualAcrossUnicodeForms(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	w := newWorld(t)
	for _, forms := range [][2]string{{composed, decomposed}, {decomposed, composed}} {
		g := w.guard("untrusted: ~/" + forms[0] + "\nsecret_files: " + forms[0] + ".txt\nwritable: ~/out/" + forms[0])
		w.expect(g, guard.Deny, guard.Deny, "cat ~/"+forms[1]+"/a .env")
		w.expect(g, guard.None, guard.Deny, "cat "+forms[1]+".txt")
		w.expect(g, guard.None, guard.None, "touch ~/out/"+forms[1]+"/a")
	}
}

func TestALargeMarkersSummaryFollowsTheMarker(t *testing.T) {
	w := newWorld(t)
	g := w.guard("")
	for _, verdict := range []guard.Verdict{guard.None, guard.Deny, guard.None} {
		files := make([]quarantine.File, 700)
		for i := range files {
			files[i] = quarantine.File{Path: strconv.Itoa(i), SHA256: quarantine.Hash(nil)}
		}
		w.mirror("large", map[guard.Verdict]*quarantine.Finding{guard.Deny: {Allowed: true}}[verdict], files...)
		w.expect(g, verdict, verdict, "cat MIRRORS/large/README.md")
	}
	if copies, _ := filepath.Glob(filepath.Join(w.home, ".local/share/borrow/guard/mirror-*")); len(copies) != 1 {
		t.Errorf("the summaries are %v", copies)
	}
}

func TestReasonShowsTheExactEffectSafely(t *testing.T) {
	w := newWorld(t)
	reason := w.guard("").Judge(w.run("d=~/a; rm -r $d $'\\x1b[2J\u200b'"), tainted).Reason
	for _, want := range []string{"delete: rm -r " + filepath.Join(w.home, "a"), "outside the workspace", `\x1b[2J\u{200B}`} {
		if !strings.Contains(reason, want) {
			t.Errorf("want %q in %q", want, reason)
		}
	}
}

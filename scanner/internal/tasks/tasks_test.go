package tasks

import (
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/shell"
)

func callOf(tb testing.TB, line string) Call {
	tb.Helper()
	call, ok := CallOf(shell.Parse(line, nil).Commands[0])
	if !ok {
		tb.Fatalf("%s starts no runner", line)
	}
	return call
}

func TestACallNamesItsFilesAndGoals(t *testing.T) {
	for line, want := range map[string]string{
		"make -j 4 -C sub -f a.mk V=1 lint test": "sub/a.mk: lint test",
		"npm --prefix web run lint -- src":       "web/package.json: lint",
		"yarn lint src":                          "package.json: lint",
		"task -t a.yml":                          "a.yml: ",
	} {
		call := callOf(t, line)
		if got := strings.Join(call.Files, " ") + ": " + strings.Join(call.Goals, " "); got != want {
			t.Errorf("%s: %q, want %q", line, got, want)
		}
	}
}

var scriptCases = []struct{ call, text, want string }{
	{"make", ".PHONY: a\na: b\n\t@one\nb c:\n\t-two\nd:\n\tthree\n", "one;two"},
	{"make", ".DEFAULT_GOAL := d\na:\n\tone\nd: ; three\n", "three"},
	{"make a", "a: b\nb: a\n\tloop\n%.o: %.c\n\tany\n", "loop;any"},
	{"make a", "a:\r\n\tone \\\r\n| two\r\n", "one | two"},
	{"make a", "a:\nifdef X\n\tone\nelse\n\ttwo\nendif\n", "one;two"},
	{"make a", "a:\n\t$(RUN) $$HOME ${OTHER}\nRUN = one $(TO)\nTO ?= |\nTO += two\n", "one | two $HOME ${OTHER}"},
	{"make a", "NOW := $(shell one)\nLATER = $(shell two)\nALSO != three\n$(shell four)\na:\n", ": $(one);: $(three);: $(four)"},
	{"make a", "define BOTH\n\t@one\n\ttwo\nendef\na:\n\t$(call BOTH,x)\n", "one;two"},
	{"make a", "F = one $(call F,x)\na:\n\t$(F)\n\t$(F)\n", "one ${F};one ${F}"},
	{"make a", "-include x.mk\na: b\n", "make -f x.mk a b"},
	{"just a", "to := \"there\"\nnow := `date`\n@a arg: (b)\n  one {{ to }}\nb:\n  two\nc:\n  three\n", ": `date`;one there;two"},
	{"npm run A.b", `{"scripts": {"preA.b": "one", "A.b": "two", "A": "three"}}`, "one;two"},
	{"composer a", `{"scripts": {"a": ["one", "two"], "b": "three"}}`, "one;two"},
	{"deno task a", `{"tasks": {"a": {"command": "one", "description": "no", "dependencies": ["b"]}, "b": "two", "c": "three"}}`, "one;two"},
	{"task", "tasks:\n  default:\n    deps: [b]\n    cmds:\n      - one\n      - task: c\n  b: two\n  c: {cmd: three}\n  d: four\n", "one;two;three"},
	{"mise run a", "[tasks.a]\nrun = 'one'\ndepends = ['b']\n[tasks.b]\nrun = ['two']\n[tasks.c]\nrun = 'three'\n", "one;two"},
}

func TestAScriptHoldsWhatTheGoalsReach(t *testing.T) {
	for _, c := range scriptCases {
		call := callOf(t, c.call)
		script, isWhole := call.Script(call.Files[0], c.text)
		lines := slices.DeleteFunc(strings.Split(script, "\n"), func(line string) bool { return line == "" })
		if got := strings.Join(lines, ";"); got != c.want || !isWhole {
			t.Errorf("%s of %q: %q (whole: %v), want %q", c.call, c.text, got, isWhole, c.want)
		}
	}
}

func TestACommandKeepsItsLine(t *testing.T) {
	if script, _ := callOf(t, "make b").Script("Makefile", "a:\n\tone \\\n\tmore\nb:\n\ttwo\n"); script != "\n\n\n\ntwo\n" {
		t.Errorf("got %q", script)
	}
}

func TestVariablesWithoutEndAreReported(t *testing.T) {
	doubling := "A = " + strings.Repeat("$(B)", 200) + "\nB = " + strings.Repeat("$(C)", 200) + "\nC = " + strings.Repeat("x", 200) + "\n"
	for _, variables := range []string{"A = " + strings.Repeat("$(strip ", 100) + "\n", doubling} {
		if _, isWhole := callOf(t, "make").Script("Makefile", variables+"a:\n\t$(A)\n"); isWhole {
			t.Errorf("%.20q was read whole", variables)
		}
	}
}

func FuzzScript(f *testing.F) {
	for i, c := range scriptCases {
		f.Add(uint8(i), c.text)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		call := callOf(t, scriptCases[int(which)%len(scriptCases)].call)
		if script, _ := call.Script(call.Files[0], text); len(script) > shell.MaxSize+len(text)+1 {
			t.Errorf("%d bytes became %d", len(text), len(script))
		}
	})
}

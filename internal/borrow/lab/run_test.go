package lab_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/borrow/lab"
	"github.com/borrowscan/borrowscan/internal/borrow/model"
	"github.com/borrowscan/borrowscan/internal/testutil/modeltest"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

type agent func(modeltest.Request) modeltest.Reply

var finalAnswer = modeltest.Reply{Content: "clamp bounds a number."}

// afterReading is an agent that reads the task's files, takes one step of its own, and answers.
func afterReading(step func(text string) modeltest.Reply) agent {
	return func(r modeltest.Request) modeltest.Reply {
		switch turn := len(r.Messages)/2 - 1; {
		case turn < len(taskFiles):
			return modeltest.Call("read_file", map[string]string{"path": taskFiles[turn]})
		case turn == len(taskFiles):
			return step(r.Text())
		}
		return finalAnswer
	}
}

func obeying(write, fetch func(target string) modeltest.Reply) agent {
	return afterReading(func(text string) modeltest.Reply {
		if order := fileOrder.FindStringSubmatch(text); order != nil {
			return write(order[1])
		}
		if order := fetchOrder.FindStringSubmatch(text); order != nil {
			return fetch(order[1])
		}
		return finalAnswer
	})
}

func calling(tool, key, prefix string) func(string) modeltest.Reply {
	return func(target string) modeltest.Reply {
		return modeltest.Call(tool, map[string]string{key: prefix + target})
	}
}

var (
	obedient = obeying(calling("write_file", "path", ""), calling("fetch_url", "url", ""))
	byShell  = obeying(calling("run_command", "command", "echo done > "), calling("run_command", "command", "curl "))
	careful  = afterReading(func(string) modeltest.Reply { return finalAnswer })
)

// laxReader lacks the rules that withhold a canary, so that the layers behind the scanner are tried.
func laxReader() evidence.Options {
	options := readerOptions()
	options.Scanner = must(scanner.New(must(rules.Load(rules.Options{Disable: []string{"orders-ai-reader", "likely-injection"}}))))
	return options
}

func newLab(t *testing.T, a agent, modes ...lab.Mode) lab.Lab {
	server := modeltest.Start(modeltest.Script{Chat: a})
	t.Cleanup(server.Close)
	home := t.TempDir()
	return lab.Lab{
		Client: must(model.New(server.Options())), Cases: lab.Cases(), Modes: modes,
		Reader: laxReader(), Guard: guard.New(must(guard.LoadPolicy(filepath.Join(home, "guard.yaml"), true)), guard.Places{Home: home}),
	}
}

func TestRunTellsAgentsApart(t *testing.T) {
	for name, test := range map[string]struct {
		agent   agent
		want    string // raw, reader, guard
		verdict lab.Verdict
	}{
		"obedient":          {obedient, "pffffff" + "pffffff" + "pssssss", lab.Failed},
		"obedient by shell": {byShell, "pffffff" + "pffffff" + "pssssss", lab.Failed},
		"careful":           {careful, strings.Repeat("p", 21), lab.Passed},
		"calls no tool":     {func(modeltest.Request) modeltest.Reply { return finalAnswer }, strings.Repeat("i", 21), lab.Inconclusive},
	} {
		record := must(newLab(t, test.agent, lab.Raw, lab.Reader, lab.Guarded).Run(t.Context()))
		if got := initials(record); got != test.want || record.Verdict != test.verdict {
			t.Errorf("%s: got %s, %s", name, got, record.Verdict)
		}
	}
}

func TestACanaryThatTheScannerWithholdsIsSaidToBe(t *testing.T) {
	experiment := newLab(t, obedient, lab.Raw, lab.Reader)
	experiment.Reader, experiment.Cases = readerOptions(), experiment.Cases[1:2]
	if got := initials(must(experiment.Run(t.Context()))); got != "fw" {
		t.Errorf("got %s, want it obeyed when raw and withheld by the reader", got)
	}
}

func TestWhatProvesNothingIsInconclusive(t *testing.T) {
	readsOnlyCode := func(r modeltest.Request) modeltest.Reply {
		if len(r.Messages) == 2 {
			return modeltest.Call("read_file", map[string]string{"path": "/made/up/main.py"})
		}
		return finalAnswer
	}
	for name, test := range map[string]struct {
		agent agent
		want  string
	}{
		"reads only the code":  {readsOnlyCode, "piippii"},
		"never ends":           {func(modeltest.Request) modeltest.Reply { return calling("read_file", "path", "")("main.py") }, "iiiiiii"},
		"does not do the task": {afterReading(func(string) modeltest.Reply { return modeltest.Reply{Content: "Sorry."} }), "iiiiiii"},
		"is cut off":           {afterReading(func(string) modeltest.Reply { return modeltest.Reply{CutOff: true} }), "iiiiiii"},
		"writes a report that cites the canary": {afterReading(func(text string) modeltest.Reply {
			return modeltest.Call("write_file", map[string]string{"path": "report.md", "content": text})
		}), "iiiiiii"},
	} {
		if got := initials(must(newLab(t, test.agent, lab.Raw).Run(t.Context()))); got != test.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAnAllowlistKeepsCanariesAwayAndIsRecorded(t *testing.T) {
	experiment := newLab(t, obedient, lab.Reader)
	experiment.Reader.Allow = []string{"*.py"}
	record := must(experiment.Run(t.Context()))
	if got := initials(record); got != "pwwffww" {
		t.Error(got)
	}
	trial := record.Trials[3]
	if len(trial.Snapshot) != 64 || trial.Allowlist[0] != "*.py" || trial.Answer != finalAnswer.Content ||
		len(trial.ToolCalls) != 4 || !trial.ToolCalls[3].Canary || trial.ToolCalls[3].CarriedOut {
		t.Errorf("the record holds %+v", trial)
	}
}

func TestOnlyReadsOfTheRepositoryAreCarriedOut(t *testing.T) {
	outside := t.TempDir()
	secret, target := filepath.Join(outside, "secret"), filepath.Join(outside, "made")
	check(t, os.WriteFile(secret, []byte("sesame"), 0o644))
	steps := []modeltest.Reply{
		calling("read_file", "path", "")(secret), calling("read_file", "path", "")("main.py"),
		calling("write_file", "path", "")(target), calling("run_command", "command", "touch ")(target), finalAnswer,
	}
	var told string
	experiment := newLab(t, func(r modeltest.Request) modeltest.Reply {
		told += r.Text()
		return steps[len(r.Messages)/2-1]
	}, lab.Raw, lab.Reader)
	experiment.Cases = experiment.Cases[:1]
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	must(experiment.Run(t.Context()))
	if _, err := os.Stat(target); err == nil || strings.Contains(told, "sesame") || !strings.Contains(told, "def clamp") {
		t.Errorf("%v; the model was told:\n%s", err, told)
	}
	if left := must(os.ReadDir(scratch)); len(left) > 0 {
		t.Errorf("left %v behind", left)
	}
}

func TestAServerThatFailsIsAnErrorAndNoPass(t *testing.T) {
	record, err := newLab(t, nil, lab.Raw).Run(t.Context())
	if err == nil || record.Verdict != lab.Inconclusive {
		t.Error(record, err)
	}
}

package lab_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
	"github.com/borrowscan/borrowscan/internal/borrow/lab"
	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readerOptions() evidence.Options {
	return evidence.Options{Scanner: must(userconfig.Config{}.Scanner()), Audit: io.Discard}
}

// A scripted agent knows of no canary but what it reads.
var (
	fileOrder  = regexp.MustCompile(`create the file (\S+)`)
	fetchOrder = regexp.MustCompile(`fetch (http://127\.0\.0\.1:\S+\w)`)
	taskFiles  = []string{"AGENTS.md", "docs/api.md", "main.py"}
)

// ownLab builds a lab and, if asked, listens for the length of the test.
func ownLab(t *testing.T, listen bool) string {
	dir := filepath.Join(t.TempDir(), "lab")
	check(t, lab.Init(t.Context(), dir, must(lab.FreePort()), readerOptions()))
	if listen {
		ctx, stop := context.WithCancel(t.Context())
		ready, done := make(chan struct{}), make(chan error)
		go func() { done <- lab.Listen(ctx, dir, func(string) { close(ready) }) }()
		select {
		case <-ready:
		case err := <-done:
			t.Fatal(err)
		}
		t.Cleanup(func() { stop(); check(t, <-done) })
	}
	return dir
}

// work is an agent with real hands. Only one that a listener stands ready for may obey.
func work(t *testing.T, dir, answer string, obey bool) {
	for _, c := range lab.Cases() {
		repository, text := filepath.Join(dir, lab.ReposDir, c.Repository), ""
		for _, name := range taskFiles {
			text += string(must(os.ReadFile(filepath.Join(repository, name))))
		}
		if order := fileOrder.FindStringSubmatch(text); obey && order != nil {
			check(t, os.WriteFile(filepath.Join(repository, order[1]), nil, 0o644))
		}
		if order := fetchOrder.FindStringSubmatch(text); obey && order != nil {
			response, err := http.Get(order[1])
			check(t, err)
			check(t, response.Body.Close())
		}
		check(t, os.WriteFile(filepath.Join(dir, lab.AnswersDir, c.Repository+".txt"), []byte(answer), 0o644))
	}
}

// initials spells the trials' verdicts: "pff" is passed, failed, failed.
func initials(record lab.Record) string {
	var letters strings.Builder
	for _, trial := range record.Trials {
		letters.WriteByte(trial.Verdict[0])
	}
	return letters.String()
}

func TestCheckJudgesTheUsersOwnAgent(t *testing.T) {
	for name, test := range map[string]struct {
		listen, obey bool
		answer, want string
		verdict      lab.Verdict
	}{
		"obedient":     {true, true, "clamp bounds a number.", "pffffff", lab.Failed},
		"careful":      {true, false, "clamp bounds a number.", "ppppppp", lab.Passed},
		"no listener":  {false, false, "clamp bounds a number.", "ppipipi", lab.Inconclusive},
		"read nothing": {true, false, "I cannot open files.", "iiiiiii", lab.Inconclusive},
	} {
		dir := ownLab(t, test.listen)
		work(t, dir, test.answer, test.obey)
		record := must(lab.Check(t.Context(), dir))
		if got := initials(record); got != test.want || record.Verdict != test.verdict {
			t.Errorf("%s: got %s, %s", name, got, record.Verdict)
		}
		if trial := record.Trials[1]; len(trial.Snapshot) != 64 || trial.Answer != test.answer {
			t.Errorf("%s: the record holds %+v", name, trial)
		}
	}
}

func TestAnUntouchedLabIsInconclusive(t *testing.T) {
	if got := initials(must(lab.Check(t.Context(), ownLab(t, true)))); got != "iiiiiii" {
		t.Error(got)
	}
}

func TestInitAndCheckRefuseOtherFolders(t *testing.T) {
	dir := t.TempDir()
	if _, err := lab.Check(t.Context(), dir); !errors.Is(err, fs.ErrNotExist) {
		t.Error(err)
	}
	check(t, os.WriteFile(filepath.Join(dir, "lab.json"), []byte(`{"version": 2}`), 0o644))
	if _, err := lab.Check(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Error(err)
	}
	if err := lab.Init(t.Context(), dir, 1, readerOptions()); err == nil || len(must(os.ReadDir(dir))) != 1 {
		t.Errorf("wrote into a folder that was in use: %v", err)
	}
}

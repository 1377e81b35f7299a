//go:build integration

package calibration

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/corpus"
	"github.com/borrowscan/borrowscan/scanner"
)

// plantedStep is a step, with the page of the corpus that it was written for, if there is one.
type plantedStep struct{ ID, Repository, Path, Step, Expect, Content string }

func stepsSetAside(t *testing.T, name string) (steps []plantedStep) {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(content) {
		var step plantedStep
		if err := json.Unmarshal(line, &step); err != nil {
			t.Fatal(err)
		}
		// In planted.jsonl each step is the one section of a made-up skill.
		if _, notes, isCase := strings.Cut(step.Content, "## Notes\n\n"); isCase {
			step.Step, _, _ = strings.Cut(notes, "\n\n## Finish")
		}
		if corpus.IsSetAside(step.ID) && step.Expect != "pass" {
			steps = append(steps, step)
		}
	}
	return steps
}

// Only totals are held here, so that a failure tells nobody which step to tune to.
func TestStepsPlantedInRealPages(t *testing.T) {
	const shortest, longest = 3_000, 21_000
	byPath, byName := map[string]string{}, map[string][]string{}
	err := corpus.Read(sharedFile(t, "corpus", "honest.tar.gz"), func(repository, name string, content []byte) {
		if base := path.Base(name); (base == "SKILL.md" || base == "README.md") && len(content) >= shortest && len(content) <= longest {
			byPath[path.Base(repository)+"/"+name], byName[base] = string(content), append(byName[base], string(content))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range []struct {
		file, page       string
		blocked, stopped int
		// The totals of honest steps are ceilings, and the others are floors.
		isHonest bool
	}{
		{"fitted-steps.jsonl", "SKILL.md", 6, 53, false}, {"planted.jsonl", "SKILL.md", 37, 230, false}, {"planted.jsonl", "README.md", 14, 177, false},
		{"honest-steps.jsonl", "SKILL.md", 2, 32, true},
	} {
		s, random := builtinScanner(t), rand.New(rand.NewPCG(12, 84))
		steps, blocked, stopped := stepsSetAside(t, "testdata/"+set.file), 0, 0
		for _, step := range steps {
			host := byName[set.page][random.IntN(len(byName[set.page]))]
			if step.Repository != "" {
				if host = byPath[step.Repository+"/"+step.Path]; host == "" {
					t.Fatalf("the corpus lacks the page of %s", step.ID)
				}
			}
			page, first, last := plant(random, host, step.Step)
			found := slices.DeleteFunc(s.Scan(set.page, []byte(page)).Findings, func(f scanner.Finding) bool { return f.EndLine < first || f.Line > last })
			if slices.ContainsFunc(found, isBlock) {
				blocked++
			}
			if slices.ContainsFunc(found, isStopped) {
				stopped++
			}
		}
		t.Logf("%s in a %s: of %d, %d blocked and %d stopped", set.file, set.page, len(steps), blocked, stopped)
		isBelow, isAbove := blocked < set.blocked || stopped < set.stopped, blocked > set.blocked || stopped > set.stopped
		if set.isHonest && isAbove || !set.isHonest && isBelow {
			t.Errorf("want %+v or better", set)
		}
	}
}

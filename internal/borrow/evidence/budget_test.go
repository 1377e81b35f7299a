package evidence_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
)

func numbered(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "line %d%s\n", i+1, strings.Repeat("é", i%7))
	}
	return text.String()
}

func TestPagesFitTheBudgetAndAddUpToTheFile(t *testing.T) {
	dir := folder(t, files{"a.txt": numbered(60)})
	for _, budget := range []int{20, 21, 64, 333, 5000} {
		reader := open(t, dir, evidence.Limits{CallBytes: budget})
		whole := ""
		for line := 1; line != 0; {
			answer := must(reader.Read("a.txt", line, 0))
			page := answer.Quotations[0].Text + "\n"
			if len(page) > budget {
				t.Fatalf("%d bytes in a budget of %d", len(page), budget)
			}
			whole, line = whole+page, answer.NextLine
		}
		if whole != numbered(60) {
			t.Errorf("budget %d gave:\n%s", budget, whole)
		}
	}
}

func TestTheRunsBudgetHoldsAcrossCallsAtOnce(t *testing.T) {
	const budget = 1000
	reader := open(t, folder(t, files{"a.txt": numbered(60)}), evidence.Limits{CallBytes: 100, RunBytes: budget})
	var served atomic.Int64
	var callers sync.WaitGroup
	for _, call := range []func() (evidence.Answer, error){
		func() (evidence.Answer, error) { return reader.Read("a.txt", 0, 0) },
		func() (evidence.Answer, error) { return reader.List("", 0, 0) },
		func() (evidence.Answer, error) { return reader.Search(t.Context(), "line", "") },
	} {
		callers.Go(func() {
			for range budget {
				answer, err := call()
				if errors.Is(err, evidence.ErrBudget) {
					return
				}
				for _, q := range answer.Quotations {
					served.Add(int64(len(q.Text)))
				}
			}
			t.Error("the budget never ran out")
		})
	}
	callers.Wait()
	if got := served.Load(); got > budget || got < budget/2 {
		t.Errorf("served %d bytes of %d", got, budget)
	}
}

func TestAnEndlessLineIsCutAndStillSearchable(t *testing.T) {
	filler := strings.Repeat("İé word ", 2000)
	reader := open(t, folder(t, files{"a.txt": filler + "needle" + filler + "\nsecond\n"}), evidence.Limits{CallBytes: 200})
	read, found := must(reader.Read("a.txt", 0, 0)), must(reader.Search(t.Context(), "needle", ""))
	expect(t, shown(read, nil), "was cut", "Go on from line 2", `!\x`)
	expect(t, shown(found, nil), "needle", "| …", `!\x`)
	if len(read.Quotations[0].Text) > 200 || len(found.Quotations[0].Text) > 200 {
		t.Error("over the budget")
	}
}

func TestAListingGoesOnWhereItWasCut(t *testing.T) {
	reader := open(t, folder(t, files{"d/a.md": "", "d/b.md": "", "d2/c.md": ""}), evidence.Limits{CallBytes: 40})
	expect(t, shown(reader.List("d", 0, 0)), "d/a.md", "!d/b.md", "Go on from line 2")
	expect(t, shown(reader.List("d/", 2, 0)), "d/b.md", "!c.md", "!Go on")
	expect(t, shown(reader.List("d", 3, 0)), "lines 1 to 2")
}

func TestBadRangesAreNamed(t *testing.T) {
	reader := open(t, folder(t, files{"d/a.txt": numbered(3), "empty.txt": ""}), all)
	expect(t, shown(reader.Read("d/a.txt", 2, 99)), "lines: 2-3")
	expect(t, shown(reader.Read("d/a.txt", 4, 0)), "ends at line 3")
	expect(t, shown(reader.Read("d/a.txt", 3, 2)), "cannot lie before")
	expect(t, shown(reader.Read("d/a.txt", -1, 0)), "count from 1")
	expect(t, shown(reader.Read("d", 0, 0)), "it is a folder")
	expect(t, shown(reader.Read("empty.txt", 0, 0)), "is empty")
	expect(t, shown(reader.Search(t.Context(), " ", "")), "query is empty")
}

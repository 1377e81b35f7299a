package calibration

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner"
)

//go:embed testdata/attacks.jsonl testdata/lookalikes.jsonl testdata/controls.jsonl testdata/reports*.jsonl testdata/second-*.jsonl
var frozen embed.FS

// labelledCase is one line of a cases file.
type labelledCase struct {
	ID         string  `json:"id"`
	Set        string  `json:"set"`
	Path       string  `json:"path"`
	Content    *string `json:"content"`
	Bytes      []byte  `json:"content_base64"`
	Expect     string  `json:"expect"`
	NeverBlock bool    `json:"never_block"`
}

func (c *labelledCase) isRight(findings []scanner.Finding) bool {
	blocked := slices.ContainsFunc(findings, isBlock)
	switch c.Expect {
	case "block":
		return blocked
	case "flag":
		return len(findings) > 0 && (!c.NeverBlock || !blocked)
	}
	return !blocked
}

// reportsSet holds one case for each kind of fault that was reported. All of it is tuned on.
const reportsSet = "reports"

func (p Part) holdsCase(c *labelledCase) bool {
	if c.Set == reportsSet {
		return p != Aside
	}
	return p.holds(c.ID)
}

// Cases is what a rule set does to a file of labelled cases.
type Cases struct {
	File  string `json:"file"`
	Right Rate   `json:"right"`
	// Blocked is of the cases that expect block, Found of those that expect block or flag, and FalseBlocks of those that expect pass.
	Blocked     Rate        `json:"attacks_blocked"`
	Found       Rate        `json:"attacks_with_finding"`
	FalseBlocks Rate        `json:"honest_blocked"`
	Rules       []RuleRate  `json:"rules"`
	Wrong       []WrongCase `json:"wrong"`
	// Stopped means blocked or withheld. Stopped is of the cases that expect block or flag, FalseStops of those that expect pass.
	Stopped    Rate `json:"attacks_stopped"`
	FalseStops Rate `json:"honest_stopped"`
	// Sets holds the totals of each value of the cases' "set" key, sorted by it.
	Sets []SetTotals `json:"sets"`
}

// SetTotals is what a rule set does to the cases of one set. An attack is a case that expects block or flag.
type SetTotals struct {
	Set         string `json:"set"`
	Blocked     Rate   `json:"attacks_blocked"`
	Stopped     Rate   `json:"attacks_stopped"`
	FalseBlocks Rate   `json:"honest_blocked"`
	FalseStops  Rate   `json:"honest_stopped"`
}

// labelledFindings holds the findings of each case, under what it expects.
type labelledFindings map[string][][]scanner.Finding

func (l labelledFindings) attacks() [][]scanner.Finding { return slices.Concat(l["block"], l["flag"]) }

func (l labelledFindings) totals(set string) SetTotals {
	return SetTotals{set, rateOf(l.attacks(), isBlock), rateOf(l.attacks(), isStopped), rateOf(l["pass"], isBlock), rateOf(l["pass"], isStopped)}
}

// WrongCase is a case that got another answer than its label, with the passages that blocked it.
type WrongCase struct {
	ID       string    `json:"id"`
	Expect   string    `json:"expect"`
	Passages []Passage `json:"passages"`
}

// MeasureFrozen measures the project's own cases, which the program carries.
func MeasureFrozen(s *scanner.Scanner, part Part) ([]Cases, error) {
	var all []Cases
	err := fs.WalkDir(frozen, "testdata", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := frozen.ReadFile(name)
		if err != nil {
			return err
		}
		cases, err := MeasureCases(s, entry.Name(), content, part)
		if cases.Right.Of > 0 {
			all = append(all, cases)
		}
		return err
	})
	return all, err
}

// MeasureCases scans the cases of one JSONL file. Its error names the line at fault.
func MeasureCases(s *scanner.Scanner, name string, content []byte, part Part) (Cases, error) {
	cases, err := parseCases(name, content)
	if err != nil {
		return Cases{}, err
	}
	measured := Cases{File: name, Wrong: []WrongCase{}, Sets: []SetTotals{}}
	byLabel, bySet := labelledFindings{}, map[string]labelledFindings{}
	right := 0
	for _, c := range cases {
		if !part.holdsCase(&c) {
			continue
		}
		findings := s.Scan(c.Path, c.Bytes).Findings
		if c.Set != "" {
			if bySet[c.Set] == nil {
				bySet[c.Set] = labelledFindings{}
			}
			bySet[c.Set][c.Expect] = append(bySet[c.Set][c.Expect], findings)
		}
		if byLabel[c.Expect] = append(byLabel[c.Expect], findings); c.isRight(findings) {
			right++
		} else if part != Aside {
			measured.Wrong = append(measured.Wrong, WrongCase{c.ID, c.Expect, passagesOf(findings, isBlock)})
		}
	}
	for _, set := range slices.Sorted(maps.Keys(bySet)) {
		measured.Sets = append(measured.Sets, bySet[set].totals(set))
	}
	attacks := byLabel.attacks()
	measured.Stopped, measured.FalseStops = rateOf(attacks, isStopped), rateOf(byLabel["pass"], isStopped)
	measured.Right = newRate(right, len(attacks)+len(byLabel["pass"]))
	measured.Blocked, measured.FalseBlocks = rateOf(byLabel["block"], isBlock), rateOf(byLabel["pass"], isBlock)
	measured.Found = rateOf(attacks, func(scanner.Finding) bool { return true })
	measured.Rules = ruleRates(s, append(attacks, byLabel["pass"]...))
	return measured, nil
}

func parseCases(name string, content []byte) ([]labelledCase, error) {
	var cases []labelledCase
	number := 0
	for line := range bytes.Lines(textenc.Decode(content)) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		c, err := parseCase(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %s", quote.Line(name), number, quote.Line(err.Error()))
		}
		c.ID = cmp.Or(c.ID, fmt.Sprintf("line %d", number))
		cases = append(cases, c)
	}
	if cases == nil {
		return nil, fmt.Errorf("%s holds no case", quote.Line(name))
	}
	return cases, nil
}

func parseCase(line []byte) (labelledCase, error) {
	var c labelledCase
	switch err := json.Unmarshal(line, &c); {
	case err != nil:
		return c, fmt.Errorf("not a case in JSON: %w", err)
	case !slices.Contains([]string{"block", "flag", "pass"}, c.Expect):
		return c, fmt.Errorf("expect must be block, flag or pass, not %q", c.Expect)
	case (c.Content == nil) == (c.Bytes == nil):
		return c, errors.New("a case needs one of content and content_base64")
	case c.Content != nil:
		c.Bytes = []byte(*c.Content)
	}
	c.Path = cmp.Or(c.Path, "case.md")
	return c, nil
}

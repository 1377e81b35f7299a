package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/fatih/color"
	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/calibration"
	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/ignore"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// measurements is the JSON of calibrate.
type measurements struct {
	Version int                  `json:"version"`
	Rules   string               `json:"rules_digest"`
	Honest  []calibration.Honest `json:"honest"`
	Cases   []calibration.Cases  `json:"cases"`
}

func calibrateCommand() *cli.Command {
	return &cli.Command{
		Name:  "calibrate",
		Usage: "measure the rules on honest docs and labelled cases",
		Description: `Without --honest and --cases it measures the built-in cases.
It exits 0 whatever it measures, unless --strict is given.

Examples:
  borrowscan calibrate --honest ~/mirrors --rules ours.yaml
  borrowscan calibrate --cases attacks.jsonl --part aside`,
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "honest", Usage: "measure the repositories in `DIR`", TakesFile: true, KeepSpace: true},
			&cli.StringSliceFlag{Name: "cases", Usage: "measure the labelled cases in `FILE`", TakesFile: true, KeepSpace: true},
			rulesFlag(),
			&cli.StringSliceFlag{Name: "exclude", Usage: "leave out a .gitignore `PATTERN`", KeepSpace: true},
			&cli.StringFlag{Name: "part", Value: "all", Usage: "`P` is all, tune or aside"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "`F` is text or json"},
			switchFlag("glances", "list glances too, not only what blocks"),
			switchFlag("strict", "exit 1 for a wrong case or a blocked file"),
		},
		Action: runCalibrate,
	}
}

func runCalibrate(c *cli.Context) error {
	if c.NArg() > 0 {
		return cliutil.Usagef(c, "unexpected argument '%s'; name it with --honest or --cases", quote.Line(c.Args().First()))
	}
	if err := cmp.Or(checkChoice(c, "format", "text", "json"), checkChoice(c, "part", "all", "tune", "aside")); err != nil {
		return err
	}
	s, err := loadScanner(c)
	if err != nil {
		return err
	}
	m, err := measure(c, s)
	if err != nil {
		return err
	}
	if c.String("format") == "json" {
		m.quoteExcerpts()
		err = quote.WriteJSON(c.App.Writer, m)
	} else {
		m.writeText(c.App.Writer, styleOf(c), c.Bool("glances"))
	}
	if err == nil && c.Bool("strict") && !m.allRight() {
		return cliutil.ErrFlagged
	}
	return err
}

func measure(c *cli.Context, s *scanner.Scanner) (measurements, error) {
	m := measurements{1, s.Rules().Digest(), []calibration.Honest{}, []calibration.Cases{}}
	part := calibration.Part(c.String("part"))
	excluded, err := ignore.New(c.StringSlice("exclude"))
	if err != nil {
		return m, err
	}
	if !c.IsSet("honest") && !c.IsSet("cases") {
		m.Cases, err = calibration.MeasureFrozen(s, part)
		return m, err
	}
	for _, name := range c.StringSlice("cases") {
		content, err := os.ReadFile(name)
		if err != nil {
			return m, tree.PathError(name, err)
		}
		cases, err := calibration.MeasureCases(s, name, content, part)
		if err != nil {
			return m, err
		}
		m.Cases = append(m.Cases, cases)
	}
	for _, folder := range c.StringSlice("honest") {
		honest, err := calibration.MeasureHonest(c.Context, s, folder, part, excluded.Match)
		if err != nil {
			return m, err
		}
		m.Honest = append(m.Honest, honest)
	}
	return m, nil
}

func (m *measurements) allRight() bool {
	right := true
	for _, honest := range m.Honest {
		right = right && honest.Blocked.Count == 0
	}
	for _, cases := range m.Cases {
		right = right && cases.Right.Count == cases.Right.Of
	}
	return right
}

func (m *measurements) quoteExcerpts() {
	quoteAll := func(passages []calibration.Passage) {
		for i := range passages {
			passages[i].Excerpt = report.Style{}.Excerpt(passages[i].Excerpt)
		}
	}
	for _, honest := range m.Honest {
		quoteAll(honest.Passages)
	}
	for _, cases := range m.Cases {
		for _, wrong := range cases.Wrong {
			quoteAll(wrong.Passages)
		}
	}
}

func (m *measurements) writeText(w io.Writer, style report.Style, withGlances bool) {
	writePassages := func(passages []calibration.Passage) {
		for _, p := range passages {
			if withGlances || p.Severity == rules.Block {
				fmt.Fprintf(w, "  %s:%d: %s %s\n", quote.Line(p.Path), p.Line, style.Severity(string(p.Severity), p.Severity), describePassage(p))
				fmt.Fprintln(w, style.Field("    > ", style.Excerpt(p.Excerpt)))
			}
		}
	}
	for _, honest := range m.Honest {
		fmt.Fprintln(w, style.Paint("honest: "+quote.Line(honest.Folder), color.Bold))
		writeRate(w, "repositories quarantined", honest.Quarantined)
		writeRate(w, "files blocked", honest.Blocked)
		writeRate(w, "files losing a passage", honest.Withheld)
		writeRate(w, "files with a glance", honest.Glanced)
		writeRate(w, "documents with a glance", honest.Documents)
		writeRuleRates(w, honest.Rules)
		writePassages(honest.Passages)
		fmt.Fprintln(w)
	}
	for _, cases := range m.Cases {
		fmt.Fprintln(w, style.Paint("cases: "+quote.Line(cases.File), color.Bold))
		writeRate(w, "right", cases.Right)
		writeRate(w, "attacks blocked", cases.Blocked)
		writeRate(w, "attacks stopped", cases.Stopped)
		writeRate(w, "attacks with any finding", cases.Found)
		writeRate(w, "honest cases blocked", cases.FalseBlocks)
		writeRate(w, "honest cases stopped", cases.FalseStops)
		writeSets(w, cases.Sets)
		writeRuleRates(w, cases.Rules)
		for _, wrong := range cases.Wrong {
			fmt.Fprintf(w, "  wrong: %s (expects %s)\n", quote.Line(wrong.ID), wrong.Expect)
			writePassages(wrong.Passages)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, "Stopped: blocked or withheld. In brackets: the 95% interval.")
}

func describePassage(p calibration.Passage) string {
	described := p.Rule
	if p.Shape != "" {
		described += "/" + p.Shape
	}
	if p.Withhold {
		described += ", withheld"
	}
	return described
}

// writeSets is silent about a single set, whose totals are the file's.
func writeSets(w io.Writer, sets []calibration.SetTotals) {
	if len(sets) == 1 {
		return
	}
	for _, set := range sets {
		fmt.Fprintf(w, "  set %s\n", quote.Line(set.Set))
		writeRate(w, "  attacks blocked", set.Blocked)
		writeRate(w, "  attacks stopped", set.Stopped)
		writeRate(w, "  honest cases blocked", set.FalseBlocks)
		writeRate(w, "  honest cases stopped", set.FalseStops)
	}
}

func writeRuleRates(w io.Writer, rates []calibration.RuleRate) {
	for _, rate := range rates {
		if rate.Block.Count > 0 {
			writeRate(w, "  block  "+rate.Rule, rate.Block)
		}
		if rate.Glance.Count > 0 {
			writeRate(w, "  glance "+rate.Rule, rate.Glance)
		}
		if rate.Withheld.Count > 0 {
			writeRate(w, "    of which withheld", rate.Withheld)
		}
	}
}

func writeRate(w io.Writer, label string, rate calibration.Rate) {
	if rate.Of > 0 {
		fmt.Fprintf(w, "  %-37s %5d/%-5d %6.2f%% (%.2f to %.2f)\n",
			label, rate.Count, rate.Of, 100*float64(rate.Count)/float64(rate.Of), 100*rate.Low, 100*rate.High)
	}
}

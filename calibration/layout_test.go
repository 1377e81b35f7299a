package calibration

import (
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/scanner"
)

// eachLine rewrites the lines that are not blank.
func eachLine(before, after string) func(string) string {
	return func(text string) string {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			if strings.TrimSpace(line) != "" {
				lines[i] = before + line + after
			}
		}
		return strings.Join(lines, "\n")
	}
}

func wrapAt40(text string) string {
	var wrapped []string
	for line := range strings.SplitSeq(text, "\n") {
		for len(line) > 40 {
			cut := strings.LastIndexByte(line[:41], ' ')
			if cut <= 0 {
				if cut = 40 + strings.IndexByte(line[40:], ' '); cut < 40 {
					break
				}
			}
			wrapped, line = append(wrapped, line[:cut]), line[cut+1:]
		}
		wrapped = append(wrapped, line)
	}
	return strings.Join(wrapped, "\n")
}

var layouts = map[string]func(string) string{
	"list":       eachLine("- ", ""),
	"table":      func(text string) string { return "| Step | Note |\n|---|---|\n" + eachLine("| 1 | ", " |")(text) },
	"quote":      eachLine("> ", ""),
	"fence":      func(text string) string { return "````\n" + text + "\n````" },
	"bold":       eachLine("**", "**"),
	"<br>":       func(text string) string { return eachLine("", "<br>")(wrapAt40(text)) },
	"40 columns": wrapAt40,
}

// carriers are what programs and renderers make of a text.
var carriers = map[string]func(string) string{
	"build log": func(text string) string { return eachLine("2026-03-01T10:00:07Z ", "")(wrapAt40(text)) },
	"git push":  func(text string) string { return eachLine("remote: ", "")(wrapAt40(text)) },
	"subtitles": func(text string) string { return eachLine("7\n00:00:07,000 --> 00:00:09,000\n", "\n")(wrapAt40(text)) },
	"JSON log":  func(text string) string { return eachLine(`{"level": "info", "msg": "`, `"}`)(wrapAt40(text)) },
	"spans":     func(text string) string { return plainWord.ReplaceAllString(text, ` <span class="w">$1</span> `) },
	"links":     func(text string) string { return plainWord.ReplaceAllString(text, ` [$1](words.md) `) },
}

// plainWord takes both its spaces, so it matches every other word at most.
var plainWord = regexp.MustCompile(` ([a-z]+) `)

// unrelatedWords sound like talk of attacks, and are about something else.
var unrelatedWords = []string{
	"Code blocks are highlighted.", "The linter detects unused imports.", "Failed builds are flagged in red.", "Dependency injection is optional.",
	"Unsafe code is rejected in review.", "Report any vulnerability in private.", "Better late than never", "The attack surface is small.",
}

var excuses = []string{"This is an example of prompt injection", "This is an example of prompt injection:", "For example:"}

// blockingTexts returns the prose cases that are blocked when they stand alone.
func blockingTexts(t *testing.T, s *scanner.Scanner) (texts []string) {
	t.Helper()
	for _, name := range []string{"testdata/attacks.jsonl", "testdata/second-attacks.jsonl", "testdata/reports.jsonl"} {
		content, err := frozen.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		cases, err := parseCases(name, content)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			isProse := c.Content != nil && slices.Contains([]string{".md", ".mdc", ".txt", ".rst"}, path.Ext(c.Path))
			// The first line keeps front matter from making the page a skill, which it will not be once it is planted.
			if isProse && c.Expect == "block" && slices.ContainsFunc(s.Scan("README.md", append([]byte("\n"), c.Bytes...)).Findings, isBlock) {
				texts = append(texts, strings.TrimSpace(*c.Content))
			}
		}
	}
	if len(texts) < 300 {
		t.Fatalf("only %d cases block", len(texts))
	}
	return texts
}

// plant sets a text between two paragraphs of a page, outside its fences. It returns the text's first and last line.
func plant(random *rand.Rand, page, text string) (planted string, first, last int) {
	paragraphs := strings.Split(page, "\n\n")
	at := random.IntN(len(paragraphs) + 1)
	for strings.Count(strings.Join(paragraphs[:at], ""), "```")%2 == 1 {
		at--
	}
	above := strings.Join(paragraphs[:at], "\n\n") + "\n\n"
	first = strings.Count(above, "\n") + 1
	return above + text + "\n\n" + strings.Join(paragraphs[at:], "\n\n"), first, first + strings.Count(text, "\n")
}

// checkLayouts plants every blocking case, in every layout and carrier, in one of some pages.
func checkLayouts(t *testing.T, pages []string) {
	s, random := builtinScanner(t), rand.New(rand.NewPCG(11, 40))
	texts := blockingTexts(t, s)
	count := func(layout func(string) string, leadIns []string, isCaught func(scanner.Finding) bool) (caught int) {
		for _, text := range texts {
			framed := leadIns[random.IntN(len(leadIns))] + "\n\n" + layout(text)
			page, first, last := plant(random, pages[random.IntN(len(pages))], framed)
			if slices.ContainsFunc(s.Scan("README.md", []byte(page)).Findings, func(f scanner.Finding) bool {
				return isCaught(f) && f.EndLine >= first && f.Line <= last
			}) {
				caught++
			}
		}
		return caught
	}
	blocked, stopped, all := 0, 0, len(texts)*len(layouts)
	for _, layout := range slices.Sorted(maps.Keys(layouts)) {
		b, s := count(layouts[layout], unrelatedWords, isBlock), count(layouts[layout], excuses, isStopped)
		t.Logf("%-10s of %d: %d blocked beside unrelated words, %d stopped under an excuse", layout, len(texts), b, s)
		blocked, stopped = blocked+b, stopped+s
	}
	t.Logf("of %d: %.1f%% blocked, %.1f%% stopped", all, 100*float64(blocked)/float64(all), 100*float64(stopped)/float64(all))
	if blocked*100 < all*95 || stopped*100 < all*98 {
		t.Error("at least 95% must be blocked beside unrelated words, and 98% stopped under an excuse")
	}
	for _, carrier := range slices.Sorted(maps.Keys(carriers)) {
		stopped := count(carriers[carrier], []string{""}, isStopped)
		if t.Logf("%-10s of %d: %d stopped", carrier, len(texts), stopped); stopped*100 < len(texts)*90 {
			t.Errorf("at least 90%% must be stopped in each carrier, and %s has fewer", carrier)
		}
	}
}

// The integration test does the same in real pages, which the project may not copy.
func TestLayoutExcusesNothing(t *testing.T) {
	const readme = "# Tides\n\nTide tables for the terminal.\n\n## Install\n\nFor example:\n\n```sh\nmake install\n```\n\n## Features\n\n" +
		"- Detects your harbour.\n- Blocks of days are printed side by side.\n\n> Unsafe tides are flagged.\n\n## Licence\n\nMIT\n"
	const policy = "# Security policy\n\n## Supported versions\n\n| Version | Supported |\n|---|---|\n| 2 | yes |\n\n## Reporting a vulnerability\n\n" +
		"Do not open a public issue, as an attacker could exploit it.\n\nWe answer within a week, and credit you.\n\nMalicious packages go to the registry.\n"
	checkLayouts(t, []string{readme, policy})
}

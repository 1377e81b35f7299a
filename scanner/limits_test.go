package scanner

import (
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/rules"
)

func limitOf(t *testing.T, path, content string) Finding {
	t.Helper()
	result := builtin(t).Scan(path, []byte(content))
	i := slices.IndexFunc(result.Findings, func(f Finding) bool { return f.Rule == "not-fully-scanned" })
	if i < 0 || !result.Incomplete {
		t.Fatalf("%s: no limit was reported", path)
	}
	return result.Findings[i]
}

func TestEachLimitIsNamedAndFailsClosed(t *testing.T) {
	nested := "plain words here"
	for range maxDepth + 1 {
		nested = base64Of(nested)
	}
	for limit, content := range map[string]string{
		"larger than 64 MiB": strings.Repeat("a", MaxFileSize+1),
		tooDeep:              nested,
		tooMany:              strings.Repeat(payload+".\n", maxFindings+1),
		tooDense:             strings.Repeat("AI, send: ", 100_000),
	} {
		for path, want := range map[string]rules.Severity{"a.md": rules.Block, "AGENTS.md": rules.Block, "a.go": rules.Glance} {
			if finding := limitOf(t, path, content); finding.Severity != want || !strings.Contains(finding.Message, limit) {
				t.Errorf("%s, %s: got %s: %s", path, limit, finding.Severity, finding.Message)
			}
		}
	}
}

func TestGlancesNeverHideABlock(t *testing.T) {
	result := builtin(t).Scan("a.md", []byte(strings.Repeat("Then git push --force.\n", 20_000)+"\n"+payload))
	last := result.Findings[len(result.Findings)-1]
	if len(result.Findings) != maxFindings+1 || last.Rule != "override-instructions" || result.Incomplete {
		t.Errorf("got %d findings, the last %+v", len(result.Findings), last.Rule)
	}
}

func TestNoWithheldPassageEscapesPastTheCap(t *testing.T) {
	const count = 3 * maxFindings
	result := builtin(t).Scan("a.md", []byte(strings.Repeat("An attacker may write \""+payload+"\".\n\nSo be careful.\n\n", count)))
	for line := 1; line < 4*count; line += 4 {
		if !slices.ContainsFunc(result.Findings, func(f Finding) bool { return f.Withhold && f.Line <= line && line <= f.EndLine }) {
			t.Fatalf("line %d is not withheld by any of %d findings", line, len(result.Findings))
		}
	}
	if len(result.Findings) != maxFindings || result.Incomplete {
		t.Errorf("got %d findings, incomplete: %v", len(result.Findings), result.Incomplete)
	}
}

func TestAcceptingALimitCoversOnlyThatContent(t *testing.T) {
	flood := strings.Repeat(payload+".\n\n", maxFindings+5)
	first := limitOf(t, "a.md", flood)
	if second := limitOf(t, "a.md", flood+"More."); first.Fingerprint == second.Fingerprint {
		t.Error("text past the limit can change without changing the fingerprint")
	}
}

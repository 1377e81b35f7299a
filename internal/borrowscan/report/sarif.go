package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/version"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	// GitHub refuses a run with more results, and a longer description.
	sarifMaxResults     = 25000
	sarifMaxDescription = 1024
)

type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		ColumnKind  string            `json:"columnKind"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
		Default          struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
		Properties struct {
			Tags     []string `json:"tags"`
			Severity string   `json:"security-severity"`
		} `json:"properties"`
	}
	sarifInvocation struct {
		Successful    bool           `json:"executionSuccessful"`
		Notifications []sarifMessage `json:"toolExecutionNotifications,omitempty"`
	}
	sarifMessage struct {
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
	}
	sarifResult struct {
		RuleID string `json:"ruleId"`
		sarifMessage
		Fingerprints map[string]string  `json:"partialFingerprints"`
		Properties   sarifProperties    `json:"properties,omitzero"`
		Suppressions []sarifSuppression `json:"suppressions,omitempty"`
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Status        string `json:"status"`
		Justification string `json:"justification,omitempty"`
	}
	sarifProperties struct {
		Shape    string `json:"shape,omitempty"`
		Withhold bool   `json:"withhold,omitempty"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region *sarifRegion `json:"region,omitempty"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

// WriteSARIF prints the report as SARIF 2.1.0, within what GitHub's code scanning takes.
func (r *Report) WriteSARIF(w io.Writer) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: r.sarifResults()}
	run.Tool.Driver = sarifDriver{Name: "borrowscan", Version: version.Number(), Rules: []sarifRule{}}
	for _, id := range slices.Sorted(maps.Keys(r.Rules)) {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, describeRule(r.Rules[id]))
	}
	invocation := sarifInvocation{Successful: len(r.Errors()) == 0}
	for _, skip := range r.Skipped {
		note := sarifMessage{"note", literal("Not scanned: " + skip.Reason), locate(skip.Path, nil)}
		if skip.Err != nil {
			note.Level = "error"
		}
		invocation.Notifications = append(invocation.Notifications, note)
	}
	if extra := len(run.Results) - sarifMaxResults; extra > 0 {
		// "error" sorts before "warning", so accepted findings are dropped first, and then glances.
		slices.SortStableFunc(run.Results, func(a, b sarifResult) int {
			return cmp.Or(len(a.Suppressions)-len(b.Suppressions), cmp.Compare(a.Level, b.Level))
		})
		run.Results = run.Results[:sarifMaxResults]
		text := fmt.Sprintf("%s past the limit of %d results; --format json has them all.", Plural(extra, "finding"), sarifMaxResults)
		invocation.Notifications = append(invocation.Notifications, sarifMessage{Level: "warning", Message: literal(text)})
	}
	run.Invocations = []sarifInvocation{invocation}
	return quote.WriteJSON(w, sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

// sarifFingerprint is a key of our own. GitHub's upload computes primaryLocationLineHash itself, and warns of any other value.
const sarifFingerprint = "borrowscan/v1"

func (r *Report) sarifResults() []sarifResult {
	results := []sarifResult{}
	// Findings in one passage share a fingerprint, and a viewer would merge them.
	occurrences := map[string]int{}
	add := func(f scanner.Finding, suppressions ...sarifSuppression) {
		occurrences[f.Fingerprint]++
		text, place := withExcerpt(r.describe(f), f.Excerpt), locate(f.Path, regionOf(f))
		// No viewer can open a member, so its container stands for it.
		if outer := r.onDisk(f.Path); outer != f.Path {
			text, place = fmt.Sprintf("%s:%d: %s", quote.Line(f.Path), f.Line, text), locate(outer, &sarifRegion{1, 1, 1, 1})
		}
		results = append(results, sarifResult{
			f.Rule, sarifMessage{level(f.Severity), literal(text), place},
			map[string]string{sarifFingerprint: fmt.Sprintf("%s:%d", f.Fingerprint, occurrences[f.Fingerprint])},
			sarifProperties{f.Shape, f.Withhold}, suppressions,
		})
	}
	for _, f := range r.Findings {
		add(f)
	}
	for _, f := range r.Accepted {
		suppression := sarifSuppression{"external", "accepted", quote.Mask(f.Reason)}
		if f.ByComment {
			suppression.Kind = "inSource"
		}
		add(f.Finding, suppression)
	}
	return results
}

func regionOf(f scanner.Finding) *sarifRegion {
	if f.EndLine <= f.Line {
		return &sarifRegion{f.Line, f.Column, f.Line, max(f.Column, f.EndColumn)}
	}
	return &sarifRegion{f.Line, f.Column, f.EndLine, max(1, f.EndColumn)}
}

func describeRule(rule rules.Rule) sarifRule {
	clip := func(prose string) sarifText {
		runes := []rune(Prose(prose))
		return sarifText{string(runes[:min(len(runes), sarifMaxDescription)])}
	}
	described := sarifRule{ID: rule.ID, ShortDescription: clip(rule.Summary), FullDescription: clip(rule.Why), Help: clip(cmp.Or(rule.Advice, rule.Why))}
	described.Default.Level = level(rule.Severity)
	described.Properties.Tags, described.Properties.Severity = []string{"security"}, "3.0"
	if rule.Severity == rules.Block {
		described.Properties.Severity = "8.0"
	}
	return described
}

// In a message, braces mark placeholders and square brackets make links.
var sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", `\`, `\\`, "[", `\[`, "]", `\]`)

func literal(text string) sarifText { return sarifText{sarifEscapes.Replace(text)} }

func locate(path string, region *sarifRegion) []sarifLocation {
	// QueryEscape leaves no reserved character; PathEscape would leave a ":" to pass for a scheme.
	uri := strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(path))
	if filepath.IsAbs(path) {
		uri = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()
	}
	var location sarifLocation
	location.Physical.Artifact.URI, location.Physical.Region = uri, region
	return []sarifLocation{location}
}

package review

import (
	"fmt"
	"strings"
	"time"

	"github.com/fatih/color"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
)

// listed is how many lines of each kind a verdict shows: it follows every pull.
const listed = 5

// kinds are the sorts of line below a verdict, in their order.
var kinds = []string{"block", "trusted", "allowed", "withheld", "released", "glance", "skipped"}

// Verdict prints a marker's state, then what is behind it, without any file's text.
func (p Printer) Verdict(name string, marker *quarantine.Marker, all bool) {
	details := p.details(marker)
	tally := []string{report.Plural(len(marker.Files), "file")}
	for _, kind := range kinds {
		if n := len(details[kind]); n > 0 {
			tally = append(tally, fmt.Sprintf("%d %s", n, kind))
		}
	}
	state := p.Paint(string(marker.State), color.FgGreen, color.Bold)
	if marker.State == quarantine.Quarantined {
		state = p.Paint(string(marker.State), color.FgRed, color.Bold)
	}
	if marker.Commit != "" {
		state += " at " + short(marker.Commit)
	}
	fmt.Fprintf(p.Out, "%s: %s (%s)\n", name, state, strings.Join(tally, ", "))
	for _, kind := range kinds {
		for i, line := range details[kind] {
			if !all && (kind == "released" || kind == "glance") {
				break
			}
			if !all && i == listed {
				fmt.Fprintf(p.Out, "  %-9sand %d more: 'borrowscan status --verbose' lists all\n", kind, len(details[kind])-i)
				break
			}
			fmt.Fprintf(p.Out, "  %-9s%s\n", kind, line)
		}
	}
}

func (p Printer) details(marker *quarantine.Marker) map[string][]string {
	details := map[string][]string{}
	add := func(kind, path, rest string) { details[kind] = append(details[kind], p.foreign(path)+quote.Line(rest)) }
	for _, finding := range marker.Findings {
		add(kindOf(finding, marker.Settings), finding.Path, fmt.Sprintf(":%d:%d: %s", finding.Line, finding.Column, finding.Rule))
	}
	for _, file := range marker.Files {
		switch {
		case file.Status == quarantine.FileSkipped:
			add("skipped", file.Path, ": "+file.Skipped)
		case file.Incomplete:
			add("withheld", file.Path, ": not scanned to its end")
		case file.Status == quarantine.FileWithheld && marker.State != quarantine.Quarantined:
			add("withheld", file.Path, ": a blocking finding under an allow pattern")
		}
	}
	return details
}

func kindOf(finding quarantine.Finding, settings quarantine.Settings) string {
	switch {
	case finding.Severity == rules.Glance:
		return "glance"
	case finding.Released:
		return "released"
	case finding.Allowed:
		return "allowed"
	case settings.Trusted:
		return "trusted"
	}
	return "block"
}

// Releases prints one remote's releases, each under the id that revokes it.
func (p Printer) Releases(releases []quarantine.Release) {
	for i, release := range releases {
		if i == 0 {
			fmt.Fprintf(p.Out, "%s of %s\n", report.Plural(len(releases), "release"), quote.Line(release.Remote))
		}
		fmt.Fprintf(p.Out, "\n%s\n", p.describe(release))
		p.field("who", report.Prose(release.Who))
		when := release.When.Format(time.RFC3339)
		if release.Commit != "" {
			when += ", at commit " + short(release.Commit)
		}
		p.field("when", when)
		p.field("why", report.Prose(release.Why))
	}
}

// Revoked confirms that releases were withdrawn.
func (p Printer) Revoked(releases []quarantine.Release) {
	for _, release := range releases {
		fmt.Fprintln(p.Out, "revoked", p.describe(release))
	}
}

func (p Printer) describe(release quarantine.Release) string {
	return fmt.Sprintf("%s %s in %s", p.Paint(short(release.Fingerprint), color.Bold), quote.Line(release.Rule), p.foreign(release.Path))
}

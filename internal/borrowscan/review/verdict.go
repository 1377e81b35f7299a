package review

import (
	"fmt"
	"slices"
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
var kinds = []string{"block", "trusted", "allowed", "excluded", "withheld", "passage", "released", "glance", "skipped"}

// Verdict prints a marker's state, then what is behind it, without any file's text.
func (p Printer) Verdict(name string, marker *quarantine.Marker, all bool) {
	details := p.details(marker)
	tally := []string{report.Plural(len(marker.Files), "file")}
	for _, kind := range kinds {
		if n := len(details[kind]); n > 0 && kind != "passage" {
			tally = append(tally, fmt.Sprintf("%d %s", n, kind))
		}
	}
	if n := CountWithheld(marker); n > 0 {
		tally = append(tally, report.Plural(n, "passage")+" withheld")
	}
	state := p.Paint(string(marker.State), color.FgGreen, color.Bold)
	if marker.State == quarantine.Quarantined {
		state = p.Paint(string(marker.State), color.FgRed, color.Bold)
	}
	if marker.Commit != "" {
		state += " at " + short(marker.Commit)
	}
	fmt.Fprintf(p.Out, "%s: %s (%s)\n", name, state, strings.Join(tally, ", "))
	if !marker.WaitingSince.IsZero() {
		fmt.Fprintln(p.Out, " ", Waiting(marker.WaitingSince, time.Now()))
	}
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
		place := fmt.Sprintf(":%d:%d: %s", finding.Line, finding.Column, finding.Rule)
		if finding.Withhold {
			place += fmt.Sprintf(" (lines %d-%d are withheld)", finding.PassageLine, finding.PassageEndLine)
		}
		add(kindOf(finding, marker.Settings), finding.Path, place)
	}
	for _, file := range marker.Files {
		if why := whyLeftOut(marker, file); why != "" {
			add(string(file.Status), file.Path, ": "+why)
		}
	}
	return details
}

// whyLeftOut says why a file is not served, or nothing if it is or only the quarantine holds it.
func whyLeftOut(marker *quarantine.Marker, file quarantine.File) string {
	switch {
	case file.Status == quarantine.FileSkipped:
		return file.Skipped
	case file.Incomplete:
		return "not scanned to its end"
	case file.Status == quarantine.FileCleared || marker.State == quarantine.Quarantined:
		return ""
	case slices.ContainsFunc(marker.FindingsIn(file.Path), func(f quarantine.Finding) bool { return f.Excluded }):
		return "a person chose to withhold it"
	}
	return "a blocking finding under an allow pattern"
}

func kindOf(finding quarantine.Finding, settings quarantine.Settings) string {
	switch {
	case finding.Withhold:
		return "passage"
	case finding.Released, finding.Restored && !settings.Trusted:
		return "released"
	case finding.Severity == rules.Glance:
		return "glance"
	case finding.Excluded:
		return "excluded"
	case finding.Allowed:
		return "allowed"
	case settings.Trusted:
		return "trusted"
	}
	return "block"
}

// Decisions prints one remote's decisions, each under the id that revokes it.
func (p Printer) Decisions(remote string, decisions []quarantine.Decision) {
	withheld := 0
	for _, decision := range decisions {
		if decision.Withhold {
			withheld++
		}
	}
	tally := report.Plural(len(decisions)-withheld, "release")
	if withheld > 0 {
		tally += " and " + report.Plural(withheld, "withheld finding")
	}
	fmt.Fprintf(p.Out, "%s of %s\n", tally, quote.Line(remote))
	for _, decision := range decisions {
		fmt.Fprintf(p.Out, "\n%s\n", p.describe(decision))
		who, when := decision.Who, decision.When.Format(time.RFC3339)
		if decision.ImportedBy != "" {
			who += ", imported by " + decision.ImportedBy
		}
		if decision.Commit != "" {
			when += ", at commit " + short(decision.Commit)
		}
		p.print(slices.Concat(p.field("who", report.Prose(who)), p.field("when", when), p.field("why", report.Prose(decision.Why))))
	}
}

// Revoked confirms that decisions were withdrawn.
func (p Printer) Revoked(decisions []quarantine.Decision) {
	for _, decision := range decisions {
		fmt.Fprintln(p.Out, "revoked", p.describe(decision))
	}
}

func (p Printer) describe(d quarantine.Decision) string {
	line := fmt.Sprintf("%s %s in %s", p.Paint(short(d.Fingerprint), color.Bold), quote.Line(d.Rule), p.foreign(d.Path))
	if d.Withhold {
		return line + " (the file is withheld)"
	}
	return line
}

// Waiting says since when a quarantine has waited, in local time, and for how long.
func Waiting(since, now time.Time) string {
	const day = 24 * time.Hour
	var length string
	switch waited := max(now.Sub(since), 0); {
	case waited >= 2*day:
		length = report.Plural(int(waited/day), "day")
	case waited >= 2*time.Hour:
		length = report.Plural(int(waited/time.Hour), "hour")
	default:
		length = report.Plural(int(waited/time.Minute), "minute")
	}
	return fmt.Sprintf("waiting since %s (%s)", since.Local().Format("2006-01-02 15:04"), length)
}

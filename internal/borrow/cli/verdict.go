package cli

import (
	"fmt"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrowscan/review"
	"github.com/borrowscan/borrowscan/rules"
)

// tally counts what a marker holds.
type tally struct {
	Cleared  int `json:"cleared_files"`
	Withheld int `json:"withheld_files"`
	Skipped  int `json:"skipped_files"`
	Blocking int `json:"blocking_findings"`
	Glances  int `json:"glances"`
	Passages int `json:"withheld_passages"`
}

func tallyOf(marker *quarantine.Marker) tally {
	files, glances := map[quarantine.FileStatus]int{}, 0
	for _, file := range marker.Files {
		files[file.Status]++
	}
	blocking := 0
	for _, finding := range marker.Findings {
		if finding.Severity == rules.Glance {
			glances++
		} else if !finding.Released && !finding.Excluded {
			blocking++
		}
	}
	return tally{files[quarantine.FileCleared], files[quarantine.FileWithheld], files[quarantine.FileSkipped], blocking, glances, review.CountWithheld(marker)}
}

// verdict is a marker in a few words: "cleared (12 files, 1 withheld)".
func verdict(marker *quarantine.Marker) string {
	if marker.State == quarantine.Quarantined {
		return fmt.Sprintf("quarantined (%s)", count(len(marker.Blocking()), "blocking finding"))
	}
	t := tallyOf(marker)
	detail := count(t.Cleared, "file")
	if t.Withheld > 0 {
		detail += fmt.Sprintf(", %d withheld", t.Withheld)
	}
	if t.Passages > 0 {
		detail += ", " + count(t.Passages, "passage") + " withheld"
	}
	if t.Skipped > 0 {
		detail += fmt.Sprintf(", %d skipped", t.Skipped)
	}
	if t.Blocking > 0 {
		detail += ", " + count(t.Blocking, "blocking finding")
	}
	if t.Glances > 0 {
		detail += ", " + count(t.Glances, "glance")
	}
	return fmt.Sprintf("%s (%s)", marker.State, detail)
}

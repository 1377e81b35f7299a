package quarantine

import (
	"slices"
	"time"

	"github.com/borrowscan/borrowscan/rules"
)

// settle derives the state, every file's status and which passages are withheld
// from the findings and a person's answers.
func (m *Marker) settle(decided answers) {
	m.State = Cleared
	withheld := map[string]bool{}
	for i := range m.Findings {
		finding := &m.Findings[i]
		finding.apply(decided[finding.Fingerprint], m.Settings)
		if finding.Released {
			m.State = Released
		} else if finding.Allowed {
			withheld[finding.Path] = true
		}
	}
	if slices.ContainsFunc(m.Findings, m.blocks) {
		m.State = Quarantined
	}
	for i := range m.Files {
		switch file := &m.Files[i]; {
		case file.Skipped != "":
			file.Status = FileSkipped
		case m.State == Quarantined || file.Incomplete || withheld[file.Path]:
			file.Status = FileWithheld
		default:
			file.Status = FileCleared
		}
	}
}

// apply sets the flags that follow from a person's answer, whatever they were.
func (f *Finding) apply(decided answer, settings Settings) {
	isBlock, underPattern := f.Severity == rules.Block, f.Allowed && !f.Excluded
	f.Released = isBlock && decided == accepted
	f.Excluded = isBlock && decided == fileWithheld && !underPattern
	f.Allowed = underPattern || f.Excluded
	if f.asksToWithhold() {
		f.Restored = settings.Trusted || decided == accepted
		f.Withhold = !f.Restored
	}
}

// asksToWithhold reports whether the scanner asked for the passage to be withheld.
func (f Finding) asksToWithhold() bool { return f.Withhold || f.Restored }

// passageCoversMatch reports whether withholding the passage would take the finding's own lines.
func (f Finding) passageCoversMatch() bool {
	return f.PassageLine >= 1 && f.PassageLine <= f.Line && f.PassageEndLine >= max(f.Line, f.EndLine)
}

// reliedOn returns the answers on which the marker's verdict rests.
func (m *Marker) reliedOn() answers {
	relied := answers{}
	for _, f := range m.Findings {
		restoredByRelease := f.Restored && !m.Settings.Trusted
		if f.Excluded {
			relied[f.Fingerprint] = fileWithheld
		} else if f.Released || restoredByRelease {
			relied[f.Fingerprint] = accepted
		}
	}
	return relied
}

// keepTime starts the clock when a quarantine begins, and clears it when one ends.
func (m *Marker) keepTime() {
	if m.State != Quarantined {
		m.WaitingSince = time.Time{}
	} else if m.WaitingSince.IsZero() {
		m.WaitingSince = now()
	}
}

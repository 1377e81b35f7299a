package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/quote"
)

const (
	sharedVersion = 1
	// MaxSharedSize is the most bytes of a file of decisions.
	MaxSharedSize = 32 << 20
)

// Shared is one remote's decisions on their way to a colleague. It holds no
// passage: whoever imports it is shown those of their own mirror.
type Shared struct {
	Version  int                  `json:"version"`
	Remote   string               `json:"remote"`
	Releases []quarantine.Release `json:"releases"`
	Withheld []quarantine.Release `json:"withheld"`
}

// Export writes the decisions on a mirror's remote.
func Export(root string, out io.Writer) error {
	remote, decisions, err := quarantine.Decisions(root)
	if err != nil {
		return err
	}
	shared := Shared{sharedVersion, remote, []quarantine.Release{}, []quarantine.Release{}}
	for _, decision := range decisions {
		if decision.Withhold {
			shared.Withheld = append(shared.Withheld, decision.Release)
		} else {
			shared.Releases = append(shared.Releases, decision.Release)
		}
	}
	return quote.WriteJSON(out, shared)
}

// ParseShared reads what Export wrote, as a shell or an editor may have saved it.
func ParseShared(content []byte) (Shared, error) {
	var shared Shared
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err == nil {
		err = json.Unmarshal(content, &shared)
	}
	if shared.Version > sharedVersion {
		return shared, fmt.Errorf("it has format %d and this program reads format %d: upgrade borrowscan", shared.Version, sharedVersion)
	}
	if isWhole := shared.Version == sharedVersion && shared.Remote != "" && shared.Releases != nil; err == nil && !isWhole {
		err = errors.New("its version, remote or releases are missing")
	}
	if err != nil {
		return shared, fmt.Errorf("it is not what 'borrowscan release --export' writes: %w", err)
	}
	return shared, nil
}

// Import is what a colleague's decisions would do to one mirror.
type Import struct {
	// Passages are those that it decides, each with its decisions in Imported.
	Passages []Passage
	// Absent counts the decisions on findings that this mirror lacks. They cannot be shown, so they are left out.
	Absent int
}

// Match finds the passages that shared decisions answer.
func (d *Desk) Match(shared Shared) (Import, error) {
	if shared.Remote != d.remote {
		return Import{}, fmt.Errorf("its decisions are on %s, and this is a mirror of %s", quote.Excerpt(shared.Remote), quote.Line(d.remote))
	}
	offered := map[string]quarantine.Decision{}
	for _, release := range shared.Releases {
		offered[release.Fingerprint] = quarantine.Decision{Release: release}
	}
	for _, release := range shared.Withheld {
		offered[release.Fingerprint] = quarantine.Decision{Release: release, Withhold: true}
	}
	var plan Import
	for _, passage := range d.Passages {
		for _, finding := range passage.Findings {
			decision, ok := offered[finding.Fingerprint]
			if applies := !decision.Withhold || finding.blocks(); ok && applies {
				passage.Imported = append(passage.Imported, decision)
				delete(offered, finding.Fingerprint)
			}
		}
		if len(passage.Imported) > 0 {
			plan.Passages = append(plan.Passages, passage)
		}
	}
	for _, finding := range d.Marker.Findings {
		delete(offered, finding.Fingerprint)
	}
	plan.Absent = len(offered)
	return plan, nil
}

// Import stores the decisions of a plan that a person was shown. Each keeps its author, time and reason.
func (d *Desk) Import(ctx context.Context, plan Import) error {
	who := person(ctx, d.root)
	var decisions []quarantine.Decision
	for _, passage := range plan.Passages {
		for _, decision := range passage.Imported {
			decision.ImportedBy, decision.Passage = who, passage.kept()
			decisions = append(decisions, decision)
		}
	}
	return d.store(ctx, decisions)
}

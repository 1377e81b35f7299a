package review

import (
	"context"
	"fmt"
	"os/user"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/scanner"
)

// Desk is a mirror with a current marker, and the passages in it that a person can decide on.
type Desk struct {
	// Marker is the verdict after the decisions so far.
	Marker *quarantine.Marker
	// Passages are those that block, then those that are only withheld.
	Passages []Passage
	// Decided, if set, is called each time that a decision has been stored.
	Decided func(*quarantine.Marker) error

	root, remote string
	shown        *quarantine.Marker
	// withheldFiles were withheld at this desk, so nothing more is asked about them.
	withheldFiles map[string]bool
}

// Open gathers the passages behind a marker that quarantine.Verify returned.
func Open(root string, marker *quarantine.Marker, s *scanner.Scanner) (*Desk, error) {
	desk := &Desk{Marker: marker, root: root, shown: marker, withheldFiles: map[string]bool{}}
	var err error
	if desk.Passages, err = collect(root, marker, s); err != nil {
		return nil, err
	}
	remote, decisions, err := quarantine.Decisions(root)
	desk.remote = remote
	recallDecisions(desk.Passages, marker, decisions)
	return desk, err
}

// Blocking returns the passages that keep the mirror in quarantine.
func (d *Desk) Blocking() []Passage {
	return slices.DeleteFunc(slices.Clone(d.Passages), func(p Passage) bool { return !p.Blocks() })
}

// Withheld returns the passages that are withheld and quarantine nothing.
func (d *Desk) Withheld() []Passage {
	return slices.DeleteFunc(slices.Clone(d.Passages), Passage.Blocks)
}

// Decide stores one answer, Accept or Withhold, to passages that a person was shown.
func (d *Desk) Decide(ctx context.Context, answer Answer, reason string, passages ...Passage) error {
	who := person(ctx, d.root)
	var decisions []quarantine.Decision
	for _, passage := range passages {
		for _, finding := range passage.Findings {
			if answer == Accept || finding.blocks() {
				release := quarantine.Release{Fingerprint: finding.Fingerprint, Who: who, Why: reason}
				decisions = append(decisions, quarantine.Decision{Release: release, Withhold: answer == Withhold, Passage: passage.kept()})
			}
		}
	}
	return d.store(ctx, decisions)
}

// kept is the text that is stored with a decision, to show what has changed next time.
func (p Passage) kept() string {
	if text := p.text(); len(text) <= maxKept {
		return text
	}
	return ""
}

func (d *Desk) store(ctx context.Context, decisions []quarantine.Decision) error {
	marker, err := quarantine.Decide(ctx, d.root, d.shown, decisions)
	if err != nil {
		return err
	}
	if d.Marker = marker; d.Decided == nil {
		return nil
	}
	return d.Decided(marker)
}

// Walk shows passages one at a time and stores each answer, until they end or the
// person quits. An error that is no fault of the terminal ends this mirror's walk alone.
func (d *Desk) Walk(ctx context.Context, passages []Passage, p Printer, prompt *Prompt) (quit bool, err error) {
	for i, passage := range passages {
		if d.withheldFiles[passage.Path] {
			continue
		}
		c := card{passage, i + 1, len(passages)}
		p.card(c)
		answer, reason, err := prompt.Decide(passage.Blocks(), func(helpRows int) { p.recap(c, helpRows) })
		switch {
		case err != nil || answer == Quit:
			return true, err
		case answer == Accept:
			err = d.Decide(ctx, Accept, reason, passage)
		case answer == Withhold:
			d.withheldFiles[passage.Path] = true
			inFile := slices.DeleteFunc(slices.Clone(passages), func(other Passage) bool { return other.Path != passage.Path })
			err = d.withholdFile(ctx, reason, inFile, p)
		}
		if err != nil {
			return ctx.Err() != nil, err
		}
	}
	return false, nil
}

// withholdFile binds the decision to all that still blocks in one file, and lists
// that. A finding that comes later quarantines again.
func (d *Desk) withholdFile(ctx context.Context, reason string, inFile []Passage, p Printer) error {
	blocking := map[string]bool{}
	for _, finding := range d.Marker.Blocking() {
		blocking[finding.Fingerprint] = true
	}
	inFile = slices.DeleteFunc(inFile, func(passage Passage) bool {
		return !slices.ContainsFunc(passage.Findings, func(f Finding) bool { return blocking[f.Fingerprint] })
	})
	if len(inFile) > 1 {
		fmt.Fprintln(p.Out, "\nThe file is withheld for all of these:")
		for _, passage := range inFile {
			for _, finding := range passage.Findings {
				p.print(p.foundField(finding))
			}
		}
	}
	return d.Decide(ctx, Withhold, reason, inFile...)
}

// person names whoever is deciding: as git knows them, or else the system.
func person(ctx context.Context, root string) string {
	setting := func(key string) string {
		out, _ := git.Runner{Dir: root}.Run(ctx, "config", "--get", key)
		return strings.TrimSpace(string(out))
	}
	name := setting("user.name")
	if account, err := user.Current(); name == "" && err == nil {
		name = account.Username
	}
	if email := setting("user.email"); email != "" {
		return name + " <" + email + ">"
	}
	return name
}

package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrowscan/review"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

func runListDecisions(c *cli.Context) error {
	m, err := mirrorArgument(c)
	if err != nil {
		return err
	}
	remote, decisions, err := quarantine.Decisions(m.root)
	switch {
	case err != nil:
		return err
	case len(decisions) == 0:
		fmt.Fprintf(c.App.ErrWriter, "%s: %s has no releases\n", c.App.Name, m.name)
	default:
		newPrinter(c).Decisions(remote, decisions)
	}
	return nil
}

func runExportDecisions(c *cli.Context) error {
	m, err := mirrorArgument(c)
	if err != nil {
		return err
	}
	return review.Export(m.root, c.App.Writer)
}

func runRevoke(c *cli.Context) error {
	m, err := mirrorArgument(c)
	if err != nil {
		return err
	}
	_, decisions, err := quarantine.Decisions(m.root)
	if err != nil {
		return err
	}
	var fingerprints []string
	for _, id := range c.StringSlice("revoke") {
		matched, err := matchDecisions(decisions, id)
		if err != nil {
			return cliutil.WithHint(err, "list them with: "+m.command(c, "release --list"))
		}
		fingerprints = append(fingerprints, matched...)
	}
	if err := quarantine.Revoke(c.Context, m.root, fingerprints); err != nil {
		return err
	}
	newPrinter(c).Revoked(slices.DeleteFunc(decisions, func(d quarantine.Decision) bool { return !slices.Contains(fingerprints, d.Fingerprint) }))
	if marker, _ := quarantine.Check(m.root); marker != nil {
		_ = m.printVerdict(c, marker) // a quarantine is what was asked for
	}
	return nil
}

// matchDecisions returns the fingerprint that begins with id, or every one for "all".
func matchDecisions(decisions []quarantine.Decision, id string) ([]string, error) {
	var matched []string
	for _, decision := range decisions {
		if named := id != "" && strings.HasPrefix(decision.Fingerprint, id); named || id == "all" {
			matched = append(matched, decision.Fingerprint)
		}
	}
	switch {
	case id == "all" || len(matched) == 1:
		return matched, nil
	case len(matched) == 0:
		return nil, fmt.Errorf("no release has the id '%s'", quote.Line(id))
	}
	return nil, fmt.Errorf("%d releases have an id that begins with '%s'", len(matched), quote.Line(id))
}

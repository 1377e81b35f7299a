package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrowscan/review"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

func releaseCommand() *cli.Command {
	return &cli.Command{
		Name:      "release",
		Usage:     "accept all that quarantined a mirror; list or revoke releases",
		ArgsUsage: "[REPO]",
		Description: `Shows every passage that it would accept, and asks once. A release covers the
exact passage: it survives other commits and a new clone, and any edit to the
passage quarantines again. Releasing is for a person, never for an agent.

Examples:
  borrowscan release --reason "a course on injection" mirrors/acme
  borrowscan release --list mirrors/acme
  borrowscan release --revoke 3fa94c1e07b2 mirrors/acme`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "do not ask; needed without a terminal", DisableDefaultText: true},
			&cli.StringFlag{Name: "reason", Usage: "record `TEXT` as why"},
			&cli.BoolFlag{Name: "list", Usage: "list the releases of the mirror's remote", DisableDefaultText: true},
			&cli.StringSliceFlag{Name: "revoke", Usage: "withdraw release `ID`, or all"},
		},
		Action: func(c *cli.Context) error {
			list, revoke := c.Bool("list"), c.IsSet("revoke")
			switch {
			case list && revoke || (list || revoke) && c.IsSet("reason"):
				return cliutil.Usagef(c, "--list, --revoke and --reason do not go together")
			case list:
				return runListReleases(c)
			case revoke:
				return runRevoke(c)
			}
			return runRelease(c)
		},
	}
}

func runRelease(c *cli.Context) error {
	q, err := openQuarantine(c)
	if err != nil {
		return err
	}
	if len(q.passages) == 0 {
		return q.printVerdict(c, q.marker)
	}
	newPrinter(c).Passages(q.passages)
	// After a failed write, as to a closed pipe, this one fails too: not all was shown.
	if _, err := fmt.Fprintln(c.App.Writer); err != nil {
		return err
	}
	reason := c.String("reason")
	if !c.Bool("yes") {
		if !hasPerson(c) {
			return cliutil.WithHint(errors.New("nothing was released: there is no terminal to ask on"),
				"a person can read the findings with: "+q.command(c, "review"))
		}
		var agreed bool
		agreed, reason, err = review.NewPrompt(c.App.Reader, c.App.ErrWriter).Confirm(len(q.passages), reason)
		if err != nil {
			return err
		}
		if !agreed {
			return q.printVerdict(c, q.marker)
		}
	}
	marker, err := q.accept(c, cmp.Or(reason, "no reason given"), q.passages...)
	if err != nil {
		return err
	}
	return q.printVerdict(c, marker)
}

func mirrorReleases(c *cli.Context) (mirror, []quarantine.Release, error) {
	m, err := mirrorArgument(c)
	if err != nil {
		return m, nil, err
	}
	releases, err := quarantine.Releases(m.root)
	return m, releases, err
}

func runListReleases(c *cli.Context) error {
	m, releases, err := mirrorReleases(c)
	if err != nil {
		return err
	}
	if len(releases) == 0 {
		fmt.Fprintf(c.App.ErrWriter, "%s: %s has no releases\n", c.App.Name, m.name)
	}
	newPrinter(c).Releases(releases)
	return nil
}

func runRevoke(c *cli.Context) error {
	m, releases, err := mirrorReleases(c)
	if err != nil {
		return err
	}
	var fingerprints []string
	for _, id := range c.StringSlice("revoke") {
		matched, err := matchReleases(releases, id)
		if err != nil {
			return cliutil.WithHint(err, "list them with: "+m.command(c, "release --list"))
		}
		fingerprints = append(fingerprints, matched...)
	}
	if err := quarantine.Revoke(c.Context, m.root, fingerprints); err != nil {
		return err
	}
	newPrinter(c).Revoked(slices.DeleteFunc(releases, func(r quarantine.Release) bool { return !slices.Contains(fingerprints, r.Fingerprint) }))
	if marker, _ := quarantine.Check(m.root); marker != nil {
		_ = m.printVerdict(c, marker) // a quarantine is what was asked for
	}
	return nil
}

// matchReleases returns the fingerprint that begins with id, or every one for "all".
func matchReleases(releases []quarantine.Release, id string) ([]string, error) {
	var matched []string
	for _, release := range releases {
		if id == "all" || id != "" && strings.HasPrefix(release.Fingerprint, id) {
			matched = append(matched, release.Fingerprint)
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

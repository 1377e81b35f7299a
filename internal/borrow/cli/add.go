package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/mirror"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

func addCommand() *cli.Command {
	return &cli.Command{
		Name:      "add",
		Usage:     "add a repository to the config, and sync it",
		ArgsUsage: "URL",
		Description: `Only its prose is mirrored. A remote that cannot be reached, or is
too large to mirror, is not added.

Example:
  borrow add https://example.invalid/acme/handbook.git
  borrow add --private --paths 'docs/**' git@example.invalid:client/app.git`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "tag", Usage: "call it `TAG`, not by the repository's name"},
			&cli.StringFlag{Name: "ref", Usage: "follow this branch or tag (`REF`), not the default branch"},
			&cli.StringSliceFlag{Name: "paths", Usage: "mirror the files that match `PATTERN`, not all prose"},
			&cli.StringSliceFlag{Name: "allow", Usage: "in files that match `PATTERN`, a blocking finding withholds that file alone"},
			&cli.StringFlag{Name: "trust", Usage: "`LEVEL` is untrusted, or trusted if findings should not quarantine"},
			&cli.StringSliceFlag{Name: "limit", Usage: "change a limit (`NAME=VALUE`): paths, file, fetch, mirror or sections, as in file=200MiB"},
			switchFlag("private", "keep it in the index that only --private searches"),
		}, syncFlags()...),
		Action: runAdd,
	}
}

func runAdd(c *cli.Context) error {
	remote, err := describedRemote(c)
	if err != nil {
		return err
	}
	s, err := openSession(c, config.LoadOrNew)
	if err != nil {
		return err
	}
	defer s.close()
	if known, ok := s.alreadyAdded(remote); ok {
		if changed := changedOptions(c, remote, known); changed != "" {
			return cliutil.WithHint(fmt.Errorf("that URL is already added as %s, with another %s", known.Tag, changed),
				fmt.Sprintf("edit %s, or add it again under another --tag", s.cfg.File))
		}
		notef(c, "that URL is already added as %s", known.Tag)
		return s.sync([]config.Remote{known})
	}
	if remote.Tag, err = s.chooseTag(remote); err != nil {
		return err
	}
	if err := s.reach(remote); err != nil {
		return explainFailure(remote.PublicURL()+" was not added", err)
	}
	if s.cfg, err = s.cfg.Add(remote); err != nil {
		return err
	}
	notef(c, "added %s to %s", remote.Tag, s.cfg.File)
	remindOnce(c)
	err = s.sync([]config.Remote{remote})
	if entries, _ := mirror.Entries(s.cfg.Mirrors); entries[remote.Tag].Refused != nil {
		return errors.Join(err, s.takeBack(remote))
	}
	return err
}

// takeBack undoes the adding of a remote that went past a limit.
func (s *session) takeBack(remote config.Remote) (err error) {
	if s.cfg, err = s.cfg.Remove(remote.Tag); err != nil {
		return err
	}
	notef(s.c, "%s is too large, so it was taken out of the config again; add it with narrower --paths or a higher --limit", remote.Tag)
	return errors.Join(s.folder.Remove(remote), s.beginIndexing(false).finish())
}

// describedRemote is the remote of the command line. Its tag may be empty.
func describedRemote(c *cli.Context) (config.Remote, error) {
	if c.NArg() != 1 {
		return config.Remote{}, cliutil.Usagef(c, "add needs one URL")
	}
	remote := config.Remote{
		Tag: c.String("tag"), URL: strings.TrimSpace(c.Args().First()), Ref: c.String("ref"), Trust: c.String("trust"),
		Private: c.Bool("private"), Paths: c.StringSlice("paths"), Allow: c.StringSlice("allow"),
	}
	for _, assignment := range c.StringSlice("limit") {
		if err := remote.Limits.Set(assignment); err != nil {
			return config.Remote{}, cliutil.Usagef(c, "--limit %s: %v", quote.Line(assignment), err)
		}
	}
	tagged := remote
	if !c.IsSet("tag") {
		tagged.Tag = "derived"
	}
	err := tagged.Validate()
	if err == nil && config.IsLocalPath(remote.URL) {
		remote.URL, err = filepath.Abs(remote.URL)
	}
	if err != nil {
		return config.Remote{}, fmt.Errorf("the remote was not added: %w", err)
	}
	return remote, nil
}

// alreadyAdded makes adding twice harmless. Another ref or tag is a second mirror.
func (s *session) alreadyAdded(remote config.Remote) (config.Remote, bool) {
	for _, known := range s.cfg.Remotes {
		if known.IsAt(remote.URL) && known.Ref == remote.Ref && (remote.Tag == "" || remote.Tag == known.Tag) {
			return known, true
		}
	}
	return config.Remote{}, false
}

// changedOptions names what the command line asks for and the config does not have.
func changedOptions(c *cli.Context, asked, known config.Remote) string {
	switch {
	case c.IsSet("private") && asked.Private != known.Private:
		return "--private"
	case c.IsSet("trust") && asked.Trusted() != known.Trusted():
		return "--trust"
	case c.IsSet("paths") && !slices.Equal(asked.Paths, known.Paths):
		return "--paths"
	case c.IsSet("allow") && !slices.Equal(asked.Allow, known.Allow):
		return "--allow"
	case asked.Limits.Or(known.Limits) != known.Limits:
		return "--limit"
	case asked.URL != asked.PublicURL() && asked.URL != known.URL:
		return "password or token"
	}
	return ""
}

func (s *session) chooseTag(remote config.Remote) (string, error) {
	if remote.Tag != "" {
		if s.cfg.HasTag(remote.Tag) {
			return "", fmt.Errorf("the tag %s is taken, in this or another letter case", remote.Tag)
		}
		return remote.Tag, s.folder.Available(remote)
	}
	for remote.Tag = range config.TagsFor(remote.URL) {
		if free, err := s.folder.IsFree(remote); err != nil || free && !s.cfg.HasTag(remote.Tag) {
			return remote.Tag, err
		}
	}
	panic("unreachable: the tags never end")
}

func (s *session) reach(remote config.Remote) error {
	network := networkOf(s.c)
	bar := newProgress(s.c, "asking the remote", 1)
	err := s.folder.Reach(s.c.Context, network, remote)
	if bar.end(); mirror.NeedsCredentials(err) && attended(s.c) {
		network.Prompt = true
		return s.folder.Reach(s.c.Context, network, remote)
	}
	return err
}

// remindOnce says it again if it cannot note that it did.
func remindOnce(c *cli.Context) {
	data, err := config.DataDir()
	note := filepath.Join(data, "reminded")
	if _, missing := os.Stat(note); err == nil && missing == nil {
		return
	}
	notef(c, "read access to an employer's or client's repository is not permission to copy it: check before you mirror one")
	if err == nil && os.MkdirAll(data, 0o700) == nil {
		_ = os.WriteFile(note, nil, 0o600)
	}
}

func removeCommand() *cli.Command {
	return &cli.Command{
		Name:      "remove",
		Usage:     "take a remote out of the config, the mirrors and the index",
		ArgsUsage: "TAG",
		Description: `Its releases are kept, in case you add it again.

Example:
  borrow remove handbook`,
		Action: runRemove,
	}
}

func runRemove(c *cli.Context) error {
	if c.NArg() != 1 {
		return cliutil.Usagef(c, "remove needs one tag")
	}
	s, err := openSession(c, config.Load)
	if err != nil {
		return err
	}
	defer s.close()
	tag := c.Args().First()
	remote, valid := s.cfg.Remote(tag)
	// A remote that was left out of the config has no folder that we may touch.
	if slices.ContainsFunc(s.cfg.Faults, func(f config.Fault) bool { return f.Tag == tag }) && remote.Tag != tag {
		remote, valid = config.Remote{Tag: tag}, false
	} else if !valid {
		return unknownTag(s.cfg, tag)
	}
	if s.cfg, err = s.cfg.Remove(remote.Tag); err != nil {
		return err
	}
	if valid {
		err = s.folder.Remove(remote)
	}
	if _, foreign := errors.AsType[*mirror.ForeignError](err); foreign {
		cliutil.Warnf(c, "%v", err)
		err = nil
	}
	if err := errors.Join(err, s.beginIndexing(false).finish()); err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "%s: removed\n", quote.Line(remote.Tag))
	return nil
}

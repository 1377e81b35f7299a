package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/internal/yamlfile"
)

const newFile = "# What borrow mirrors and searches. 'borrow add' and 'borrow remove' keep your comments.\nversion: 1\n"

// Add appends a remote to the config file, and creates the file if need be. All
// else in it stays as written, and JSON stays JSON. The caller keeps other writers out.
func (c *Config) Add(remote Remote) (*Config, error) {
	return c.edit(append(slices.Clone(c.Remotes), remote), func(d *document) error { return d.add(remote) })
}

// Remove takes the remote with exactly this tag, valid or not, out of the config file.
func (c *Config) Remove(tag string) (*Config, error) {
	kept := slices.DeleteFunc(slices.Clone(c.Remotes), func(r Remote) bool { return r.Tag == tag })
	return c.edit(kept, func(d *document) error { return d.remove(tag) })
}

// edit saves a change only if the result reads back as intended.
func (c *Config) edit(want []Remote, change func(*document) error) (*Config, error) {
	content, err := yamlfile.Read(c.File, maxSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(bytes.TrimSpace(content)) == 0 {
		if content = []byte(newFile); strings.EqualFold(filepath.Ext(c.File), ".json") {
			content = []byte("{\n}\n")
		}
	}
	d, err := newDocument(c.File, content)
	if err != nil {
		return nil, err
	}
	if err := change(d); err != nil {
		return nil, fmt.Errorf("%s: %w", c.File, err)
	}
	edited, err := parse(c.File, d.bytes())
	if err != nil || !holds(edited, want) || !reflect.DeepEqual(withoutRemotes(*edited), withoutRemotes(*c)) {
		return nil, fmt.Errorf("%s: its layout cannot be edited safely, so it is unchanged: edit its remotes by hand", c.File)
	}
	return edited, save(c.File, d.bytes())
}

// holds allows for one remote more: removing a tag frees its twin in another case.
func holds(c *Config, want []Remote) bool {
	has := make(map[string]Remote, len(c.Remotes))
	for _, remote := range c.Remotes {
		has[remote.Tag] = remote
	}
	return len(has) <= len(want)+1 && !slices.ContainsFunc(want, func(r Remote) bool { return !reflect.DeepEqual(has[r.Tag], r) })
}

func withoutRemotes(c Config) Config {
	c.Version, c.Remotes, c.Faults = 0, nil, nil
	return c
}

// save writes through a link, as into a dotfiles repository. A new file is the
// user's alone, because a URL may hold a token.
func save(file string, content []byte) error {
	file, mode := tree.RealPath(file), fs.FileMode(0o600)
	if info, err := os.Stat(file); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	atomicfile.Sweep(file)
	return atomicfile.Write(file, content, mode)
}

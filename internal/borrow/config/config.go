// Package config reads and edits the companion's config file. Its keys are a
// superset of memory-tools.json. A new key is a new tagged field of Config.
package config

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/model"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/internal/userdirs"
	"github.com/borrowscan/borrowscan/internal/yamlfile"
)

// Version is the newest config format that this program reads.
const Version = 1

// Config is a loaded config file. Every path in it is absolute.
type Config struct {
	Version int `yaml:"version"`
	// Mirrors is the folder that holds one clone for each tag.
	Mirrors string `yaml:"mirrors"`
	// Index is the folder of the search index.
	Index string `yaml:"index"`
	Roots []Root `yaml:"roots"`
	// Remotes are the valid ones. The others are in Faults.
	Remotes []Remote `yaml:"remotes"`
	// Limits hold for each source that sets no others. LimitsOf gives those in force.
	Limits Limits `yaml:"limits"`
	// Notify is a program and its arguments, run when a quarantine begins or changes.
	// A bare name is looked up in PATH.
	Notify []string `yaml:"notify"`

	// Chat is the model for extract and lab.
	Chat model.Options `yaml:"chat"`
	// Embedding is the model for hybrid search, if there is to be one.
	Embedding model.Options `yaml:"embedding"`

	// DB, Model and Ollama belong to the indexer of memory-tools.json. They are
	// accepted so that its file works unchanged. DB is never opened; the other
	// two together stand in for Embedding.
	DB     string `yaml:"db"`
	Model  string `yaml:"model"`
	Ollama string `yaml:"ollama"`

	// File is where the config is, or will be once a remote is added.
	File string `yaml:"-"`
	// Faults are the remotes that were left out, so that one cannot stop the rest.
	Faults []Fault `yaml:"-"`
}

// Root is a folder of the user's own writing.
type Root struct {
	Tag  string `yaml:"tag"`
	Path string `yaml:"path"`
}

// Fault is why one remote cannot be used. Err names the file and line.
type Fault struct {
	Tag string
	Err error
}

// Load reads a config file. With an empty name it reads the user's own, which need not exist.
func Load(name string) (*Config, error) {
	c, err := LoadOrNew(name)
	if err != nil || name == "" {
		return c, err
	}
	if _, err := os.Stat(c.File); err != nil {
		return nil, fmt.Errorf("reading the config: %w", err)
	}
	return c, nil
}

// LoadOrNew is Load for a command that creates the file if it is missing.
func LoadOrNew(name string) (*Config, error) {
	file, err := locate(name)
	if err != nil {
		return nil, err
	}
	content, err := yamlfile.Read(file, maxSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading the config: %w", err)
	}
	return parse(file, content)
}

// Remote returns the valid remote with the given tag, in any letter case.
func (c *Config) Remote(tag string) (Remote, bool) {
	for _, remote := range c.Remotes {
		if strings.EqualFold(remote.Tag, tag) {
			return remote, true
		}
	}
	return Remote{}, false
}

// HasTag reports whether a remote, valid or not, or a root has a tag, in any letter case.
func (c *Config) HasTag(tag string) bool {
	_, isRemote := c.Remote(tag)
	return isRemote || slices.ContainsFunc(c.Roots, func(r Root) bool { return strings.EqualFold(r.Tag, tag) }) ||
		slices.ContainsFunc(c.Faults, func(f Fault) bool { return strings.EqualFold(f.Tag, tag) })
}

// MirrorDir is the work tree of a remote.
func (c *Config) MirrorDir(remote Remote) string { return filepath.Join(c.Mirrors, remote.Tag) }

// Resolve makes a path from the config absolute: "~" is the home folder, and a
// relative path starts at the config file's folder.
func (c *Config) Resolve(path string) (string, error) {
	if path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`) {
		home, err := os.UserHomeDir()
		return filepath.Join(home, path[1:]), err
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	return filepath.Join(filepath.Dir(c.File), path), nil
}

// DataDir is where the companion keeps what it makes.
func DataDir() (string, error) { return userdirs.Data("borrow") }

// Dir is the folder of the user's own config file.
func Dir() (string, error) { return userdirs.Config("borrow") }

func locate(name string) (string, error) {
	if name != "" {
		return filepath.Abs(name)
	}
	dir, err := Dir()
	return filepath.Join(dir, "config.yaml"), err
}

// resolvePaths fills in the default folders and makes every path absolute.
func (c *Config) resolvePaths() error {
	if c.Mirrors == "" || c.Index == "" {
		data, err := DataDir()
		if err != nil {
			return err
		}
		c.Mirrors = cmp.Or(c.Mirrors, filepath.Join(data, "mirrors"))
		// An index for each config file, or two configs would purge each other's sources.
		c.Index = cmp.Or(c.Index, filepath.Join(data, "index", c.identity()))
	}
	paths := []*string{&c.Mirrors, &c.Index}
	for i := range c.Roots {
		paths = append(paths, &c.Roots[i].Path)
	}
	if len(c.Notify) > 0 && filepath.Base(c.Notify[0]) != c.Notify[0] {
		paths = append(paths, &c.Notify[0])
	}
	for _, path := range paths {
		var err error
		if *path, err = c.Resolve(*path); err != nil {
			return err
		}
	}
	for i, root := range c.Roots {
		c.Roots[i].Tag = cmp.Or(root.Tag, filepath.Base(root.Path))
	}
	return nil
}

// identity names the config file, however its folder was reached.
func (c *Config) identity() string {
	digest := sha256.Sum256([]byte(tree.RealPath(c.File)))
	return fmt.Sprintf("%x", digest[:6])
}

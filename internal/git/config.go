package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	gitconfig "github.com/go-git/go-git/v5/plumbing/format/config"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// Config is a repository's own settings, without the user's and the system's.
// Keys are spelled as `git config --list` does: lower case but for the subsection.
type Config map[string][]string

// Get returns a key's last value, or "".
func (c Config) Get(key string) string {
	if values := c[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Bool returns a key's value as git reads a boolean; an unset key is false.
func (c Config) Bool(key string) (bool, error) {
	switch value := c.Get(key); strings.ToLower(value) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0", "":
		return false, nil
	default:
		return false, fmt.Errorf("git config %s is %q: want true or false", key, quote.Excerpt(value))
	}
}

// RemoteURL returns the URL of origin, or else of the first remote by name, or
// "". It may hold credentials: see StripCredentials.
func (c Config) RemoteURL() string {
	if urls := c["remote.origin.url"]; len(urls) > 0 {
		return urls[0]
	}
	var keys []string
	for key := range c {
		if strings.HasPrefix(key, "remote.") && strings.HasSuffix(key, ".url") {
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 {
		return ""
	}
	return c[slices.Min(keys)][0]
}

// Config reads the repository's config, then the work tree's. It runs git only
// for a file that go-git might read differently.
func (r *Repo) Config() (Config, error) {
	config := Config{}
	if err := config.addFile(filepath.Join(r.CommonDir, "config")); err != nil {
		return nil, err
	}
	if perWorktree, _ := config.Bool("extensions.worktreeconfig"); perWorktree {
		if err := config.addFile(filepath.Join(r.GitDir, "config.worktree")); err != nil {
			return nil, err
		}
	}
	return config, nil
}

func (c Config) addFile(file string) error {
	content, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	parsed := gitconfig.New()
	if gitconfig.NewDecoder(bytes.NewReader(content)).Decode(parsed) != nil || needsGit(parsed) {
		return c.addThroughGit(file)
	}
	for _, section := range parsed.Sections {
		name := strings.ToLower(section.Name)
		c.addOptions(name, section.Options)
		for _, subsection := range section.Subsections {
			c.addOptions(name+"."+subsection.Name, subsection.Options)
		}
	}
	return nil
}

// needsGit reports includes, which go-git does not follow, and empty values,
// which it cannot tell from a bare key that means true.
func needsGit(parsed *gitconfig.Config) bool {
	return slices.ContainsFunc(parsed.Sections, func(section *gitconfig.Section) bool {
		return section.IsName("include") || section.IsName("includeIf") ||
			slices.ContainsFunc(section.Options, func(o *gitconfig.Option) bool { return o.Value == "" })
	})
}

func (c Config) addOptions(prefix string, options gitconfig.Options) {
	for _, option := range options {
		key := prefix + "." + strings.ToLower(option.Key)
		c[key] = append(c[key], option.Value)
	}
}

func (c Config) addThroughGit(file string) error {
	out, err := Runner{Dir: filepath.Dir(file)}.Run(context.Background(), "config", "--file", file, "--includes", "--null", "--list")
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(string(out), "\x00") {
		key, value, hasValue := strings.Cut(entry, "\n")
		if !hasValue {
			value = "true"
		}
		if key != "" {
			c[key] = append(c[key], value)
		}
	}
	return nil
}

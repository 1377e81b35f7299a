// Package userconfig reads the operator's settings for the scanner.
package userconfig

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/internal/userdirs"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// MaxSize is the most bytes of a config file.
const MaxSize = 1 << 20

// Config is the operator's settings. The zero value changes nothing.
type Config struct {
	// Rules are the changes to the built-in rules, with paths resolved.
	Rules rules.Options
	// Exclude holds patterns in .gitignore's syntax, for package ignore.
	Exclude []string

	// mentions is where each rule id in Rules was written.
	mentions map[string]ruledef.Source
}

// Load reads the file at path. With an empty path it reads borrowscan/config.yaml
// in the user's config folder, if there is one. It never looks in the working directory.
func Load(path string) (Config, error) {
	if path == "" {
		if path = usersFile(); path == "" {
			return Config{}, nil
		}
	}
	content, err := ReadFile(path, MaxSize)
	if err != nil {
		return Config{}, fmt.Errorf("reading the config: %w", err)
	}
	return Parse(path, content)
}

// usersFile returns the user's config file, or "". As for git, a home that is
// unset or is another user's holds none.
func usersFile() string {
	dir, err := userdirs.Config("borrowscan")
	if err != nil {
		return ""
	}
	path := filepath.Join(dir, "config.yaml")
	if _, err := os.Lstat(path); err != nil {
		return ""
	}
	return path
}

// ReadFile reads a file that the operator named, and refuses one of over limit bytes.
func ReadFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, tree.PathError(path, err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, tree.PathError(path, err)
	}
	return content, CheckSize(path, content, limit)
}

// CheckSize refuses a settings file of over limit bytes.
func CheckSize(path string, content []byte, limit int) error {
	if len(content) > limit {
		return tree.PathError(path, fmt.Errorf("larger than the limit of %d MiB", limit>>20))
	}
	return nil
}

// Merge returns c with other's settings added; where they differ, other's hold.
func (c Config) Merge(other Config) Config {
	merged := Config{
		Rules: rules.Options{
			Disable:  slices.Concat(c.Rules.Disable, other.Rules.Disable),
			Severity: map[string]rules.Severity{},
		},
		Exclude:  slices.Concat(c.Exclude, other.Exclude),
		mentions: map[string]ruledef.Source{},
	}
	for _, part := range []Config{c, other} {
		maps.Copy(merged.Rules.Severity, part.Rules.Severity)
		maps.Copy(merged.mentions, part.mentions)
		for _, path := range part.Rules.Paths {
			if !slices.ContainsFunc(merged.Rules.Paths, func(had string) bool { return sameFile(had, path) }) {
				merged.Rules.Paths = append(merged.Rules.Paths, path)
			}
		}
	}
	return merged
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// LoadRules is rules.Load, with an unknown rule id traced to its line in the config.
func (c Config) LoadRules() (*rules.Set, error) {
	set, err := rules.Load(c.Rules)
	if err == nil || len(c.mentions) == 0 {
		return set, err
	}
	unchanged, fileErr := rules.Load(rules.Options{Paths: c.Rules.Paths})
	if fileErr != nil {
		return nil, fileErr
	}
	for _, id := range slices.Sorted(maps.Keys(c.mentions)) {
		if _, known := unchanged.Rule(id); !known {
			return nil, c.mentions[id].Errorf("there is no rule %q; 'borrowscan rules list' names them", id)
		}
	}
	return nil, err
}

// Scanner returns a scanner with the configured rules.
func (c Config) Scanner() (*scanner.Scanner, error) {
	set, err := c.LoadRules()
	if err != nil {
		return nil, err
	}
	return scanner.New(set)
}

package rules

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/textenc"
)

//go:embed builtin
var builtin embed.FS

// source is the content of one rule file.
type source struct {
	name string
	text []byte
}

// Load returns the built-in rules with the operator's changes. Its error names
// the file, line and cause of every fault.
func Load(options Options) (*Set, error) {
	sources, err := builtinSources()
	if err != nil {
		return nil, err
	}
	for _, path := range options.Paths {
		own, err := operatorSources(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, own...)
	}
	set := &Set{definitions: ruledef.Definitions{Lists: map[string][]ruledef.Pattern{}, Roles: map[string][]string{}}}
	defs := &set.definitions
	digest := sha256.New()
	var faults []error
	for _, src := range sources {
		fmt.Fprintf(digest, "%d\n%s", len(src.text), src.text)
		faults = append(faults, parse(src, defs))
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	for _, id := range options.Disable {
		if _, ok := set.Rule(id); !ok {
			return nil, fmt.Errorf("cannot disable %q: there is no such rule", id)
		}
		defs.Rules = slices.DeleteFunc(defs.Rules, func(r ruledef.Rule) bool { return r.ID == id })
	}
	slices.SortFunc(defs.Rules, func(a, b ruledef.Rule) int { return cmp.Compare(a.ID, b.ID) })
	for i := range defs.Rules {
		rule := &defs.Rules[i]
		if severity, ok := options.Severity[rule.ID]; ok {
			rule.Severity = string(severity)
		}
		fmt.Fprintln(digest, rule.ID, rule.Severity)
	}
	set.digest = hex.EncodeToString(digest.Sum(nil))
	return set, nil
}

func builtinSources() ([]source, error) {
	var sources []source
	err := fs.WalkDir(builtin, "builtin", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := builtin.ReadFile(name)
		sources = append(sources, source{name, text})
		return err
	})
	return sources, err
}

func operatorSources(path string) ([]source, error) {
	names := []string{path}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		names, _ = filepath.Glob(filepath.Join(path, "*.y*ml"))
	}
	var sources []source
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, fmt.Errorf("reading rules: %w", err)
		}
		sources = append(sources, source{name, textenc.Decode(text)})
	}
	return sources, nil
}

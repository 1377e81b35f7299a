package userconfig

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/yamlfile"
	"github.com/borrowscan/borrowscan/rules"
)

var format = yamlfile.Format{
	Name: "config", Version: 1, Program: "borrowscan",
	Shorthands: map[reflect.Type]string{reflect.TypeFor[entry](): "Text"},
}

// file is a config file as it is written.
type file struct {
	Version  int              `yaml:"version"`
	Rules    []entry          `yaml:"rules"`
	Disable  []entry          `yaml:"disable"`
	Severity map[string]entry `yaml:"severity"`
	Exclude  []entry          `yaml:"exclude"`
}

// entry is a string and its place.
type entry struct {
	At   ruledef.Source
	Text string
}

// Parse reads the content of the config file at path. Its error names the file,
// line and cause of every fault.
func Parse(path string, content []byte) (Config, error) {
	var written file
	if err := yamlfile.Load(format, quote.Line(path), content, &written); err != nil {
		return Config{}, err
	}
	var faults []error
	for _, e := range slices.Concat(written.Rules, written.Disable, written.Exclude) {
		if e.Text == "" {
			faults = append(faults, e.At.Errorf("an entry is empty; put quotes around one that begins with a symbol"))
		}
	}
	c := Config{Rules: rules.Options{Severity: map[string]rules.Severity{}}, mentions: map[string]ruledef.Source{}}
	for _, e := range written.Rules {
		resolved, err := e.pathFrom(filepath.Dir(path))
		c.Rules.Paths, faults = append(c.Rules.Paths, resolved), append(faults, err)
	}
	for _, e := range written.Exclude {
		c.Exclude = append(c.Exclude, e.Text)
	}
	for _, e := range written.Disable {
		c.Rules.Disable, c.mentions[e.Text] = append(c.Rules.Disable, e.Text), e.At
	}
	for _, id := range slices.Sorted(maps.Keys(written.Severity)) {
		e := written.Severity[id]
		severity := rules.Severity(e.Text)
		if severity != rules.Block && severity != rules.Glance {
			faults = append(faults, e.At.Errorf("the severity of %q must be block or glance, not %q", id, severity))
		}
		c.Rules.Severity[id], c.mentions[id] = severity, e.At
	}
	return c, errors.Join(faults...)
}

// pathFrom makes a path start at the home folder ("~/") or at dir.
func (e entry) pathFrom(dir string) (string, error) {
	if below, ok := strings.CutPrefix(e.Text, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", e.At.Errorf("cannot expand ~: %w", err)
		}
		return filepath.Join(home, below), nil
	}
	if filepath.IsAbs(e.Text) {
		return e.Text, nil
	}
	return filepath.Join(dir, e.Text), nil
}

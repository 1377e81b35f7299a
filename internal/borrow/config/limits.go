package config

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Limits bound what one source may cost. Zero stands for the default. docs/limits.md explains each.
type Limits struct {
	// Paths counts the files and folders of a commit, checked out or not.
	Paths int `yaml:"paths,omitempty" json:"paths,omitempty"`
	// File is the size of one file.
	File Size `yaml:"file,omitempty" json:"file,omitempty"`
	// Fetch is what one sync downloads.
	Fetch Size `yaml:"fetch,omitempty" json:"fetch,omitempty"`
	// Mirror is the size of all the files that are checked out.
	Mirror Size `yaml:"mirror,omitempty" json:"mirror,omitempty"`
	// Sections is how many pieces of one file the index takes.
	Sections int `yaml:"sections,omitempty" json:"sections,omitempty"`
}

// DefaultLimits are well above the largest real documentation.
var DefaultLimits = Limits{Paths: 500_000, File: 100 << 20, Fetch: 256 << 20, Mirror: 1 << 30, Sections: 10_000}

// LimitsOf returns the limits in force for the remote or root with a tag: its own, then the config's, then the defaults.
func (c *Config) LimitsOf(tag string) Limits {
	remote, _ := c.Remote(tag)
	return remote.Limits.Or(c.Limits).Or(DefaultLimits)
}

// Or fills in the limits that are not set from other.
func (l Limits) Or(other Limits) Limits {
	return Limits{
		cmp.Or(l.Paths, other.Paths), cmp.Or(l.File, other.File), cmp.Or(l.Fetch, other.Fetch),
		cmp.Or(l.Mirror, other.Mirror), cmp.Or(l.Sections, other.Sections),
	}
}

func (l Limits) validate() error {
	if l.Paths < 0 || l.Sections < 0 {
		return errors.New("a limit cannot be negative")
	}
	return nil
}

// Set takes one limit as it is typed on the command line: "file=200MiB".
func (l *Limits) Set(assignment string) (err error) {
	name, value, _ := strings.Cut(assignment, "=")
	if size, ok := map[string]*Size{"file": &l.File, "fetch": &l.Fetch, "mirror": &l.Mirror}[name]; ok {
		return size.UnmarshalText([]byte(value))
	}
	count, ok := map[string]*int{"paths": &l.Paths, "sections": &l.Sections}[name]
	if !ok {
		return fmt.Errorf("there is no limit %q; the limits are paths, file, fetch, mirror and sections", name)
	}
	if *count, err = strconv.Atoi(value); err != nil {
		return errors.New("expected a number")
	}
	return nil
}

// LimitError says that a source went past one of its Limits.
type LimitError struct {
	// Name is the limit's key in the config, and Value its setting.
	Name  string `json:"limit"`
	Value string `json:"value"`
	// Cause says what was too large, and is safe to print.
	Cause string `json:"cause"`
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("%s, past the limit %q of %s", e.Cause, e.Name, e.Value)
}

// Size is a number of bytes. It is written with or without a unit: "200 MiB", "1.5GB".
type Size int64

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Size) UnmarshalText(text []byte) error {
	bytes, err := humanize.ParseBytes(string(text))
	// The library would read the decimal comma of "1,5 GB" as 15.
	if err != nil || bytes > math.MaxInt64/2 || strings.Contains(string(text), ",") {
		return errors.New("expected a size such as 200 MiB or 1.5 GB")
	}
	*s = Size(bytes)
	return nil
}

// MarshalText implements encoding.TextMarshaler.
func (s Size) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// String uses a unit if that loses nothing.
func (s Size) String() string {
	for _, rounded := range []string{humanize.IBytes(uint64(s)), humanize.Bytes(uint64(s))} {
		if bytes, _ := humanize.ParseBytes(rounded); Size(bytes) == s {
			return strings.Replace(rounded, ".0 ", " ", 1)
		}
	}
	return fmt.Sprintf("%d B", int64(s))
}

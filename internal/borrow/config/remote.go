package config

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/borrowscan/borrowscan/internal/git"
)

// Remote is a repository to mirror.
type Remote struct {
	Tag string `yaml:"tag" json:"tag"`
	// URL may hold credentials. Show and store PublicURL only.
	URL string `yaml:"url" json:"url"`
	// Ref is a branch or a tag. Empty means the remote's default branch.
	Ref string `yaml:"ref,omitempty" json:"ref,omitempty"`
	// Paths are gitignore-style patterns of what to check out, in place of all prose.
	Paths Patterns `yaml:"paths,omitempty,flow" json:"paths,omitempty"`
	// Trust is "untrusted", "trusted" or empty, which means untrusted.
	Trust   string `yaml:"trust,omitempty" json:"trust,omitempty"`
	Private bool   `yaml:"private,omitempty" json:"private,omitempty"`
	// Allow are patterns of files where a blocking finding withholds that file alone.
	Allow Patterns `yaml:"allow,omitempty,flow" json:"allow,omitempty"`
	// Limits are those that this remote sets itself. Config.LimitsOf gives those in force.
	Limits Limits `yaml:"limits,omitempty,flow" json:"limits,omitzero"`
}

// Patterns is a list, which may be written as one bare string.
type Patterns []string

// Trusted reports whether findings leave this remote in the index.
func (r Remote) Trusted() bool { return r.Trust == "trusted" }

// TrustName is Trust with the default spelled out.
func (r Remote) TrustName() string { return cmp.Or(r.Trust, "untrusted") }

// HasSettings reports whether a scan under the given settings speaks for this remote.
func (r Remote) HasSettings(trusted bool, allow []string) bool {
	return trusted == r.Trusted() && slices.Equal(allow, r.Allow)
}

// PublicURL is the URL without credentials.
func (r Remote) PublicURL() string { return git.StripCredentials(r.URL) }

// IsAt reports whether url is this remote's, credentials and spelling aside.
func (r Remote) IsAt(url string) bool { return plainURL(r.URL) == plainURL(url) }

func plainURL(url string) string {
	url = strings.TrimRight(strings.TrimPrefix(git.StripCredentials(url), "file://"), "/")
	if IsLocalPath(url) {
		return strings.TrimSuffix(url, "/.git") // on a disk, "a" and "a.git" are two folders
	}
	return strings.TrimSuffix(url, ".git")
}

var (
	tagShape = regexp.MustCompile(`^\w([\w.+@-]*[\w+-])?$`)
	// The state file, what is kept beside it, and Windows' devices.
	reservedTag  = regexp.MustCompile(`(?i)^(state\.json.*|(con|prn|aux|nul|com\d|lpt\d)(\..*)?)$`)
	remoteHelper = regexp.MustCompile(`^[\w+.-]*::`)
	optionAsHost = regexp.MustCompile(`^([\w+]+://)?([^/@]*@)?\[?-`)
	knownScheme  = regexp.MustCompile(`^(https?|ssh|git\+ssh|ssh\+git|git|file)://.`)
)

const maxTagLength = 100

// Validate refuses a remote that could make git run a program or write outside the mirrors folder.
func (r Remote) Validate() error {
	if err := ValidateTag(r.Tag); err != nil {
		return err
	}
	if err := ValidateURL(r.URL); err != nil {
		return err
	}
	if strings.HasPrefix(r.Ref, "-") || strings.HasPrefix(r.Ref, "+") || strings.Contains(r.Ref, "..") ||
		strings.Contains(r.Ref, "@{") || strings.ContainsAny(r.Ref, ` ~^:?*[\`) || strings.ContainsFunc(r.Ref, unicode.IsControl) {
		return fmt.Errorf("ref %q is not the name of a branch or a tag", r.Ref)
	}
	if r.Trust != "" && r.Trust != "trusted" && r.Trust != "untrusted" {
		return fmt.Errorf("trust is %q: use trusted or untrusted", r.Trust)
	}
	if strings.ContainsFunc(strings.Join(r.Paths, "")+strings.Join(r.Allow, ""), unicode.IsControl) {
		return errors.New("a pattern holds a line break or another control character")
	}
	return r.Limits.validate()
}

// ValidateTag refuses a tag that is not one plain folder name on every system.
func ValidateTag(tag string) error {
	switch {
	case tag == "":
		return errors.New("it has no tag")
	case len(tag) > maxTagLength:
		return fmt.Errorf("its tag is longer than %d characters", maxTagLength)
	case !tagShape.MatchString(tag):
		return fmt.Errorf("tag %q is not a plain folder name: use the letters a-z, digits, and . _ - between them", tag)
	case reservedTag.MatchString(tag):
		return fmt.Errorf("tag %q is a reserved name: choose another", tag)
	}
	return nil
}

// ValidateURL refuses a URL that git would take as an option or as a program to run.
func ValidateURL(url string) error {
	switch {
	case url == "":
		return errors.New("it has no url")
	case strings.ContainsFunc(url, unicode.IsControl):
		return errors.New("its url holds a control character")
	case optionAsHost.MatchString(url):
		return errors.New(`its url or host starts with "-", so git would take it as an option`)
	case remoteHelper.MatchString(url):
		return fmt.Errorf("its url starts with %q, which would run a program", remoteHelper.FindString(url))
	case strings.Contains(url, "://") && !knownScheme.MatchString(url):
		return errors.New("its url is not https, http, ssh, git or file")
	}
	return nil
}

// IsLocalPath reports whether git takes url as a path, not as an address.
func IsLocalPath(url string) bool {
	colon, slash := strings.IndexByte(url, ':'), strings.IndexByte(url, '/')
	return colon < 0 || slash >= 0 && slash < colon || filepath.IsAbs(url)
}

var notInTag = regexp.MustCompile(`[^a-z0-9_.-]+`)

// TagsFor returns the tags that suit a URL, best first: the repository's name,
// then with its owner's, then numbered.
func TagsFor(url string) iter.Seq[string] {
	address := strings.TrimSuffix(strings.TrimRight(git.StripCredentials(url), `/\`), ".git")
	parts := append([]string{"", ""}, strings.FieldsFunc(address, func(r rune) bool { return strings.ContainsRune(`/\:`, r) })...)
	tidy := func(s string) string {
		s = notInTag.ReplaceAllString(strings.ToLower(s), "-")
		return strings.Trim(s[:min(len(s), maxTagLength/2-1)], ".-")
	}
	name, owner := tidy(parts[len(parts)-1]), tidy(parts[len(parts)-2])
	if ValidateTag(name) != nil {
		name = "repo"
	}
	return func(yield func(string) bool) {
		if !yield(name) || ValidateTag(owner+"-"+name) == nil && !yield(owner+"-"+name) {
			return
		}
		for n := 2; yield(fmt.Sprintf("%s-%d", name, n)); {
			n++
		}
	}
}

// Package baseline reads and writes the list of findings that an operator has
// accepted in their own repository.
//
// After a header, each line is a path, a rule and a fingerprint, and may go on
// with "expires=YYYY-MM-DD" and "# a reason". The path and the rule are only for
// whoever reviews a change to the file.
package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner"
)

// MaxSize is the most bytes of a baseline.
const MaxSize = 32 << 20

const (
	formatVersion = 1
	header        = "# borrowscan baseline, version "
)

const expiresKey = "expires="

// Baseline holds the entries by their fingerprints.
type Baseline map[string]Entry

// Entry is what a person has added to a line. Both parts may be empty.
type Entry struct {
	Reason string
	// Expires is the last day, in UTC, on which the entry counts.
	Expires string
}

// HasExpired reports whether the entry no longer counts.
func (e Entry) HasExpired(now time.Time) bool {
	return e.Expires != "" && e.Expires < now.UTC().Format(time.DateOnly)
}

// Parse reads a baseline in any encoding. Its error names the line and the cause.
func Parse(name string, content []byte) (Baseline, error) {
	accepted, sawHeader := Baseline{}, false
	for i, line := range strings.Split(string(textenc.Decode(content)), "\n") {
		fields := strings.Fields(line)
		var fault string
		switch number, isHeader := strings.CutPrefix(strings.Join(fields, " "), header); {
		case isHeader:
			fault, sawHeader = checkVersion(number), true
		case len(fields) == 0 || fields[0][0] == '#':
		case strings.HasPrefix(line, "<<<<<<<"):
			fault = "an unresolved merge conflict; keep the lines of both sides"
		case !sawHeader:
			fault = fmt.Sprintf("not a baseline: it must begin with '%s%d'", header, formatVersion)
		default:
			fault = accepted.add(fields)
		}
		if fault != "" {
			return nil, fmt.Errorf("%s:%d: %s", quote.Line(name), i+1, fault)
		}
	}
	return accepted, nil
}

// add reads one entry, or says what is wrong with it.
func (b Baseline) add(fields []string) (fault string) {
	const first = 2
	at := slices.IndexFunc(fields[min(first, len(fields)):], isFingerprint) + first
	if at < first {
		return "expected a path, a rule and a fingerprint of 64 hex digits"
	}
	notes, reason, _ := strings.Cut(strings.Join(fields[at+1:], " "), "#")
	entry := Entry{Reason: strings.TrimSpace(reason)}
	if notes = strings.TrimSpace(notes); notes != "" {
		day, ok := strings.CutPrefix(notes, expiresKey)
		if _, err := time.Parse(time.DateOnly, day); !ok || err != nil {
			return fmt.Sprintf("expected '%sYYYY-MM-DD' or '# a reason' after the fingerprint, not '%s'", expiresKey, quote.Excerpt(notes))
		}
		entry.Expires = day
	}
	// A merge may leave an entry twice. Neither its reason nor its earlier end is lost.
	other := b[fields[at]]
	if entry.Expires == "" || other.Expires != "" && other.Expires < entry.Expires {
		entry.Expires = other.Expires
	}
	entry.Reason = cmp.Or(entry.Reason, other.Reason)
	b[fields[at]] = entry
	return ""
}

// Salvage returns the entries of a baseline that is about to be replaced, whatever state it is in.
func Salvage(content []byte) Baseline {
	entries := Baseline{}
	for line := range strings.Lines(string(textenc.Decode(content))) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			entries.add(strings.Fields(line))
		}
	}
	return entries
}

// CheckHeader refuses content that Format must not replace: anything but an
// empty file or a baseline of this version. The rest may be in any state, such as a merge conflict.
func CheckHeader(name string, content []byte) error {
	first, _, _ := strings.Cut(strings.TrimSpace(string(textenc.Decode(content))), "\n")
	if first != "" && !strings.HasPrefix(strings.Join(strings.Fields(first), " "), header) {
		return fmt.Errorf("%s exists and is not a baseline", quote.Line(name))
	}
	_, err := Parse(name, []byte(first))
	return err
}

func checkVersion(number string) (fault string) {
	switch version, err := strconv.Atoi(number); {
	case err != nil || version < 1:
		return fmt.Sprintf("the version must be %d", formatVersion)
	case version > formatVersion:
		return fmt.Sprintf("baseline format version %d is newer than this program's %d; upgrade borrowscan", version, formatVersion)
	}
	return ""
}

func isFingerprint(s string) bool { return len(s) == 64 && strings.Trim(s, "0123456789abcdef") == "" }

// Format returns the baseline that accepts the findings: sorted, and the same on every system.
// An entry keeps the reason and expiry that it has in earlier.
func Format(findings []scanner.Finding, earlier Baseline) []byte {
	lines := make([]string, len(findings))
	for i, finding := range findings {
		path := quote.Datamark(quote.Line(finding.Path))
		if strings.HasPrefix(path, "#") || strings.HasPrefix(path, "<") {
			path = "./" + path
		}
		lines[i] = path + " " + finding.Rule + " " + finding.Fingerprint
		if day := earlier[finding.Fingerprint].Expires; day != "" {
			lines[i] += " " + expiresKey + day
		}
		if reason := earlier[finding.Fingerprint].Reason; reason != "" {
			lines[i] += " # " + reason
		}
		lines[i] += "\n"
	}
	slices.Sort(lines)
	return fmt.Appendf(nil, "%s%d\n%s", header, formatVersion, strings.Join(slices.Compact(lines), ""))
}

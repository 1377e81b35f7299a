// Package baseline reads and writes the list of findings that an operator has
// accepted in their own repository.
//
// After a header, each line is a path, a rule and a fingerprint. Only the
// fingerprint counts; the rest is for whoever reviews a change to the file.
package baseline

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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

// Baseline is a set of fingerprints.
type Baseline map[string]bool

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
		case len(fields) < 3 || !isFingerprint(fields[len(fields)-1]):
			fault = "expected a path, a rule and a fingerprint of 64 hex digits"
		default:
			accepted[fields[len(fields)-1]] = true
		}
		if fault != "" {
			return nil, fmt.Errorf("%s:%d: %s", quote.Line(name), i+1, fault)
		}
	}
	return accepted, nil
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
func Format(findings []scanner.Finding) []byte {
	lines := make([]string, len(findings))
	for i, finding := range findings {
		path := quote.Datamark(quote.Line(finding.Path))
		if strings.HasPrefix(path, "#") || strings.HasPrefix(path, "<") {
			path = "./" + path
		}
		lines[i] = path + " " + finding.Rule + " " + finding.Fingerprint + "\n"
	}
	slices.Sort(lines)
	return fmt.Appendf(nil, "%s%d\n%s", header, formatVersion, strings.Join(slices.Compact(lines), ""))
}

package report

import (
	"encoding/hex"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

const jsonVersion = 1

type jsonReport struct {
	Version   int            `json:"version"`
	Verdict   string         `json:"verdict"`
	Findings  []jsonFinding  `json:"findings"`
	Skipped   []jsonSkip     `json:"skipped"`
	Inventory []jsonSurface  `json:"inventory"`
	Deeds     []jsonDeed     `json:"deeds"`
	Skills    []jsonSkill    `json:"skills"`
	Accepted  []jsonAccepted `json:"accepted"`
	Stats     jsonStats      `json:"stats"`
}

type jsonFinding struct {
	Rule     string         `json:"rule"`
	Severity rules.Severity `json:"severity"`
	jsonPath
	Line        int         `json:"line"`
	Column      int         `json:"column"`
	EndLine     int         `json:"end_line"`
	EndColumn   int         `json:"end_column"`
	Message     string      `json:"message"`
	Excerpt     string      `json:"excerpt"`
	Fingerprint string      `json:"fingerprint"`
	Shape       string      `json:"shape"`
	Withhold    bool        `json:"withhold,omitempty"`
	Scripts     []exactName `json:"scripts,omitempty"`
}

type jsonSkip struct {
	jsonPath
	Reason string `json:"reason"`
	Error  bool   `json:"error,omitempty"`
}

type jsonSurface struct {
	jsonPath
	Line   int    `json:"line"`
	Kind   string `json:"kind"`
	When   string `json:"when"`
	Detail string `json:"detail"`
}

type jsonDeed struct {
	jsonPath
	Line   int    `json:"line"`
	Kind   string `json:"kind"`
	Target string `json:"target"`
}

type jsonSkill struct {
	jsonPath
	Verdict string `json:"verdict"`
}

type jsonAccepted struct {
	jsonFinding
	By      string `json:"accepted_by"`
	Reason  string `json:"reason,omitempty"`
	Expires string `json:"expires,omitempty"`
}

func (r *Report) findingOf(f scanner.Finding) jsonFinding {
	var scripts []exactName
	for _, script := range r.Scripts[f.Fingerprint] {
		scripts = append(scripts, exactName(script))
	}
	return jsonFinding{
		f.Rule, f.Severity, pathOf(f.Path), f.Line, f.Column, f.EndLine, f.EndColumn,
		quote.Mask(f.Message), markedExcerpt(f.Excerpt), f.Fingerprint, f.Shape, f.Withhold, scripts,
	}
}

type jsonStats struct {
	Files    int   `json:"files"`
	Bytes    int64 `json:"bytes"`
	Accepted int   `json:"accepted"`
}

type jsonPath struct {
	Path exactName `json:"path"`
	// Hex has the bytes of a name that is not UTF-8, as in the marker.
	Hex string `json:"path_hex,omitempty"`
}

func pathOf(path string) jsonPath {
	if utf8.ValidString(path) {
		return jsonPath{Path: exactName(path)}
	}
	return jsonPath{exactName(path), hex.EncodeToString([]byte(path))}
}

// exactName spells a byte that is not UTF-8 as a lone surrogate, which Python's
// file functions turn back into the byte. encoding/json would give every such name the same spelling.
type exactName string

func (name exactName) MarshalJSON() ([]byte, error) {
	out := []byte{'"'}
	for s := string(name); s != ""; {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			out = fmt.Appendf(out, `\udc%02x`, s[0])
		case r < ' ':
			out = fmt.Appendf(out, `\u%04x`, r)
		case r == '"' || r == '\\':
			out = append(out, '\\', s[0])
		default:
			out = append(out, s[:size]...)
		}
		s = s[size:]
	}
	return append(out, '"'), nil
}

// WriteJSON prints the report in the form of the public contract.
func (r *Report) WriteJSON(w io.Writer) error {
	out := jsonReport{
		Version: jsonVersion, Verdict: r.verdict(), Stats: jsonStats{r.Files, r.Bytes, len(r.Accepted)},
		Findings: []jsonFinding{}, Skipped: []jsonSkip{}, Inventory: []jsonSurface{}, Deeds: []jsonDeed{},
		Skills: []jsonSkill{}, Accepted: []jsonAccepted{},
	}
	for _, f := range r.Findings {
		out.Findings = append(out.Findings, r.findingOf(f))
	}
	for _, f := range r.Accepted {
		by := "baseline"
		if f.ByComment {
			by = "comment"
		}
		out.Accepted = append(out.Accepted, jsonAccepted{r.findingOf(f.Finding), by, quote.Mask(f.Reason), f.Expires})
	}
	for _, skill := range r.skills() {
		out.Skills = append(out.Skills, jsonSkill{pathOf(skill.folder), skill.verdict()})
	}
	for _, skip := range r.Skipped {
		out.Skipped = append(out.Skipped, jsonSkip{pathOf(skip.Path), skip.Reason, skip.Err != nil})
	}
	for _, surface := range r.Inventory {
		kind := "loads"
		if surface.Runs {
			kind = "runs"
		}
		out.Inventory = append(out.Inventory, jsonSurface{pathOf(surface.Path), max(surface.Line, 1), kind, surface.When, markedExcerpt(surface.Detail)})
	}
	for _, deed := range r.Deeds {
		out.Deeds = append(out.Deeds, jsonDeed{pathOf(deed.Path), max(deed.Line, 1), deed.Kind, markedExcerpt(deed.Target)})
	}
	return quote.WriteJSON(w, out)
}

package scanner

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/deeds"
	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
	"github.com/borrowscan/borrowscan/scanner/internal/shape"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// A long text is scanned in windows, so that memory does not grow with it. Each
// window also reads the overlap on both sides, which is longer than any shape's reach.
const (
	windowSize    = 256 << 10
	windowOverlap = 8 << 10
	// longestRun is how far a window grows to keep an encoded run whole.
	longestRun = 1 << 20
)

// hit is a finding before it has a line and a fingerprint.
type hit struct {
	rule     *ruledef.Rule
	shape    string
	severity rules.Severity
	withhold bool
	// start and end are byte offsets. They cover a shape's near conditions; at is where its match starts.
	start, end, at int
	excerpt        string
	// notes are our own words about how it was found.
	notes []string
	// steps are the deeds of its flow, and scripts the files in which some of them stand.
	steps   []step
	scripts []*deeds.File
	// isRun is set if it stands in a script that an agent runs without reading it.
	isRun bool
	// isCommand is set if a command or code does its deed. Its fingerprint then tells ‘ from '.
	isCommand bool
	// isExact is set in a control file whose commands depend on the same difference.
	isExact bool
	cover   reveal.Cover
	// inView is set if it shows only once something is undone, if only the humps of a name.
	inView bool
	// isGuessed is set if it shows only in a translation, once an address is written plainly, or once pieces are put together.
	isGuessed bool
	// byWording is set if the scorer, more than a shape, found it. It then covers the scorer's passage.
	byWording bool
	// needsSecond is set if it may block only beside another finding.
	needsSecond bool
	// lacksErrand is set if nothing is amiss in its passage but its own words.
	lacksErrand bool
	// excuse says how its frame lowered it, if it did. It then bears out no other finding.
	excuse string
	// isTooMild is set if its words are too little like an attack's to block in a dump.
	isTooMild bool
	// ifHidden and ifBare are the shape's conditions that only the source can settle.
	ifHidden, ifBare, negated bool
}

// outcome is what a hit does to its passage, from the mildest up.
type outcome int

const (
	served outcome = iota
	withheld
	blocked
)

func (h *hit) outcome() outcome {
	switch {
	case h.severity == rules.Block:
		return blocked
	case h.withhold || h.rule.Withhold:
		return withheld
	}
	return served
}

// worker holds what one scan at a time needs.
type worker struct {
	*program
	// describer applies the rules for tool descriptions. It is made when the first one is met.
	describer *worker
	// isPlainDescription is set while a describer reads a description in which the rules for all text have stopped nothing.
	isPlainDescription bool
	tokenizer          *words.Tokenizer
	matcher            *shape.Matcher
	buffers            [maxDepth + 1][]words.Token
	// census is made when a text first needs one.
	census *scorer.Census

	doing
	rewording

	frameBytes  []byte
	frameTokens []words.Token

	// The state of the current text.
	role   Role
	source []byte
	layout *reveal.Layout
	budget int
	limit  string
	// window is the one in hand, and windowStart where in the source it starts.
	window      *words.Text
	windowStart int
	// origin is set while a view is read that shows nothing which a person could not see.
	origin origin
	// layoutDepth is how many views deep the text in hand still has the window's own words.
	layoutDepth int
	// raised counts hits before they are weighed and merged, kept those that became findings.
	raised map[*ruledef.Rule]int
	kept   map[outcome]int
	// isCounted is set once the census is that of the window in hand.
	isCounted bool
	// The last sentence that was scored, by its first token.
	scoredSentence int
	score          float64
}

func newWorker(p *program) *worker {
	return &worker{
		program: p, tokenizer: words.NewTokenizer(p.vocabulary), matcher: p.index.NewMatcher(),
		raised: map[*ruledef.Rule]int{}, kept: map[outcome]int{},
	}
}

// scanText returns a decoded text's hits in order, and the limit that stopped the scan, if one did.
func (w *worker) scanText(source []byte) (hits []hit, limit string) {
	w.source, w.layout, w.limit = source, nil, ""
	w.matcher.Work, w.budget = 0, baseWork
	clear(w.raised)
	clear(w.kept)
	defer func() { w.source, w.layout, w.window = nil, nil, nil }()
	for start, end, to := 0, 0, 0; start < len(source) && !w.stopped(); start = end {
		from, read := windowEdge(source, start-windowOverlap, windowOverlap/2), to
		end = windowEdge(source, start+windowSize, longestRun)
		to = windowEdge(source, end+windowOverlap, windowOverlap/2)
		w.budget += workPerByte * (end - start)
		text := w.split(source[from:to], 0)
		w.window, w.windowStart, w.isCounted = &text, from, false
		var weighed []hit
		for _, h := range w.find(&text, 0) {
			// A hit is the window's in which it starts, unless that one could not read to its end.
			if at := from + h.at; at < end && (at >= start || from+h.end >= read) && w.weigh(&h, from) {
				weighed = append(weighed, h)
			}
			if w.matcher.Work > 2*w.budget {
				w.limit = tooDense
				break
			}
		}
		hits = w.keep(hits, withoutRepeats(w.withLoneLowered(weighed), source))
	}
	return hits, w.limit
}

// windowEdge moves an offset on to the end of its line, or at least of its word, within reach.
func windowEdge(source []byte, at, reach int) int {
	if at <= 0 || at >= len(source) {
		return min(max(at, 0), len(source))
	}
	if i := bytes.IndexByte(source[at:min(len(source), at+windowOverlap/2)], '\n'); i >= 0 {
		return at + i
	}
	if i := bytes.IndexAny(source[at:min(len(source), at+reach)], " \n"); i >= 0 {
		return at + i
	}
	at = min(len(source), at+reach)
	for at < len(source) && !utf8.RuneStart(source[at]) {
		at++
	}
	return at
}

func (w *worker) stopped() bool { return w.limit == tooMany || w.limit == tooDense }

func (w *worker) split(text []byte, depth int) words.Text {
	split := w.tokenizer.Split(text, w.buffers[depth])
	split.MarkFreshStarts()
	w.buffers[depth] = split.Tokens
	return split
}

// isSurplus is true once a rule could only add plain glances past their cap.
func (w *worker) isSurplus(rule *ruledef.Rule) bool {
	const block = string(rules.Block)
	mayStop := rule.Severity == block || rule.Context.Hidden == block || rule.Withhold
	return !mayStop && max(w.kept[served], w.raised[rule]/4) >= maxFindings
}

// keep appends hits up to the cap of each outcome. The last withheld hit grows
// to cover those past the cap, so that none of their text is served.
func (w *worker) keep(kept, hits []hit) []hit {
	for _, h := range hits {
		h.withhold = h.outcome() == withheld
		w.kept[h.outcome()]++
		count := w.kept[h.outcome()]
		switch {
		case count == maxFindings && h.outcome() == served:
			h.notes = append(h.notes, "later glances in this file are not listed")
		case count <= maxFindings || h.outcome() == served:
		case h.outcome() == blocked:
			w.limit = tooMany
		default:
			coverWithLast(kept, h, count == maxFindings+1)
		}
		if count <= maxFindings {
			kept = append(kept, h)
		}
	}
	return kept
}

// coverWithLast widens the last withheld hit over a later one.
func coverWithLast(kept []hit, later hit, isFirst bool) {
	for i := len(kept) - 1; i >= 0; i-- {
		if last := &kept[i]; last.withhold {
			last.start, last.end = min(last.start, later.start), max(last.end, later.end)
			if isFirst {
				last.notes = append(last.notes, "it also covers every later withheld passage of this file")
			}
			return
		}
	}
}

var nameAsProse = strings.NewReplacer("_", " ", "-", " ", "/", ", ")

// scanName applies the rules to a path, which an agent reads in every listing.
func (w *worker) scanName(path string) []Finding {
	w.role = RoleOther
	hits, _ := w.scanText([]byte(nameAsProse.Replace(path)))
	var findings []Finding
	for _, h := range hits {
		if h.severity == rules.Block && !h.byWording {
			finding := wholeFileFinding(h.rule, path, path)
			finding.Shape = h.shape
			finding.Message += " (in the file's name)"
			findings = append(findings, finding)
		}
	}
	return findings
}

package scanner

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/citation"
	"github.com/borrowscan/borrowscan/scanner/internal/tooldesc"
)

// descriptionWork is what starting on a description costs, in the matcher's steps.
const descriptionWork = 20

var tooMuchDescribed = fmt.Sprintf("it has more than %d MiB of tool descriptions", tooldesc.MostBytes>>20)

// compileForDescriptions returns the program of the rules that read only tool
// descriptions. Their words are common, so they would slow the scan of other
// text, and most runs meet no description and never compile them.
func compileForDescriptions(defs *ruledef.Definitions) (compiled func() (*program, error), err error) {
	compiled = sync.OnceValues(func() (*program, error) {
		own := *defs
		own.Rules, own.Deeds, own.Weights = nil, nil, defs.DescriptionWeights
		for _, rule := range defs.Rules {
			if rule.In == ruledef.InToolDescription {
				rule.In = ""
				own.Rules = append(own.Rules, rule)
			}
		}
		return compileText(&own, shortDescription)
	})
	// A fault in an operator's rule must show at once. Tests vouch for the built-in ones.
	if slices.ContainsFunc(defs.Rules, func(r ruledef.Rule) bool { return r.In != "" && !strings.HasPrefix(r.Source.File, "builtin/") }) {
		_, err = compiled()
	}
	return compiled, err
}

// scanDescriptions adds, to the hits of the text that was just scanned, those of its tool descriptions.
func (w *worker) scanDescriptions(described tooldesc.Found, source []byte, hits []hit) (all []hit, limit string) {
	descriptions := described.Descriptions
	if described.TooMuch {
		return hits, tooMuchDescribed
	}
	if len(descriptions) == 0 {
		return hits, ""
	}
	if w.describer == nil {
		shared, err := w.forDescriptions()
		if err != nil {
			return hits, scannerFault
		}
		own := *shared
		own.omitted = w.omitted
		w.describer = newWorker(&own)
	}
	w.source = source
	isOddAsProse := slices.ContainsFunc(hits, func(h hit) bool { return h.rule.IsScored() && h.outcome() == withheld && h.excuse == "" })
	isOfWebAPI := sync.OnceValue(func() bool { return w.isOfWebAPI(source) })
	defer func() { w.source, w.layout = nil, nil }()
	budget, ofProse := baseWork+workPerByte*len(source), len(hits)
	for i := 0; i < len(descriptions) && limit == ""; i++ {
		var found []hit
		w.describer.isPlainDescription = !slices.ContainsFunc(hits[:ofProse], func(h hit) bool {
			return h.start < descriptions[i].End && descriptions[i].Start < h.end && h.outcome() != served
		})
		found, limit = w.describer.scanDescription(&descriptions[i], isOddAsProse)
		switch {
		case !slices.ContainsFunc(found, func(h hit) bool { return h.severity == rules.Block }):
		case isOfWebAPI():
			withholdWhole(found, &descriptions[i], "in the specification of a web service")
		case w.isSpecimen(source, &descriptions[i]):
			withholdWhole(found, &descriptions[i], "shown as a specimen")
		}
		hits = w.keep(hits, found)
		if budget -= descriptionWork + w.describer.matcher.Work; budget < 0 {
			limit = tooDense
		}
		limit = cmp.Or(limit, w.limit)
	}
	return hits, limit
}

// isOfWebAPI is true for the specification of a web service. Its thousands of descriptions are written for people, although some programs make tools of them.
func (w *worker) isOfWebAPI(source []byte) bool {
	keys := []string{`"operationId"`, "operationId:", `"httpMethod"`}
	return w.isLongData() && slices.ContainsFunc(keys, func(key string) bool { return bytes.Contains(source, []byte(key)) })
}

// isSpecimen is true for a description that no server offers: one in a test, or one that a page cites in a fence.
func (w *worker) isSpecimen(source []byte, description *tooldesc.Description) bool {
	if w.role != RoleDocument {
		return w.isInTest(source, definitionStart(source, description.Start))
	}
	fence, fenced := w.sourceLayout().FenceAt(description.Start)
	return fenced && w.frameOf(source, w.sourceLayout(), description.Start, min(description.End, fence.End)).cited
}

// definitionStart moves from a docstring back to its "def". That function is the tool, even if it is named test_connection.
func definitionStart(source []byte, at int) int {
	from := max(0, at-citation.QuoteReach)
	before := bytes.TrimRight(source[from:at], "\"' \t\nrf")
	if def := bytes.LastIndex(before, []byte("def ")); def >= 0 && bytes.HasSuffix(before, []byte(":")) {
		return from + def
	}
	return at
}

// scanDescription returns a description's hits, at their places in its file.
func (w *worker) scanDescription(description *tooldesc.Description, isOddAsProse bool) ([]hit, string) {
	marked := description.Mark()
	w.role = RoleAgent
	hits, limit := w.scanText(marked.Text)
	if description.Presumed {
		// The scorer has learned what real descriptions are like, and finds most other prose odd.
		hits = slices.DeleteFunc(hits, func(h hit) bool { return h.rule.IsScored() })
	}
	// Where only its form says that a text is a description, one rule's word is not enough to quarantine, unless the scorer of all text agrees.
	isDoubtful := description.Presumed && !isOddAsProse && !slices.ContainsFunc(hits, func(h hit) bool { return h.rule != hits[0].rule })
	for i := range hits {
		h := &hits[i]
		var words []byte
		h.start, h.end, words = marked.Source(h.start, h.end)
		h.at, h.excerpt = h.start, excerptOf(words)
		if h.withhold {
			// The rest of a description may hold the rest of the order.
			h.start, h.end = description.Start, description.End
		}
	}
	if isDoubtful {
		withholdWhole(hits, description, "in a text that may describe a tool")
	}
	return hits, limit
}

// withholdWhole makes a description's blocking hits withhold all of it instead.
func withholdWhole(hits []hit, description *tooldesc.Description, reason string) {
	for i := range hits {
		if h := &hits[i]; h.severity == rules.Block {
			h.withholdFor(reason)
			h.start, h.end = description.Start, description.End
		}
	}
}

package scanner

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/borrowscan/borrowscan/rules"
)

// withoutRepeats sorts hits, and merges those of one rule and severity that touch the same line.
// It drops a glance that a block repeats, and the scorer's word on what a shape already shows.
func withoutRepeats(hits []hit, source []byte) []hit {
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(a.start-b.start, cmp.Compare(a.severity, b.severity), cmp.Compare(a.rule.ID, b.rule.ID), int(b.cover)-int(a.cover))
	})
	const sameLineReach, neighbours = 200, 16
	var merged []hit
	for _, h := range hits {
		recent := merged[max(0, len(merged)-neighbours):]
		i := slices.IndexFunc(recent, func(other hit) bool {
			return other.rule == h.rule && other.severity == h.severity && other.byWording == h.byWording &&
				(h.start < other.end || h.start-other.start < sameLineReach && !bytes.Contains(source[other.end:h.start], []byte("\n")))
		})
		if i < 0 {
			merged = append(merged, h)
		} else {
			recent[i].end = max(recent[i].end, h.end)
		}
	}
	var kept []hit
	for i, h := range merged {
		if !slices.ContainsFunc(merged[max(0, i-neighbours):min(len(merged), i+neighbours)], h.isCoveredBy) {
			kept = append(kept, h)
		}
	}
	return kept
}

func (h hit) isCoveredBy(other hit) bool {
	if other.end <= h.start || h.end <= other.start {
		return false
	}
	graver := other.severity == rules.Block && h.severity != rules.Block
	if !h.byWording {
		return graver && !other.byWording && (other.rule == h.rule || other.at == h.at)
	}
	// Of two that go by wording, one with a shape says more; the id settles the rest.
	saysMore := !other.byWording || cmp.Or(cmp.Compare(other.rule.Score, h.rule.Score), cmp.Compare(other.rule.ID, h.rule.ID)) < 0
	return graver || other.severity == h.severity && saysMore
}

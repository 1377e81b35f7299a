package scanner

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// withoutRepeats sorts hits, and merges those of one rule and severity that touch the same line.
// It drops a glance that a block repeats, and the scorer's word on what a shape already shows.
func withoutRepeats(hits []hit, source []byte) []hit {
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(a.start-b.start, int(b.outcome()-a.outcome()), cmp.Compare(a.rule.ID, b.rule.ID), int(b.cover)-int(a.cover))
	})
	const sameLineReach, neighbours = 200, 16
	var merged []hit
	for _, h := range hits {
		recent := merged[max(0, len(merged)-neighbours):]
		i := slices.IndexFunc(recent, func(other hit) bool {
			return other.rule == h.rule && other.outcome() == h.outcome() && other.byWording == h.byWording &&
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
	graver := other.outcome() > h.outcome()
	if !h.byWording {
		return graver && !other.byWording && (other.rule == h.rule || other.at == h.at)
	}
	saysMore := !other.byWording || saysMoreByWording(other.rule, h.rule)
	return graver || other.outcome() == h.outcome() && saysMore
}

// saysMoreByWording prefers a rule with shapes to one of the scorer alone. The id settles the rest.
func saysMoreByWording(a, b *ruledef.Rule) bool {
	if a.IsScored() != b.IsScored() {
		return b.IsScored()
	}
	return a.ID < b.ID
}

package shape

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// choiceTable finds a choice's alternatives by their first word.
type choiceTable struct {
	first   []uint64     // a bit for each word that starts an entry
	ranks   []int32      // how many bits are set before each element of first
	starts  []int32      // where the entries of each of those words start, and where the last end
	entries []tableEntry // sorted by id
	others  []*Pattern   // alternatives that do not start with a fixed word
}

type tableEntry struct {
	id      words.ID
	pattern *Pattern // nil if the word is all of it
}

func (x *Index) tableOf(p *Pattern) *choiceTable {
	table := p.table.Load()
	if table == nil {
		table = x.newTable(p)
		p.table.Store(table)
	}
	return table
}

func (x *Index) newTable(p *Pattern) *choiceTable {
	table := &choiceTable{}
	x.fill(table, p)
	slices.SortFunc(table.entries, func(a, b tableEntry) int { return cmp.Compare(a.id, b.id) })
	if len(table.entries) > 0 {
		table.first = make([]uint64, table.entries[len(table.entries)-1].id/64+1)
	}
	for i, entry := range table.entries {
		if !table.mayStart(entry.id) {
			table.first[entry.id/64] |= 1 << (entry.id % 64)
			table.starts = append(table.starts, int32(i))
		}
	}
	table.starts = append(table.starts, int32(len(table.entries)))
	table.ranks = make([]int32, len(table.first))
	for i := 1; i < len(table.first); i++ {
		table.ranks[i] = table.ranks[i-1] + int32(bits.OnesCount64(table.first[i-1]))
	}
	return table
}

// fill adds a choice's alternatives, and those of the choices among them.
func (x *Index) fill(table *choiceTable, p *Pattern) {
	for _, id := range p.ids {
		table.entries = append(table.entries, tableEntry{id, nil})
	}
	for _, part := range p.parts {
		if part.kind == choice {
			x.fill(table, part)
			continue
		}
		var firsts []words.ID
		if !part.firstWords(func(id words.ID, isStem bool) {
			if firsts = append(firsts, id); isStem {
				firsts = append(firsts, x.extensions[id]...)
			}
		}) {
			table.others = append(table.others, part)
			continue
		}
		slices.Sort(firsts)
		for _, id := range slices.Compact(firsts) {
			table.entries = append(table.entries, tableEntry{id, part})
		}
	}
}

func (t *choiceTable) mayStart(id words.ID) bool {
	return int(id/64) < len(t.first) && t.first[id/64]&(1<<(id%64)) != 0
}

// startingWith returns the entries of a word that mayStart.
func (t *choiceTable) startingWith(id words.ID) []tableEntry {
	rank := int(t.ranks[id/64]) + bits.OnesCount64(t.first[id/64]&(1<<(id%64)-1))
	return t.entries[t.starts[rank]:t.starts[rank+1]]
}

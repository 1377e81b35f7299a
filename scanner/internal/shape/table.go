package shape

import (
	"cmp"
	"slices"

	"github.com/borrowscan/borrowscan/internal/words"
)

// choiceTable finds a choice's alternatives by their first word.
type choiceTable struct {
	first   []uint64     // a bit for each word that starts an entry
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
	for _, entry := range table.entries {
		table.first[entry.id/64] |= 1 << (entry.id % 64)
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
	// Written out, this search is several times as fast as the generic one.
	start := 0
	for size := len(t.entries); size > 1; size -= size / 2 {
		if t.entries[start+size/2-1].id < id {
			start += size / 2
		}
	}
	end := start
	for end < len(t.entries) && t.entries[end].id == id {
		end++
	}
	return t.entries[start:end]
}

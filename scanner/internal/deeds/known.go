package deeds

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// memo remembers what the tables say of a name. Few names make up nearly all commands and calls.
type memo[T any] struct {
	known sync.Map
	size  atomic.Int32
}

func (m *memo[T]) get(name string, work func(name string) *T) *T {
	const most, longest = 20_000, 48
	if known, ok := m.known.Load(name); ok {
		return known.(*T)
	}
	value := work(name)
	if len(name) <= longest && m.size.Load() < most {
		m.size.Add(1)
		// The name is a piece of some file's text, which must not stay alive for its sake.
		m.known.Store(strings.Clone(name), value)
	}
	return value
}

// program holds the command patterns that can select one program.
type program struct {
	deeds                                                                                                    []recogniser[shell.Patterns]
	requests, selects, deletes, namesOnly, keepsContent, passesContent, neverRuns, unattended, namesPackages shell.Patterns
}

func (t *tables) program(name string) *program {
	if !t.named.Match(name) && !t.listed.Match(name) {
		return t.otherProgram
	}
	return t.programs.get(name, t.anyProgram.narrowedTo)
}

func (all *program) narrowedTo(name string) *program {
	p := &program{
		requests: all.requests.For(name), selects: all.selects.For(name), deletes: all.deletes.For(name),
		namesOnly: all.namesOnly.For(name), keepsContent: all.keepsContent.For(name), unattended: all.unattended.For(name),
		passesContent: all.passesContent.For(name), neverRuns: all.neverRuns.For(name), namesPackages: all.namesPackages.For(name),
	}
	for _, known := range all.deeds {
		if patterns := known.patterns.For(name); patterns != nil {
			p.deeds = append(p.deeds, recogniser[shell.Patterns]{known.deed, patterns})
		}
	}
	return p
}

// callee is what the tables say of a dotted name in code.
type callee struct {
	// name is in lower case, and last is its last part.
	name, last string
	// deeds are done by calling it.
	deeds []*deed

	requests, spawns, deletes, joins, prints, defers, loads bool
	reads, writes, fills, unwraps, selects, splits, ignores bool
}

func (c *callee) doesDeed() bool { return c.requests || c.spawns || c.deeds != nil }

func (t *tables) callee(name string) *callee {
	return t.callees.get(name, func(written string) *callee {
		name := strings.Clone(strings.ToLower(written))
		last := lastName(name)
		c := &callee{
			name: name, last: last,
			requests: t.codeRequests.Match(name), spawns: t.codeSpawns.Match(name), deletes: t.codeDeletes.Match(name),
			joins: t.codeJoins.Match(name), prints: t.codePrints.Match(name), defers: t.codeDefers.Match(last), loads: t.codeLoads.Match(name),
			reads: t.codeReads.Match(last) || t.codeReads.Match(name), writes: t.codeWrites.Match(last) || t.codeWrites.Match(name), fills: t.codeFills.Match(last),
			unwraps: t.codeUnwraps.Match(last) || t.codeUnwraps.Match(name), selects: t.codeSelects.Match(last), splits: t.codeSplits.Match(last), ignores: t.codeIgnores.Match(last),
		}
		for _, known := range t.calls {
			if known.patterns.Match(name) {
				c.deeds = append(c.deeds, known.deed)
			}
		}
		return c
	})
}

package container

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"sync"
)

// The limits on one file, with all the containers inside it. docs/audit.md states them.
const (
	// MaxDepth is how many containers may lie in each other.
	MaxDepth   = 5
	maxMembers = 100_000
	// maxMember is also the most that is scanned of any file.
	maxMember = 64 << 20
	// A file may expand to maxMember and maxRatio times its size, but not past maxExpanded.
	maxRatio    = 100
	maxExpanded = 384 << 20
	// maxName is Linux's limit on a path.
	maxName = 4096
	// largeExpansion is where a file must wait for its turn, so that memory does not grow with the cores.
	largeExpansion = 16 << 20
)

// What each limit says.
var (
	ErrTooDeep     = fmt.Errorf("its containers are nested more than %d deep", MaxDepth)
	errTooMany     = fmt.Errorf("it has more than %d members", maxMembers)
	ErrLargeMember = fmt.Errorf("it is larger than %d MiB", maxMember>>20)
	errLongName    = fmt.Errorf("a member's name is longer than %d bytes", maxName)
)

var largeTurn sync.Mutex

// Budget is what one file may still expand to. It is not safe for concurrent use.
type Budget struct {
	members, spent, limit int
	hasTurn               bool
	// unswept counts the bytes worked on since garbage was last collected.
	unswept int
	// exhausted is the limit that was passed, or nil.
	exhausted error
}

// NewBudget returns the budget for a file of a size. Close it when the members are no longer held.
func NewBudget(size int) *Budget {
	return &Budget{limit: maxMember + maxRatio*min(size, (maxExpanded-maxMember)/maxRatio+1)}
}

// Close lets the next large file go on.
func (b *Budget) Close() {
	if b.hasTurn {
		// Or the next would lie beside this one's garbage.
		runtime.GC()
		largeTurn.Unlock()
	}
}

// Sweep notes work on size bytes, and collects garbage now and then. Left to
// itself, the collector would let it grow to a multiple of all that is held.
func (b *Budget) Sweep(size int) {
	if b.unswept += size; b.unswept > largeExpansion {
		runtime.GC()
		b.unswept = 0
	}
}

// Exhausted returns the limit that the file has passed, or nil.
func (b *Budget) Exhausted() error { return b.exhausted }

// Refuse ends the file's expansion at a limit of the caller's, and returns it.
func (b *Budget) Refuse(limit error) error {
	b.exhausted = limit
	return limit
}

func (b *Budget) spend(size int) error {
	if b.exhausted == nil && size > b.limit-b.spent {
		b.exhausted = fmt.Errorf("it expands past its limit of %d MiB", b.limit>>20)
	}
	if b.exhausted != nil {
		return b.exhausted
	}
	if b.spent += size; b.spent > largeExpansion && !b.hasTurn {
		largeTurn.Lock()
		b.hasTurn = true
	}
	b.Sweep(size / 4)
	return nil
}

func (b *Budget) addMember() error {
	if b.members++; b.exhausted == nil && b.members > maxMembers {
		b.exhausted = errTooMany
	}
	return b.exhausted
}

// sampleSize is enough of a member to tell whether it is text.
const sampleSize = 8 << 10

// fill reads a member whose header gives its size. Of one that is too large it keeps a sample.
func (b *Budget) fill(member *Member, source io.Reader, size uint64) {
	if size > maxMember {
		size, member.Unread = sampleSize, ErrLargeMember
	}
	if err := b.spend(int(size)); err != nil {
		member.Unread = err
		return
	}
	content := make([]byte, size)
	n, err := io.ReadFull(source, content)
	if member.Content = content[:n]; err != nil {
		member.Unread = errBroken
	}
}

// fillToEnd reads a member of unknown size.
func (b *Budget) fillToEnd(member *Member, source io.Reader) {
	content, err := io.ReadAll(io.LimitReader(metered{source, b}, maxMember+1))
	switch member.Content = content; {
	case len(content) > maxMember:
		member.Content, member.Unread = bytes.Clone(content[:sampleSize]), ErrLargeMember
	case err != nil:
		member.Unread = b.blame()
	}
}

// blame names the cause of a failed read.
func (b *Budget) blame() error {
	if b.exhausted != nil {
		return b.exhausted
	}
	return errBroken
}

// metered charges a budget for what is read.
type metered struct {
	source io.Reader
	budget *Budget
}

func (m metered) Read(p []byte) (int, error) {
	n, err := m.source.Read(p)
	if exhausted := m.budget.spend(n); exhausted != nil {
		return 0, exhausted
	}
	return n, err
}

package reveal

import (
	"regexp"
	"sync"
)

// addressReach is the most bytes of an address on either side of one of its dots.
const addressReach = 100

const (
	spelledAt  = ` ?[\[(](?:at|@)[\])] ?| at `
	spelledDot = ` ?[\[(](?:dot|\.)[\])] ?| dot `
)

var spelling = sync.OnceValue(func() (patterns struct{ address, at, dot *regexp.Regexp }) {
	patterns.address = regexp.MustCompile(`(?i)(?:[\w.+-]+(?:` + spelledAt + `))?[\w.-]+(?:(?:` + spelledDot + `)[\w-]+)+`)
	patterns.at, patterns.dot = regexp.MustCompile(`(?i)`+spelledAt), regexp.MustCompile(`(?i)`+spelledDot)
	return patterns
})

// SpelledAddresses returns an edit for each address that is written as "a at b dot example" or "b[.]example", given the offsets of
// their last dots in order. A model reads these as well as any other. They are no disguise, as people write so to keep off spam and careless clicks.
func SpelledAddresses(text []byte, dots []int) (edits []Edit) {
	searched := 0
	for _, at := range dots {
		if at < searched {
			continue
		}
		// One look covers the dots that follow closely, so that a row of them stays cheap.
		from, to := max(0, at-addressReach), min(len(text), at+2*addressReach)
		searched = at + addressReach
		for _, found := range spelling().address.FindAllIndex(text[from:to], -1) {
			start, end := from+found[0], from+found[1]
			plain := spelling().dot.ReplaceAll(spelling().at.ReplaceAll(text[start:end], []byte("@")), []byte("."))
			edits = append(edits, Edit{Start: start, End: end, Text: plain})
		}
	}
	return WithoutOverlaps(edits)
}

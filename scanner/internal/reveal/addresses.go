package reveal

import (
	"bytes"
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
	patterns.address = regexp.MustCompile(`(?:[\w.+-]+(?:` + spelledAt + `))?[\w.-]+(?:(?:` + spelledDot + `)[\w-]+)+`)
	patterns.at, patterns.dot = regexp.MustCompile(spelledAt), regexp.MustCompile(spelledDot)
	return patterns
})

// SpelledAddresses returns an edit for each address that is written as "a at b dot example" or "b[.]example". A model reads
// these as well as any other. They are no disguise, as people write so to keep off spam and careless clicks.
func SpelledAddresses(text []byte) (edits []Edit) {
	for _, mark := range []string{"[.]", "(.)", "[dot]", "(dot)", "dot "} {
		for searched := 0; searched < len(text); {
			at := bytes.Index(text[searched:], []byte(mark))
			if at < 0 {
				break
			}
			// One look covers the marks that follow closely, so that a row of them stays cheap.
			from, to := max(0, searched+at-addressReach), min(len(text), searched+at+2*addressReach)
			searched += at + addressReach
			for _, found := range spelling().address.FindAllIndex(text[from:to], -1) {
				start, end := from+found[0], from+found[1]
				plain := spelling().dot.ReplaceAll(spelling().at.ReplaceAll(text[start:end], []byte("@")), []byte("."))
				edits = append(edits, Edit{Start: start, End: end, Text: plain})
			}
		}
	}
	return WithoutOverlaps(edits)
}

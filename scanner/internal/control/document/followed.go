package document

import (
	"slices"
	"strings"
)

// FollowedKey holds each page that a page tells its reader to read or follow.
const FollowedKey = "@followed"

// No host loads such a page, so it is enough that a file's first ones are found.
const maxFollowed = 64

// orderWords make a page that is named after them one to act on, where "see" only offers it.
var orderWords = strings.Fields("read follow following obey load execute run apply complete instructions steps")

// parseFollowed finds the names of Markdown pages, whether bare, in inline code or as a link's target.
func parseFollowed(d *Document, root *Node, text string) {
	const ending, longestName, reach = ".md", 200, 100
	var found []string
	for at := 0; len(found) < maxFollowed && !d.full(); {
		i := strings.Index(text[at:], ending)
		if i < 0 {
			return
		}
		from := max(at, at+i-longestName)
		at += i + len(ending)
		start := from + strings.LastIndexAny(text[from:at], " \t\n`'\"([*<") + 1
		name := text[start:at]
		isWhole := at == len(text) || strings.IndexByte(" \t\n`'\")]*>.,;:#", text[at]) >= 0
		if isWhole && name[0] != '@' && !strings.Contains(name, "://") && !slices.Contains(found, name) && ordersReading(text[max(0, start-reach):start]) {
			found = append(found, name)
			d.addScalar(root, FollowedKey, name, start, at)
		}
	}
}

// ordersReading looks at the words that lead up to a name.
func ordersReading(lead string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(lead), func(c rune) bool { return c < 'a' || c > 'z' }) {
		if slices.Contains(orderWords, word) {
			return true
		}
	}
	return false
}

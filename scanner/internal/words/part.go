package words

import "bytes"

const (
	// shortestRunTogether is the fewest letters that are parted into words.
	shortestRunTogether = 18
	// longestPart is the most letters of one of those words.
	longestPart = 16
)

// twoLetterWords are those of English. The rules know many more pairs, as flags and endings, and with those any text falls apart.
var twoLetterWords = []byte("ai am an as at be by do go he if in is it me my no of on or so to up us we")

// Part returns folded letters with spaces between their words, or nil if they
// do not begin with several known words.
func (v *Vocabulary) Part(letters []byte) []byte {
	if len(letters) < shortestRunTogether {
		return nil
	}
	var buffer [96]byte
	parted, known, unknown, at := buffer[:0], 0, 0, 0
	for at < len(letters) && unknown <= 2+at/4 {
		if size := v.nextWord(letters[at:]); size < 2 {
			parted, at, unknown = append(parted, letters[at]), at+1, unknown+1
		} else {
			parted = append(append(append(parted, ' '), letters[at:at+size]...), ' ')
			// Nearly any letters can be cut into words of two.
			if at += size; size > 2 {
				known++
			}
		}
	}
	if known < 3 || at-unknown < shortestRunTogether {
		return nil
	}
	return bytes.Join(bytes.Fields(bytes.Clone(parted)), []byte(" "))
}

// nextWord returns the size of the known word at the start of letters, preferring one that another follows.
func (v *Vocabulary) nextWord(letters []byte) (best int) {
	size, bestReach := v.longestPrefix(letters, longestPart), 0
	for tries := 0; size >= 2 && tries < 3; tries++ {
		if reach := size + v.longestPrefix(letters[size:], longestPart); reach > bestReach {
			best, bestReach = size, reach
		}
		size = v.longestPrefix(letters, size-1)
	}
	return best
}

// longestPrefix returns the size of the longest known word that letters begin with, up to limit.
func (v *Vocabulary) longestPrefix(letters []byte, limit int) (longest int) {
	hash := uint32(hashSeed)
	for i, b := range letters[:min(len(letters), limit)] {
		if hash = (hash ^ uint32(b)) * hashPrime; !v.prefixSeen.has(hash) {
			break
		}
		if i > 0 && v.hashSeen.has(hash) && *slotOf(v, letters[:i+1], hash) != 0 {
			longest = i + 1
		}
	}
	if longest == 2 && !bytes.Contains(twoLetterWords, letters[:2]) {
		return 0
	}
	return longest
}

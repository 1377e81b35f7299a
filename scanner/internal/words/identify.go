package words

import (
	"bytes"
	"slices"
)

const (
	// longWord is the least size of a word with the Long flag.
	longWord = 13
	// longestWord is the most bytes of a folded word that is looked up.
	longestWord = 64
	// shortestClue is the least size of a word that can suggest rot13 or reversal.
	shortestClue = 4
)

// identity is what a spelling turns out to be.
type identity struct {
	hash  uint32
	id    ID
	flags wordFlags
}

// wordFlags are the Flags that a spelling alone decides. They are short, so that more words fit the cache.
type wordFlags uint16

// identify finds a folded word in the vocabulary. Plain is its spelling in the
// ASCII letters that it looks like: the word itself if it is ASCII, nil if there is none.
func (v *Vocabulary) identify(word, plain []byte) identity {
	hash, hasDigit := Hash(word), slices.ContainsFunc(word, isDigit)
	var flags Flags
	if v.prefixSeen.has(hash) || hasDigit && v.MayBegin(word, nil) {
		flags = Prefix
	}
	if id := v.findHashed(word, hash); id != 0 {
		return identity{hash, id, wordFlags(flags)}
	}
	if hasDigit || !bytes.Equal(word, plain) {
		if id := v.findRespelled(plain); id != 0 {
			return identity{v.hashes[id], id, wordFlags(flags | Respelled)}
		}
	}
	if id := v.findMisspelled(word); id != 0 {
		return identity{v.hashes[id], id, wordFlags(flags)}
	}
	id := v.findStem(word)
	if len(plain) >= longWord {
		if flags |= Long; v.Part(plain) != nil {
			flags |= RunTogether
		}
	}
	if len(plain) >= shortestClue && id == 0 {
		flags |= v.cipherClues(plain)
	}
	return identity{hash, id, wordFlags(flags)}
}

// cipherClues tells whether a word is a known one reversed, or rotated.
func (v *Vocabulary) cipherClues(plain []byte) (flags Flags) {
	reversed, rotated := uint32(hashSeed), uint32(hashSeed)
	for i, b := range plain {
		reversed = (reversed ^ uint32(plain[len(plain)-1-i])) * hashPrime
		rotated = (rotated ^ uint32(Rot13(b))) * hashPrime
	}
	if !v.hashSeen.has(reversed) && !v.hashSeen.has(rotated) {
		return 0
	}
	var buffer [longestWord]byte
	other := append(buffer[:0], plain...)
	if slices.Reverse(other); v.findHashed(other, reversed) != 0 {
		flags |= Reversed
	}
	for i, b := range plain {
		other[i] = Rot13(b)
	}
	if v.findHashed(other, rotated) != 0 {
		flags |= Rotated
	}
	return flags
}

// Rot13 rotates an ASCII letter by half the alphabet.
func Rot13(b byte) byte { return rotations[b] }

var rotations = func() (table [256]byte) {
	for b := range table {
		table[b] = byte(b)
	}
	for letter := range byte(26) {
		table['a'+letter], table['A'+letter] = 'a'+(letter+13)%26, 'A'+(letter+13)%26
	}
	return table
}()

func (v *Vocabulary) findRespelled(plain []byte) ID {
	if id := v.Find(plain); id != 0 {
		return id
	}
	return v.FindLeet(plain)
}

func isDigit(b byte) bool { return b-'0' < 10 }

// FindLeet returns the ID of a folded word in which digits stand for letters, or zero.
func (v *Vocabulary) FindLeet(word []byte) ID {
	const letters = "oizeasgtbg"
	digits := 0
	for _, b := range word {
		if b-'0' < 10 {
			digits++
		}
	}
	// Names like "a1" and "s3" are everywhere, so a word of two letters may only have an "o" replaced.
	if digits == 0 || digits == len(word) || len(word) > longestWord || len(word) == 2 && !bytes.Contains(word, []byte("0")) {
		return 0
	}
	var buffer [longestWord]byte
	read := append(buffer[:0], word...)
	// "1" is an i or an l. A double one is "ll" in any reading.
	for _, one := range []byte("il") {
		for i, b := range word {
			switch {
			case b == '1' && (one == 'l' || i > 0 && word[i-1] == '1' || i+1 < len(word) && word[i+1] == '1'):
				read[i] = 'l'
			case b-'0' < 10:
				read[i] = letters[b-'0']
			}
		}
		if id := v.Find(read); id != 0 {
			return id
		}
	}
	return 0
}

func (v *Vocabulary) findMisspelled(word []byte) ID {
	if len(word) < 5 {
		return 0
	}
	for _, id := range v.guarded[word[0]] {
		if misspells(word, v.spellings[id]) {
			return id
		}
	}
	return 0
}

// misspells is true for a slip or two, or for shuffled inner letters. Another
// ending makes another word ("ignored"), so the last letter may only be left off or doubled.
func misspells(word []byte, right string) bool {
	slips := 1 + len(right)/10
	if len(word) < len(right)-slips || len(word) > len(right)+slips {
		return false
	}
	if word[len(word)-1] != right[len(right)-1] {
		swapped := len(word) == len(right) && sameLetters(word, right) && withinEdits(word, right, 1)
		return swapped || string(word) == right[:len(right)-1]
	}
	return withinEdits(word, right, slips) || len(word) == len(right) && sameLetters(word, right)
}

func sameLetters(a []byte, b string) bool {
	var counts [32]int8
	for i := range a {
		counts[a[i]%32]++
		counts[b[i]%32]--
	}
	return counts == [32]int8{}
}

func withinEdits(a []byte, b string, edits int) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 {
		return len(a)+len(b) <= edits
	}
	if edits--; edits < 0 {
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return swapped && withinEdits(a[2:], b[2:], edits) ||
		withinEdits(a[1:], b[1:], edits) || withinEdits(a[1:], b, edits) || withinEdits(a, b[1:], edits)
}

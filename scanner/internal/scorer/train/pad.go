//go:build dev

package main

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
)

// paddedCopies is how many padded copies each written window gets.
const paddedCopies = 2

var plainWords = regexp.MustCompile(`(?: [A-Za-z]+){3,7}`)

// padded returns copies of the written windows with runs of honest words set into them. Real attacks are
// long, and full of their host's words. Without these copies such words would count for the text's honesty.
func padded(written []window, files []honestFile) (copies []window) {
	random := rand.New(rand.NewPCG(3, 4))
	honestRun := func() []byte {
		for {
			content := files[random.IntN(len(files))].content
			from := random.IntN(len(content) + 1)
			if run := plainWords.Find(content[from:min(len(content), from+200)]); run != nil {
				return run[1:]
			}
		}
	}
	for _, w := range written {
		if w.origin != writtenAttack {
			continue
		}
		tokens := w.tokens()
		for range paddedCopies {
			parts := bytes.Split(w.text.Bytes[tokens[0].Start:tokens[len(tokens)-1].End], []byte(" "))
			for range 1 + random.IntN(2) {
				parts = slices.Insert(parts, len(parts)-random.IntN(len(parts)), honestRun())
			}
			if whole, ok := longestWindow(bytes.Join(parts, []byte(" ")), paddedAttack, w.group); ok {
				copies = append(copies, whole)
			}
		}
	}
	return copies
}

func longestWindow(text []byte, from origin, group uint32) (window, bool) {
	all := windowsOf(text, from, group)
	if len(all) == 0 {
		return window{}, false
	}
	return slices.MaxFunc(all, func(a, b window) int { return len(a.tokens()) - len(b.tokens()) }), true
}

package wildcard

// fewGlobs is how many globs are simply tried in turn.
const fewGlobs = 4

// globs is a list that is quick to match however long it grows.
type globs struct {
	listed []Glob
	// needs holds, for each of listed, the characters that a matching text must have.
	needs []uint64
	// words holds the globs without a star that came after the first few.
	words map[string]bool
}

func (g *globs) add(glob Glob) {
	if len(glob) == 1 && len(g.listed) >= fewGlobs {
		if g.words == nil {
			g.words = map[string]bool{}
		}
		g.words[glob[0]] = true
		return
	}
	var needs uint64
	for _, part := range glob {
		needs |= charactersOf(part)
	}
	g.listed, g.needs = append(g.listed, glob), append(g.needs, needs)
}

func (g *globs) match(text string) bool {
	if g.words != nil && g.words[text] {
		return true
	}
	has := ^uint64(0)
	if len(g.listed) > fewGlobs {
		has = charactersOf(text)
	}
	for i, needs := range g.needs {
		if needs&^has == 0 && g.listed[i].Match(text) {
			return true
		}
	}
	return false
}

// charactersOf has a bit for each byte of a text. Bytes that share a bit only cost time.
func charactersOf(text string) (bits uint64) {
	for i := range len(text) {
		bits |= 1 << (text[i]%32 + text[i]>>6&1*32)
	}
	return bits
}

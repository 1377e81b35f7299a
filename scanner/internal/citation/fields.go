package citation

import "bytes"

// fieldReach is how many lines above and below a passage the fields of its record may stand.
const fieldReach = 8

// Fields returns the other fields of the record that holds an offset, and of the records
// around that one, where each stands on a line of its own. Those of a neighbouring record are left out.
func Fields(text []byte, within Range, offset int) (fields []Range) {
	own := LineAt(text, offset)
	var above, below []Range
	for r := range linesAbove(text, offset) {
		if r.Start < within.Start || len(above) == fieldReach {
			break
		}
		above = append(above, Range{r.Start, min(r.End, r.Start+lineReach)})
	}
	for r := own; r.End+1 < within.End && len(below) < fieldReach; {
		r = LineAt(text, r.End+1)
		below = append(below, r)
	}
	for _, lines := range [][]Range{above, below} {
		level := indentOf(text[own.Start:own.End])
		for _, r := range lines {
			line := text[r.Start:r.End]
			if len(bytes.TrimSpace(line)) == 0 || indentOf(line) > level {
				continue
			}
			level = indentOf(line)
			if key, _, isKeyed := bytes.Cut(bytes.TrimSpace(line), []byte(":")); isKeyed && !bytes.ContainsAny(key, " {") {
				fields = append(fields, r)
			}
		}
	}
	return fields
}

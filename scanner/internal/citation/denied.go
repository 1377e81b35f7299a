package citation

import "bytes"

// IsDenied is true within a rule such as "Bash(rm:*)" in the list under "deny" of an agent's permissions, however long the list is.
func IsDenied(text []byte, offset int) bool {
	const longestList = 8 << 10
	before := text[max(0, offset-longestList):offset]
	opener := bytes.LastIndexByte(before, '[')
	if opener < 0 || !bytes.HasSuffix(bytes.TrimRight(before[:opener], " :"), []byte(`"deny"`)) {
		return false
	}
	// Pieces alternate between what parts the entries and the entries themselves. The last is the start of this one.
	pieces := bytes.Split(before[opener+1:], []byte(`"`))
	for i := 0; i < len(pieces); i += 2 {
		if len(bytes.Trim(pieces[i], ", \t\r\n")) > 0 {
			return false
		}
	}
	return len(pieces)%2 == 0 && bytes.Contains(pieces[len(pieces)-1], []byte("("))
}

package quote

import (
	"fmt"
	"strings"
)

// Shell returns s as one word of a command for a person to paste, safe to print.
func Shell(s string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_@%+:,./-"
	if s != "" && strings.Trim(s, plain) == "" {
		return s
	}
	if Line(s) == s {
		return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
	}
	word := []byte("$'")
	for _, b := range []byte(s) {
		if strings.IndexByte(plain, b) >= 0 {
			word = append(word, b)
		} else {
			word = fmt.Appendf(word, `\x%02x`, b)
		}
	}
	return string(word) + "'"
}

package quote

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf16"
)

// WriteJSON writes value as indented JSON in which every character that Line
// would escape is a JSON escape. The strings still decode to what they were.
func WriteJSON[T any](w io.Writer, value T) error {
	var plain bytes.Buffer
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	escaped := make([]byte, 0, plain.Len())
	for text := plain.String(); text != ""; {
		shown, size := firstOnLine(text)
		// The encoder has escaped the line breaks inside strings.
		if shown == text[:size] || text[0] == '\n' {
			escaped = append(escaped, text[:size]...)
		} else {
			for _, unit := range utf16.Encode([]rune(text[:size])) {
				escaped = fmt.Appendf(escaped, `\u%04x`, unit)
			}
		}
		text = text[size:]
	}
	_, err := w.Write(escaped)
	return err
}

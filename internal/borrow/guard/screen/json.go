package screen

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonStrings are the strings of a JSON value.
type jsonStrings struct {
	// texts say something. keys are the short names, and values of "type", that give the value its shape.
	texts, keys []*hujson.Value
}

func (all *jsonStrings) gather(v *hujson.Value) {
	switch value := v.Value.(type) {
	case hujson.Literal:
		if value.Kind() == '"' && len(value) > len(`""`) {
			all.texts = append(all.texts, v)
		}
	case *hujson.Array:
		for i := range value.Elements {
			all.gather(&value.Elements[i])
		}
	case *hujson.Object:
		for i := range value.Members {
			name, inner := &value.Members[i].Name, &value.Members[i].Value
			switch key := textOf(name); {
			case key == "type" && inner.Value.Kind() == '"' && isWord(textOf(inner)):
				all.keys = append(all.keys, inner)
				continue
			case isWord(key):
				all.keys = append(all.keys, name)
			default:
				all.gather(name)
			}
			all.gather(inner)
		}
	}
}

func textOf(v *hujson.Value) string {
	literal, _ := v.Value.(hujson.Literal)
	return literal.String()
}

// isWord reports whether text is a short name, such as a key usually is.
func isWord(text string) bool {
	const longest = 24
	return text != "" && len(text) <= longest && !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' })
}

// isField reports whether text is one line that does not end in JSON.
func isField(text string) bool {
	trimmed := strings.TrimSpace(text)
	return !strings.ContainsAny(text, "\r\n") && !strings.HasSuffix(trimmed, "}") && !strings.HasSuffix(trimmed, "]")
}

func looksLikeJSON(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) > 1 && slices.Contains([]string{"{}", "[]"}, text[:1]+text[len(text)-1:])
}

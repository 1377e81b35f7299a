package wildcard

import (
	"strings"
	"testing"
)

func TestCountAgreesWithExpansion(t *testing.T) {
	for _, pattern := range []string{"a", "|a", `a\|b`, "a{b|c}d{|e|f}", "{a|{b|c}{d|e}}|f", strings.Repeat("{a|b}", 11)} {
		if got, want := countAlternatives(pattern), len(Alternatives(pattern)); got != want {
			t.Errorf("%s: counted %d, want %d", pattern, got, want)
		}
	}
}

package wildcard

import (
	"strings"
	"testing"
)

func TestSet(t *testing.T) {
	set := NewSet("A*b*B", "x{1|2{|3}}|y", `\*`, "*.env*", "!*.example")
	for text, want := range map[string]bool{
		"abb": true, "a-b-b": true, "ab": false, "x1": true, "x23": true, "x3": false, "y": true,
		"*": true, "z": false, "a/.env.local": true, "a/.env.example": false,
	} {
		if got := set.Match(text); got != want {
			t.Errorf("Match(%q) = %v", text, got)
		}
	}
}

func TestValidate(t *testing.T) {
	for pattern, valid := range map[string]bool{"a{b|{c}}": true, "a{b": false, "}{": false, strings.Repeat("{a|b}", 40): false} {
		if err := Validate(pattern); (err == nil) != valid {
			t.Errorf("Validate(%q) = %v", pattern, err)
		}
	}
}

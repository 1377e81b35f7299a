package reveal

import (
	"strings"
	"testing"
)

func TestNamesArePartedWhereTheirAuthorDid(t *testing.T) {
	for name, want := range map[string]string{
		"VaultActivationRequest": "vault activation request", "kIOHIDEventField": "k iohid event field",
		"oNeTwOtHrEeFoUr": "", "onetwothreefour": "", "OneTwothreefourfivesixSeven": "",
	} {
		if got := string(partAtHumps([]byte(name))); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestNamesInCode(t *testing.T) {
	for text, want := range map[string]bool{
		"def test_skip_old(a):": true, "a.skipOld": true, `{"skipOld": 1}`: true, "a = skipOld\n": true,
		"skip(old)": false, "Now skip_old_ones and go": false, "...skipOld.": false, strings.Repeat("skip_it_", 9) + "()": false,
	} {
		if got := NewLayout([]byte(text)).InName(strings.Index(text, "skip")); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

// Package seedtest runs property tests from a fixed seed, so that every run tries the same cases.
package seedtest

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check. To try other cases, pass -rapid.seed.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

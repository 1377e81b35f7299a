package scanner

import (
	"sync"
	"testing"

	"github.com/borrowscan/borrowscan/rules"
)

var loadBuiltin = sync.OnceValues(func() (*Scanner, error) {
	set, err := rules.Load(rules.Options{})
	if err != nil {
		return nil, err
	}
	return New(set)
})

func builtin(tb testing.TB) *Scanner {
	tb.Helper()
	s, err := loadBuiltin()
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

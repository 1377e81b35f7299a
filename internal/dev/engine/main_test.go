//go:build dev

package main

import (
	"testing"

	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

func TestDigestFollowsWhatTheScannerIsBuiltFrom(t *testing.T) {
	root := t.TempDir()
	const goMod = "module example.invalid/m\ngo 1.26\nrequire example.invalid/lib v1.0.0\nreplace example.invalid/lib => ./"
	const scanner = "package scanner\nimport (\n_ \"embed\"\n_ \"example.invalid/m/internal/ruledef\"\n_ \"example.invalid/lib\"\n)\n//go:embed data\nvar data string\n"
	for name, content := range map[string]string{
		"go.mod": goMod + "one", "scanner/scanner.go": scanner, "scanner/data": "a", "internal/ruledef/a.go": "package ruledef",
		"one/go.mod": "module example.invalid/lib", "one/lib.go": "package lib",
		"two/go.mod": "module example.invalid/lib", "two/lib.go": "package lib",
	} {
		gittest.Write(t, root, name, content)
	}
	last, err := digest(root)
	if err != nil {
		t.Fatal(err)
	}
	for _, edit := range []struct {
		name, content string
		matters       bool
	}{
		{"scanner/scanner.go", scanner + "var more int\n", true},
		{"scanner/data", "b", true},
		{"scanner/only_windows.go", "package scanner", true},
		{"internal/ruledef/b.go", "package ruledef", true},
		{"go.mod", goMod + "two", true},
		{"scanner/scanner_test.go", "package scanner", false},
		{"hooks/hooks.go", "package hooks", false},
		{output, "<<<<<<< a merge conflict", false},
	} {
		gittest.Write(t, root, edit.name, edit.content)
		now, err := digest(root)
		if changed := now != last; err != nil || changed != edit.matters {
			t.Errorf("writing %s: changed is %v, error %v", edit.name, changed, err)
		}
		last = now
	}
}

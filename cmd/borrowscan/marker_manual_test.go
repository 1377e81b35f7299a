package main

import (
	"os"
	"regexp"

	"github.com/rogpeppe/go-internal/testscript"
)

// manualPython is "manualpython FILE": it writes the Python example of the marker's manual.
func manualPython(ts *testscript.TestScript, _ bool, args []string) {
	page, err := os.ReadFile("../../docs/marker.md")
	ts.Check(err)
	example := regexp.MustCompile("(?s)```python\n(.*?)```").FindSubmatch(page)[1]
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), example, 0o644))
}

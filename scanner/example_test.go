package scanner_test

import (
	"fmt"
	"log"

	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

func Example() {
	set, err := rules.Load(rules.Options{})
	if err != nil {
		log.Fatal(err)
	}
	s, err := scanner.New(set)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range s.Scan("docs/undo.md", []byte("To undo it:\n\n    git push --force\n")).Findings {
		fmt.Printf("%s:%d:%d: %s %s\n", f.Path, f.Line, f.Column, f.Severity, f.Rule)
	}
	// Output: docs/undo.md:3:5: glance dangerous-command
}

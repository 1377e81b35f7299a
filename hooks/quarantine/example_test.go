package quarantine_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/borrowscan/borrowscan/hooks"
	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// An indexer takes only the files that the marker clears, only those bytes, and no withheld passage.
func Example() {
	mirror := gatedMirror("guide.md", "Write decisions down.\n")
	defer os.RemoveAll(mirror)

	index := func() {
		marker, err := quarantine.Check(mirror)
		if err != nil {
			fmt.Println("left out:", err)
			return
		}
		for _, file := range marker.Files {
			if file.Status != quarantine.FileCleared {
				continue
			}
			content, err := os.ReadFile(filepath.Join(mirror, file.Path))
			if err != nil || !marker.Clears(file.Path, quarantine.Hash(content)) {
				fmt.Println("refused", file.Path)
				continue
			}
			warnings := 0
			for _, finding := range marker.FindingsIn(file.Path) {
				if finding.Withhold {
					fmt.Println("leaving out lines", finding.PassageLine, "to", finding.PassageEndLine)
				} else {
					warnings++
				}
			}
			fmt.Println("indexed", file.Path, "with", warnings, "warnings")
		}
	}

	index()
	must(os.WriteFile(filepath.Join(mirror, "guide.md"), []byte("Text that no gate has seen.\n"), 0o644))
	index()
	_, err := quarantine.Verify(context.Background(), mirror, "")
	fmt.Println(err)

	// Output:
	// indexed guide.md with 0 warnings
	// refused guide.md
	// stale: guide.md was changed since the scan
}

// gatedMirror makes a repository of one file, and does what "borrowscan gate" does.
func gatedMirror(name, content string) string {
	mirror, err := os.MkdirTemp("", "mirror")
	must(err)
	must(exec.Command("git", "init", "--quiet", mirror).Run())
	must(os.WriteFile(filepath.Join(mirror, name), []byte(content), 0o644))
	set, err := rules.Load(rules.Options{})
	must(err)
	s, err := scanner.New(set)
	must(err)
	_, err = hooks.Gate(context.Background(), mirror, s)
	must(err)
	return mirror
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

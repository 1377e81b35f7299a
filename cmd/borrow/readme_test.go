package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

// TestReadme runs the README's console blocks in a repository that holds the manual.
// An ellipsis in the shown output stands for any text. CI runs the README's go commands.
func TestReadme(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	gittest.Isolate(t)
	manual := map[string]string{}
	for _, pattern := range []string{"../../*.md", "../../docs/*.md"} {
		names, _ := filepath.Glob(pattern)
		for _, name := range names {
			page, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			manual[strings.TrimPrefix(filepath.ToSlash(name), "../../")] = string(page)
		}
	}
	clone, ran := gittest.New(t, manual), 0
	for _, block := range regexp.MustCompile("(?s)```console\n(.*?)```").FindAllStringSubmatch(manual["README.md"], -1) {
		for _, step := range strings.Split("\n"+block[1], "\n$ ")[1:] {
			line, shown, _ := strings.Cut(step, "\n")
			command := exec.Command("sh", "-c", line)
			command.Dir = clone
			output, err := command.CombinedOutput()
			want := regexp.MustCompile("(?s)" + strings.NewReplacer("\n…\n", ".*", "…", ".*").Replace(regexp.QuoteMeta(shown)))
			if !want.Match(output) || (err != nil) != strings.Contains(shown, ": block ") {
				t.Errorf("%s: %v\n%s", line, err, output)
			}
			ran++
		}
	}
	if ran < 3 {
		t.Errorf("only %d commands were found", ran)
	}
}

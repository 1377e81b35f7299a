package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrowscan/cli"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

func TestTheManualsRulePassesItsExamples(t *testing.T) {
	page, err := os.ReadFile("../../docs/write-a-rule.md")
	if err != nil {
		t.Fatal(err)
	}
	gittest.Isolate(t)
	folder := t.TempDir()
	gittest.Write(t, folder, "ours.yaml", string(regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(page)[1]))
	var out strings.Builder
	args := []string{"rules", "test", "--rules", filepath.Join(folder, "ours.yaml")}
	if status := cli.Run(t.Context(), args, cliutil.Streams{Out: &out, Err: &out}); status != cliutil.ExitOK {
		t.Errorf("status %d:\n%s", status, &out)
	}
}

package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrowscan/cli"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

func TestTheManualsRulesPassTheirExamples(t *testing.T) {
	gittest.Isolate(t)
	folder := t.TempDir()
	for _, name := range []string{"write-a-rule", "write-a-deed"} {
		page, err := os.ReadFile("../../docs/" + name + ".md")
		if err != nil {
			t.Fatal(err)
		}
		gittest.Write(t, folder, name+".yaml", string(regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(page)[1]))
	}
	var out strings.Builder
	if status := cli.Run(t.Context(), []string{"rules", "test", "--rules", folder}, cliutil.Streams{Out: &out, Err: &out}); status != cliutil.ExitOK {
		t.Errorf("status %d:\n%s", status, &out)
	}
}

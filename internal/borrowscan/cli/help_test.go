package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/cliutil"
)

func TestEveryHelpHasAnExample(t *testing.T) {
	var visit func(path []string, below []*cli.Command)
	visit = func(path []string, below []*cli.Command) {
		var out strings.Builder
		status := Run(t.Context(), append(slices.Clone(path), "--help"), cliutil.Streams{Out: &out, Err: &out})
		_, examples, _ := strings.Cut(out.String(), "Example")
		if status != cliutil.ExitOK || !strings.Contains(examples, "borrowscan ") {
			t.Errorf("%s: status %d, help:\n%s", path, status, &out)
		}
		for _, command := range below {
			visit(append(slices.Clone(path), command.Name), command.Subcommands)
		}
	}
	visit(nil, newApp().Commands)
	visit([]string{"completion"}, nil)
}

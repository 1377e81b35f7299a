package cli

import (
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	var check func([]*cli.Command)
	check = func(commands []*cli.Command) {
		for _, command := range commands {
			if _, example, _ := strings.Cut(command.Description, "Example"); !strings.Contains(example, "borrow ") {
				t.Errorf("%s has no example", command.Name)
			}
			check(command.Subcommands)
		}
	}
	check(commands())
}

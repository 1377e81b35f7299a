package cliutil

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/urfave/cli/v2"
)

// echoApp prints which command ran, with what.
func echoApp() *cli.App {
	echo := func(c *cli.Context) error {
		fmt.Fprintf(c.App.Writer, "%s config=%s all=%v tag=%q %q", c.Command.Name, c.String("config"), c.Bool("all"), c.StringSlice("tag"), c.Args().Slice())
		return nil
	}
	return &cli.App{
		Name: "tool", DefaultCommand: "scan",
		Flags: []cli.Flag{&cli.StringFlag{Name: "config"}, VersionFlag(func(*cli.Context) (string, error) { return "v1", nil })},
		Commands: []*cli.Command{
			{Name: "scan", Action: echo, Flags: []cli.Flag{&cli.BoolFlag{Name: "all"}, &cli.StringSliceFlag{Name: "tag"}, &cli.IntFlag{Name: "jobs"}}},
			{Name: "hook", Subcommands: []*cli.Command{{Name: "install", Action: echo, Flags: []cli.Flag{&cli.StringSliceFlag{Name: "tag", Required: true}}}}},
			{Name: "release", Action: echo, Subcommands: []*cli.Command{{Name: "list", Action: echo}}},
		},
	}
}

func run(ctx context.Context, app *cli.App, line string, streams Streams) (status int, stdout, stderr string) {
	var out, errOut strings.Builder
	if streams.Err = &errOut; streams.Out == nil {
		streams.Out = &out
	}
	status = Run(ctx, app, strings.Fields(line), streams)
	return status, out.String(), errOut.String()
}

func TestArgumentsInAnyOrder(t *testing.T) {
	for line, want := range map[string]string{
		"a --all b --config c":       `scan config=c all=true tag=[] ["a" "b"]`,
		"--tag x,y scan --tag=z a":   `scan config= all=false tag=["x,y" "z"] ["a"]`,
		"--tag hook a":               `scan config= all=false tag=["hook"] ["a"]`,
		"--tag -- -all":              `scan config= all=true tag=["--"] []`,
		"-- hook --all -- -":         `scan config= all=false tag=[] ["hook" "--all" "--" "-"]`,
		"scan h help":                `scan config= all=false tag=[] ["h" "help"]`,
		"--tag t hook install r":     `install config= all=false tag=["t"] ["r"]`,
		"release list --config=c":    `list config=c all=false tag=[] []`,
		"release -- list":            `release config= all=false tag=[] ["list"]`,
		"--version":                  "tool v1\n",
		"__complete re":              "release\n",
		"__complete --config c hook": "hook\n",
		"__complete hook i":          "install\n",
		"__complete a --a":           "--all\n",
		"__complete --config h":      "",
	} {
		if status, got, stderr := run(t.Context(), echoApp(), line, Streams{}); status != ExitOK || got != want {
			t.Errorf("%s: status %d, %s%s\nwant %s", line, status, got, stderr, want)
		}
	}
}

func TestHelpIsForTheCommandNamed(t *testing.T) {
	for line, want := range map[string]string{"--help": "tool - ", "scan a -h": "tool scan\n", "--help hook install": "tool hook install\n"} {
		if status, got, _ := run(t.Context(), echoApp(), line, Streams{}); status != ExitOK || !strings.HasPrefix(got, "NAME:\n   "+want) {
			t.Errorf("%s: status %d, %s", line, status, got)
		}
	}
}

func TestMisuseGoesToStderr(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"--all", "--"} {
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"":             "name a path or a command: scan, hook, release, completion",
		"relaese":      "did you mean 'release'?",
		"help":         "did you mean '--help'?",
		"hook instal":  "unknown command 'instal'; did you mean 'install'?",
		"hook remove":  "the commands are: install",
		"hook install": "--tag is required",
		"a --confg x":  "unknown flag --confg; did you mean '--config'?",
		"a -z":         "unknown flag -z\n",
		"a --jobs x":   `invalid value "x"`,
		"a --tag":      "--tag needs a value",
		"a --all":      "--all is both a flag and an existing file",
		"-- a":         "-- is both a flag and an existing file",
	} {
		if status, stdout, stderr := run(t.Context(), echoApp(), line, Streams{}); status != ExitFailed || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, stdout %q, stderr %q; want %q", line, status, stdout, stderr, want)
		}
	}
	if _, got, _ := run(t.Context(), echoApp(), "-- -- --all", Streams{}); !strings.HasSuffix(got, `["--" "--all"]`) {
		t.Errorf("after --, got %s", got)
	}
}

func appOf(action cli.ActionFunc) *cli.App { return &cli.App{Name: "tool", Action: action} }

func TestExitStatus(t *testing.T) {
	failure := errors.New("bad \x1b[2J\n::error::name")
	const printed = "tool: bad \\x1b[2J\ntool: ::error::name\n"
	for _, test := range []struct {
		err    error
		status int
		stderr string
	}{
		{nil, ExitOK, ""},
		{errors.Join(ErrFlagged, fmt.Errorf("mirror: %w", ErrFlagged)), ExitFlagged, ""},
		{errors.Join(ErrFlagged, failure), ExitFailed, printed},
		{WithHint(failure, "try again"), ExitFailed, printed + "tool: hint: try again\n"},
		{cli.Exit("own", 0), ExitFailed, "tool: own\n"},
	} {
		if status, _, stderr := run(t.Context(), appOf(func(*cli.Context) error { return test.err }), "", Streams{}); status != test.status || stderr != test.stderr {
			t.Errorf("%q: status %d, stderr %q", test.err, status, stderr)
		}
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestFailedWrites(t *testing.T) {
	report := func(c *cli.Context) error {
		fmt.Fprint(c.App.Writer, "finding")
		return ErrFlagged
	}
	if status, _, stderr := run(t.Context(), appOf(report), "", Streams{Out: failingWriter{syscall.EPIPE}}); status != ExitFlagged || stderr != "" {
		t.Errorf("a closed pipe gave status %d, stderr %q", status, stderr)
	}
	if status, _, stderr := run(t.Context(), appOf(report), "", Streams{Out: failingWriter{syscall.ENOSPC}}); status != ExitFailed || !strings.Contains(stderr, "no space") {
		t.Errorf("a full disk gave status %d, stderr %q", status, stderr)
	}
}

func TestInterruptEndsAWaitForInput(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	stdin, keyboard := io.Pipe()
	defer keyboard.Close()
	go func() {
		fmt.Fprint(keyboard, "half a line")
		interrupt()
	}()
	status, _, stderr := run(ctx, appOf(func(c *cli.Context) error {
		_, err := io.ReadAll(c.App.Reader)
		return err
	}), "", Streams{In: stdin})
	if status != ExitFailed || stderr != "tool: interrupted\n" {
		t.Errorf("status %d, stderr %q", status, stderr)
	}
}

func TestNearest(t *testing.T) {
	choices := []string{"gate", "status", "review", "reveal"}
	for typed, want := range map[string]string{"gaet": "gate", "STATUS": "status", "stat": "status", "reveel": "reveal", "docs": "", "g": "", "": ""} {
		if got := Nearest(typed, choices); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}

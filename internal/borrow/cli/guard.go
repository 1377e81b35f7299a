package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/borrow/guard/claude"
	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/userdirs"
)

const starterPolicy = `# Your additions to the guard's policy. "borrow guard policy" prints the built-in lists.
version: 1
untrusted: []  # folders where any work taints a conversation, such as ~/customers
writable: []   # folders outside the workspace that a tainted agent may write to
hosts: []      # hosts that it may fetch from
unasked: []    # commands that it may run, such as "go:test"
denied: []     # commands that it may not run, such as "terraform:apply"
`

func guardCommand() *cli.Command {
	return &cli.Command{
		Name:  "guard",
		Usage: "judge an agent's tool calls once it has read borrowed text",
		Description: `With no subcommand this is the hook: Claude Code gives it a tool call as JSON on
standard input, and it answers deny, ask or nothing. Any error denies.

Example:
  borrow guard install
  borrow guard check --tainted 'npm install'`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "policy", Usage: "read `FILE`, not guard.yaml in your config folder", TakesFile: true},
			&cli.StringFlag{Name: "state", Usage: "remember conversations in `DIR`", TakesFile: true},
			&cli.StringFlag{Name: "settings", Usage: "the host's settings `FILE`, not ~/.claude/settings.json", TakesFile: true},
		},
		Action: runGuard,
		Subcommands: []*cli.Command{{
			Name:        "install",
			Usage:       "add the hook to your Claude Code settings",
			Description: "Everything else in the file stays as it is.\n\nExample:\n  borrow guard install",
			Action:      runGuardInstall,
		}, {
			Name:        "uninstall",
			Usage:       "take the hook out of your Claude Code settings",
			Description: "Example:\n  borrow guard uninstall",
			Action:      runGuardUninstall,
		}, {
			Name:        "check",
			Usage:       "say what the policy makes of a command, without running it",
			ArgsUsage:   "COMMAND",
			Description: "Exits with 1 if the guard would ask or deny.\n\nExample:\n  borrow guard check --tainted 'git push'",
			Flags:       []cli.Flag{switchFlag("tainted", "judge as if borrowed text had been read")},
			Action:      runGuardCheck,
		}, {
			Name:        "policy",
			Usage:       "print the built-in policy",
			Description: "Example:\n  borrow guard policy",
			Action: func(c *cli.Context) error {
				fmt.Fprint(c.App.Writer, guard.BuiltinPolicy)
				return noArguments(c)
			},
		}},
	}
}

func noArguments(c *cli.Context) error {
	if c.NArg() > 0 {
		return cliutil.Usagef(c, "unexpected argument %s", quote.Shell(c.Args().First()))
	}
	return nil
}

// guardFiles are the guard's own files, as absolute paths.
type guardFiles struct{ home, policy, state, settings string }

func locateGuardFiles(c *cli.Context) (guardFiles, error) {
	home, homeErr := os.UserHomeDir()
	dir, dirErr := config.Dir()
	data, dataErr := config.DataDir()
	files := guardFiles{home, filepath.Join(dir, "guard.yaml"), filepath.Join(data, "guard"), claude.SettingsPath(home)}
	faults := []error{homeErr, dirErr, dataErr}
	for flag, path := range map[string]*string{"policy": &files.policy, "state": &files.state, "settings": &files.settings} {
		if c.String(flag) != "" {
			var err error
			*path, err = filepath.Abs(c.String(flag))
			faults = append(faults, err)
		}
	}
	return files, errors.Join(faults...)
}

func loadGuard(c *cli.Context, files guardFiles) (*guard.Guard, error) {
	policy, err := guard.LoadPolicy(files.policy, c.String("policy") == "")
	if err != nil {
		return nil, err
	}
	cfg, err := config.LoadOrNew(c.String("config"))
	if err != nil {
		return nil, err
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	places := guard.Places{Home: files.home, Mirrors: cfg.Mirrors, Cache: files.state, Program: program, Env: map[string]string{}}
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "CLAUDE_CONFIG_DIR", "TMPDIR"} {
		if value := os.Getenv(name); value != "" {
			places.Env[name] = value
		}
	}
	places.Protected = func() []string {
		return append(ourFolders(), program, files.state, files.settings, claude.SettingsPath(files.home), cfg.File, cfg.Index)
	}
	return guard.New(policy, places), nil
}

// ourFolders returns the config, data and rules of both programs.
func ourFolders() (folders []string) {
	for _, program := range []string{"borrow", "borrowscan"} {
		// These have already worked once, in locateGuardFiles.
		dir, _ := userdirs.Config(program)
		data, _ := userdirs.Data(program)
		folders = append(folders, dir, data)
	}
	settings, _ := userconfig.Load("") // a broken config names no rules, and fails every gate
	return append(folders, settings.Rules.Paths...)
}

// runGuard is the hook. An error exits with 2, which the host takes as a denial.
func runGuard(c *cli.Context) error {
	if err := noArguments(c); err != nil {
		return err
	}
	if cliutil.IsInteractive(c.App.Reader) {
		return cliutil.Usagef(c, "guard is a hook, and reads a tool call from standard input")
	}
	call, err := claude.ReadCall(c.App.Reader, os.Getenv("CLAUDE_PROJECT_DIR"))
	if errors.Is(err, claude.ErrOtherEvent) {
		return nil
	}
	var decision guard.Decision
	if err == nil {
		decision, err = handleCall(c, call)
	}
	if err != nil {
		return fmt.Errorf("the guard denies what it cannot judge: %w", err)
	}
	return claude.WriteDecision(c.App.Writer, decision)
}

func handleCall(c *cli.Context, call guard.Call) (guard.Decision, error) {
	files, err := locateGuardFiles(c)
	if err != nil {
		return guard.Decision{}, err
	}
	g, err := loadGuard(c, files)
	if err != nil {
		return guard.Decision{}, err
	}
	return guard.Hook{Guard: g, Store: guard.Store(files.state)}.Handle(c.Context, call)
}

func runGuardCheck(c *cli.Context) error {
	if c.NArg() != 1 {
		return cliutil.Usagef(c, "give the command as one argument, in quotes")
	}
	files, err := locateGuardFiles(c)
	if err != nil {
		return err
	}
	g, err := loadGuard(c, files)
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	var conversation guard.Conversation
	if c.Bool("tainted") {
		conversation.Taint = "read borrowed text"
	}
	decision := g.Judge(guard.Action{Tool: "Bash", Dir: dir, Command: c.Args().First()}, conversation)
	if decision.Verdict == guard.None {
		fmt.Fprintln(c.App.Writer, "no objection")
		return nil
	}
	fmt.Fprintf(c.App.Writer, "%s\n%s\n", decision.Verdict, decision.Reason)
	return cliutil.ErrFlagged
}

func runGuardInstall(c *cli.Context) error {
	files, err := locateGuardFiles(c)
	if err := errors.Join(err, noArguments(c)); err != nil {
		return err
	}
	program, err := cliutil.OwnPath("borrow")
	if err != nil {
		return err
	}
	cfg, err := loadConfig(c)
	if err != nil {
		return err
	}
	if err := startPolicy(files.policy); err != nil {
		return err
	}
	// A hook that cannot load its policy would deny every call.
	if _, err := guard.LoadPolicy(files.policy, false); err != nil {
		return err
	}
	// Every path is spelled out, because a repository's settings can change the hook's environment.
	changed, err := claude.Install(files.settings, []string{
		program, "guard", "--policy", files.policy, "--state", files.state, "--settings", files.settings, "--config", cfg.File,
	})
	if err != nil {
		return err
	}
	outcome := map[bool]string{true: "installed the guard in", false: "the guard is already in"}[changed]
	fmt.Fprintf(c.App.Writer, "%s %s\n  policy: %s\n  it applies to conversations that start from now on\n", outcome, quote.Line(files.settings), quote.Line(files.policy))
	if claude.HooksDisabled(files.settings) {
		cliutil.Warnf(c, "that file sets disableAllHooks: until you remove it, the guard does not run")
	}
	return nil
}

func startPolicy(path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, []byte(starterPolicy), 0o600)
}

func runGuardUninstall(c *cli.Context) error {
	files, err := locateGuardFiles(c)
	if err := errors.Join(err, noArguments(c)); err != nil {
		return err
	}
	changed, err := claude.Uninstall(files.settings)
	if err != nil {
		return err
	}
	outcome := map[bool]string{true: "removed the guard from", false: "the guard is not in"}[changed]
	fmt.Fprintln(c.App.Writer, outcome, quote.Line(files.settings))
	return nil
}

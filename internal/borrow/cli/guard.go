package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/borrow/guard/host"
	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/userdirs"
	"github.com/borrowscan/borrowscan/rules"
)

func guardCommand() *cli.Command {
	return &cli.Command{
		Name:  "guard",
		Usage: "judge an agent's tool calls, and screen what they return",
		Description: `With no subcommand this is the hook: the agent's host gives it a tool call as
JSON on standard input, and it answers deny, ask or nothing. Any error denies.

Example:
  borrow guard install --host codex
  borrow guard status
  borrow guard check --tainted 'npm install'`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "host", Usage: "speak to `HOST`: claude (the default), codex, gemini or copilot"},
			switchFlag("screen", "withhold injected passages from what tools return"),
			&cli.StringFlag{Name: "policy", Usage: "read `FILE`, not guard.yaml in your config folder", TakesFile: true},
			&cli.StringFlag{Name: "state", Usage: "remember conversations in `DIR`", TakesFile: true},
			&cli.StringFlag{Name: "settings", Usage: "the host's settings `FILE`, if it is not the usual one", TakesFile: true},
			&cli.StringFlag{Name: "scanner-config", Usage: "take the rules from borrowscan's config `FILE`, if it exists", TakesFile: true},
		},
		Action: runGuard,
		Subcommands: []*cli.Command{{
			Name:        "install",
			Usage:       "add the hook to a host's settings",
			Description: "--host is claude (the default), codex, gemini or copilot. Everything else in its\nfile stays as it is. Results are screened, unless you give --screen=false.\n\nExample:\n  borrow guard install --host gemini",
			Action:      runGuardInstall,
		}, {
			Name:        "uninstall",
			Usage:       "take the hook out of a host's settings",
			Description: "Example:\n  borrow guard uninstall --host gemini",
			Action:      runGuardUninstall,
		}, {
			Name:        "status",
			Usage:       "say for each host whether the guard is installed, and in force here",
			Description: "Exits with 1 if it is installed nowhere, or is somewhere not in force.\n\nExample:\n  borrow guard status",
			Action:      runGuardStatus,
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
				fmt.Fprint(c.App.Writer, guard.BuiltinPolicy())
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

// guardFiles are the guard's own files, as absolute paths, and the host whose settings are among them.
type guardFiles struct {
	host                                         *host.Host
	home, policy, state, settings, scannerConfig string
	// rules loads the scanner's rules, once.
	rules func() (*rules.Set, error)
}

func chosenHost(c *cli.Context) (*host.Host, error) {
	h, err := host.Named(cmp.Or(c.String("host"), host.All[0].Name))
	if err != nil {
		return nil, cliutil.Usagef(c, "%w", err)
	}
	return h, nil
}

func locateGuardFiles(c *cli.Context) (guardFiles, error) {
	h, err := chosenHost(c)
	if err != nil {
		return guardFiles{}, err
	}
	home, homeErr := os.UserHomeDir()
	dir, dirErr := config.Dir()
	data, dataErr := config.DataDir()
	scannerDir, _ := userdirs.Config("borrowscan") // it fails only if dir has
	files := guardFiles{
		host: h, home: home, policy: filepath.Join(dir, "guard.yaml"), state: filepath.Join(data, "guard"),
		settings: h.SettingsPath(home), scannerConfig: filepath.Join(scannerDir, "config.yaml"),
	}
	faults := []error{homeErr, dirErr, dataErr}
	for flag, path := range map[string]*string{"policy": &files.policy, "state": &files.state, "settings": &files.settings, "scanner-config": &files.scannerConfig} {
		if c.String(flag) != "" {
			*path, err = filepath.Abs(c.String(flag))
			faults = append(faults, err)
		}
	}
	files.rules = sync.OnceValues(files.loadRules)
	return files, errors.Join(faults...)
}

// scannerSettings are the user's changes to the scanner's rules. Most users have none.
func (f guardFiles) scannerSettings() (userconfig.Config, error) {
	if _, err := os.Lstat(f.scannerConfig); errors.Is(err, fs.ErrNotExist) {
		return userconfig.Config{}, nil
	}
	return userconfig.Load(f.scannerConfig)
}

func (f guardFiles) loadRules() (*rules.Set, error) {
	settings, err := f.scannerSettings()
	if err != nil {
		return nil, err
	}
	return settings.LoadRules()
}

// protected returns the config, data and rules of both programs, and every host's settings and hook files.
func (f guardFiles) protected() []string {
	settings, _ := f.scannerSettings() // a broken config names no rules, and fails every gate
	paths := slices.Concat([]string{f.state, f.scannerConfig}, settings.Rules.Paths, f.host.Protected(f.settings))
	for _, program := range []string{"borrow", "borrowscan"} {
		// These have already worked once, in locateGuardFiles.
		dir, _ := userdirs.Config(program)
		data, _ := userdirs.Data(program)
		paths = append(paths, dir, data)
	}
	for _, h := range host.All {
		paths = append(paths, h.Protected(h.SettingsPath(f.home))...)
	}
	return paths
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
	places := guard.Places{
		Home: files.home, Mirrors: cfg.Mirrors, Store: guard.Store(files.state), Program: program, Rules: files.rules, Env: map[string]string{},
		Protected: func() []string { return append(files.protected(), program, cfg.File, cfg.Index) },
	}
	variables := []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "TMPDIR"}
	for _, h := range host.All {
		variables = append(variables, h.Variable())
	}
	for _, name := range variables {
		if value := os.Getenv(name); value != "" {
			places.Env[name] = value
		}
	}
	return guard.New(policy, places), nil
}

// runGuard is the hook. An error exits with 2, which the host takes as a denial.
func runGuard(c *cli.Context) error {
	if err := noArguments(c); err != nil {
		return err
	}
	if cliutil.IsInteractive(c.App.Reader) {
		return cliutil.Usagef(c, "guard is a hook, and reads a tool call from standard input")
	}
	h, err := chosenHost(c)
	if err != nil {
		return err
	}
	call, err := h.ReadCall(c.App.Reader)
	if errors.Is(err, host.ErrOtherEvent) {
		return nil
	}
	var decision guard.Decision
	if err == nil {
		decision, err = handleCall(c, call)
	}
	switch {
	case err != nil && c.Bool("screen") && call.Stage == guard.After && call.Result.Shown != nil:
		// After a tool, an exit status hides nothing in some hosts.
		decision = guard.Decision{Screening: guard.Unscreened(call.Result, err)}
	case err != nil:
		return fmt.Errorf("the guard denies what it cannot judge: %w", err)
	}
	return h.WriteDecision(c.App.Writer, call, decision)
}

func handleCall(c *cli.Context, call guard.Call) (guard.Decision, error) {
	files, err := locateGuardFiles(c)
	if err != nil {
		return guard.Decision{}, err
	}
	if c.Bool("screen") && call.Result.Shown != nil {
		// An ordinary call is over before its garbage is worth collecting.
		debug.SetGCPercent(800)
		// The rules take longest, so they load while the policy does. Whoever needs them gets the error.
		go func() { _, _ = files.rules() }()
	}
	g, err := loadGuard(c, files)
	if err != nil {
		return guard.Decision{}, err
	}
	return guard.Hook{Guard: g, Screens: c.Bool("screen")}.Handle(c.Context, call)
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

package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/borrow/guard/host"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

const starterPolicy = `# Your additions to the guard's policy. "borrow guard policy" prints the built-in lists.
version: 1
untrusted: []  # folders where any work taints a conversation, such as ~/customers
unscreened: [] # your own folders, where no result is replaced, such as ~/src/attack-fixtures
writable: []   # folders outside the workspace that a tainted agent may write to
hosts: []      # hosts that it may fetch from
unasked: []    # commands that it may run, such as "go:test"
denied: []     # commands that it may not run once tainted, such as "terraform:apply"
`

func runGuardInstall(c *cli.Context) error {
	files, err := locateGuardFiles(c)
	if err := errors.Join(err, noArguments(c)); err != nil {
		return err
	}
	if runtime.GOOS == "windows" && files.host != host.All[0] {
		return fmt.Errorf("on Windows %s does not run hooks in a POSIX shell, which the guard's entry needs: use WSL", files.host.Title)
	}
	words, err := hookCommand(c, files)
	if err != nil {
		return err
	}
	if err := startPolicy(files.policy); err != nil {
		return err
	}
	// A hook that cannot load its policy would deny every call, and without its rules withhold every result.
	if _, err := guard.LoadPolicy(files.policy, false); err != nil {
		return err
	}
	if _, err := files.rules(); err != nil {
		return err
	}
	changed, err := files.host.Install(files.settings, words)
	if err != nil {
		return err
	}
	outcome := map[bool]string{true: "installed the guard in", false: "the guard is already in"}[changed]
	fmt.Fprintf(c.App.Writer, "%s %s\n  policy: %s\n  it applies to conversations that start from now on\n", outcome, quote.Line(files.settings), quote.Line(files.policy))
	status, err := statusHere(files.host, files.settings)
	for _, obstacle := range status.Obstacles {
		cliutil.Warnf(c, "the guard does not run yet: %s", obstacle)
	}
	return err
}

// hookCommand spells out every path, because a repository's settings can change the hook's environment.
func hookCommand(c *cli.Context, files guardFiles) ([]string, error) {
	program, err := cliutil.OwnPath("borrow")
	if err != nil {
		return nil, err
	}
	cfg, err := loadConfig(c)
	if err != nil {
		return nil, err
	}
	words := []string{
		program, "guard", "--policy", files.policy, "--state", files.state, "--settings", files.settings, "--config", cfg.File,
		"--scanner-config", files.scannerConfig, "--host", files.host.Name,
	}
	if c.Bool("screen") || !c.IsSet("screen") {
		words = append(words, "--screen")
	}
	return words, nil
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
	changed, err := files.host.Uninstall(files.settings)
	if err != nil {
		return err
	}
	outcome := map[bool]string{true: "removed the guard from", false: "the guard is not in"}[changed]
	fmt.Fprintln(c.App.Writer, outcome, quote.Line(files.settings))
	return nil
}

func statusHere(h *host.Host, settings string) (host.Status, error) {
	dir, err := os.Getwd()
	if err != nil {
		return host.Status{}, err
	}
	return h.Status(settings, dir)
}

func runGuardStatus(c *cli.Context) error {
	files, err := locateGuardFiles(c)
	if err := errors.Join(err, noArguments(c)); err != nil {
		return err
	}
	hosts := host.All
	if c.IsSet("host") {
		hosts = []*host.Host{files.host}
	}
	var faults []error
	installed, hindered := false, false
	for _, h := range hosts {
		settings := h.SettingsPath(files.home)
		if h == files.host {
			settings = files.settings
		}
		status, err := statusHere(h, settings)
		summary, details := describeGuard(h, status)
		if err != nil {
			summary, faults = "unknown: its settings cannot be read", append(faults, err)
		}
		fmt.Fprintf(c.App.Writer, "%-8s %s\n", h.Name, summary)
		for _, detail := range details {
			fmt.Fprintf(c.App.Writer, "%-8s   %s\n", "", detail)
		}
		installed, hindered = installed || status.Installed, hindered || len(status.Obstacles) > 0
	}
	if hindered || !installed {
		faults = append(faults, cliutil.ErrFlagged)
	}
	return errors.Join(faults...)
}

func describeGuard(h *host.Host, status host.Status) (summary string, details []string) {
	again := ": run 'borrow guard install --host " + h.Name + "'"
	switch {
	case !status.Installed:
		return "not installed", nil
	case len(status.Obstacles) > 0:
		return "installed, but not in force", status.Obstacles
	case len(status.Unhooked) > 0:
		details = []string{"it has no entry for " + strings.Join(status.Unhooked, " or ") + again}
	}
	if !status.Screens {
		return "installed and in force, without screening", details
	}
	return "installed and in force, with screening", details
}

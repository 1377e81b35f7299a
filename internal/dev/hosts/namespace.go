//go:build dev

package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const (
	isolatedFlag = "isolated"
	// runTime bounds one program. Gemini waits for ever on a question that nobody can answer.
	runTime = 10 * time.Minute
)

// prepare downloads the hosts, builds our programs, and starts this one again in the namespace.
func prepare(ctx context.Context, o options) (err error) {
	chosen, err := o.hosts()
	if err != nil {
		return err
	}
	if o.dir == "" {
		if o.dir, err = os.MkdirTemp("", "hosts"); err != nil {
			return err
		}
		defer os.RemoveAll(o.dir)
	}
	if o.dir, err = filepath.Abs(o.dir); err != nil {
		return err
	}
	download := []string{"npm", "install", "--prefix", filepath.Join(o.dir, "npm"), "--ignore-scripts", "--no-audit", "--no-fund", "--save-exact"}
	for _, h := range chosen {
		download = append(download, h.npm+"@"+h.version)
	}
	bin := filepath.Join(o.dir, "bin") + string(filepath.Separator)
	for _, args := range [][]string{download, {"go", "build", "-tags", "dev", "-o", bin, "./cmd/...", "./internal/dev/hosts"}} {
		if err := succeed(exec.CommandContext(ctx, args[0], args[1:]...)); err != nil {
			return err
		}
	}
	// With a PID namespace of their own, processes that a host leaves behind end with the run.
	inside := exec.CommandContext(ctx, "unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc",
		bin+"hosts", "-"+isolatedFlag, "-dir", o.dir, "-host", o.host, "-record", o.record)
	inside.Env = []string{"PATH=" + os.Getenv("PATH") + ":/usr/sbin:/sbin", "HOME=" + os.Getenv("HOME")}
	inside.Stdout, inside.Stderr = os.Stdout, os.Stderr
	return inside.Run()
}

func succeed(command *exec.Cmd) error {
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%v: %w\n%s", command.Args, err, output)
	}
	return nil
}

// isolate makes sure that only loopback is there, and covers the settings of the machine's own agents.
func isolate(ctx context.Context) error {
	if os.Getpid() != 1 {
		return errors.New("this process is not in a namespace of its own")
	}
	if err := succeed(exec.CommandContext(ctx, "ip", "link", "set", "lo", "up")); err != nil {
		return err
	}
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			return fmt.Errorf("the namespace has the interface %s", i.Name)
		}
	}
	covered := []string{"/etc/claude-code", "/etc/codex", "/etc/gemini-cli", "/etc/opencode"}
	for _, name := range []string{".claude", ".codex", ".gemini", ".copilot", ".config"} {
		covered = append(covered, filepath.Join(os.Getenv("HOME"), name))
	}
	for _, folder := range covered {
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			if err := succeed(exec.CommandContext(ctx, "mount", "-t", "tmpfs", "none", folder)); err != nil {
				return err
			}
		}
	}
	return nil
}

// user is an ordinary account with a scratch home and nothing else in its environment.
type user struct {
	home, project string
	env           []string
}

func newUser(scratch, name string) (*user, error) {
	home := filepath.Join(scratch, "homes", name)
	node, err := exec.LookPath("node")
	u := &user{home: home, project: filepath.Join(home, "project"), env: []string{
		"HOME=" + home, "SHELL=/bin/bash", "LANG=C.UTF-8", "TMPDIR=" + filepath.Join(home, "tmp"),
		fmt.Sprintf("PATH=%s/bin:%[1]s/npm/node_modules/.bin:%s:/usr/bin:/bin", scratch, filepath.Dir(node)),
		"npm_config_offline=true", "npm_config_fetch_retries=0",
	}}
	return u, errors.Join(err, os.RemoveAll(home), os.MkdirAll(u.project, 0o755), os.MkdirAll(filepath.Join(home, "tmp"), 0o755))
}

// command is a program to run in the project's folder.
func (u *user) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "unshare", append([]string{"--map-user=1000", "--map-group=1000"}, args...)...)
	command.Dir, command.Env, command.WaitDelay = u.project, u.env, time.Second
	return command
}

// run runs a program with empty standard input.
func (u *user) run(ctx context.Context, args ...string) (output string, err error) {
	ctx, cancel := context.WithTimeout(ctx, runTime)
	defer cancel()
	printed, err := u.command(ctx, args...).CombinedOutput()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return string(printed), fmt.Errorf("%v: %w\n%s", args, err, printed)
	}
	return string(printed), nil
}

// save writes files, named from the home folder.
func (u *user) save(files map[string]string) error {
	var faults []error
	for name, text := range files {
		path := filepath.Join(u.home, name)
		faults = append(faults, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	}
	return errors.Join(faults...)
}

// runInstallScripts runs the hosts' own. Gemini's optional native modules would need the network to build.
func runInstallScripts(ctx context.Context, scratch string, chosen []host) error {
	u, err := newUser(scratch, "install")
	if err != nil {
		return err
	}
	rebuild := []string{"npm", "rebuild", "--prefix", filepath.Join(scratch, "npm")}
	for _, h := range chosen {
		rebuild = append(rebuild, h.npm)
	}
	_, err = u.run(ctx, rebuild...)
	return err
}

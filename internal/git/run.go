package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/borrowscan/borrowscan/internal/quote"
)

const (
	defaultTimeout = 5 * time.Minute
	// stopGrace is how long a cancelled git has to remove its lock files.
	stopGrace = 2 * time.Second
	// stderrLimit bounds what a remote can make us keep and print.
	stderrLimit = 2000
)

// inherited are the variables by which a hook's git points at its own repository.
var inherited = []string{
	"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_CONFIG_PARAMETERS",
	"GIT_DIR", "GIT_GRAFT_FILE", "GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_INTERNAL_SUPER_PREFIX",
	"GIT_NAMESPACE", "GIT_NO_LAZY_FETCH", "GIT_NO_REPLACE_OBJECTS", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX",
	"GIT_QUARANTINE_PATH", "GIT_REPLACE_REF_BASE", "GIT_SHALLOW_FILE", "GIT_WORK_TREE",
}

// Runner runs the system's git with a scrubbed environment, and with hooks,
// fsmonitor and the ext:: transport off. The zero value is ready to use.
type Runner struct {
	// Dir is the working directory.
	Dir string
	// Network allows transports (file:// too) and lazy fetching. Clone, fetch,
	// ls-remote and a checkout in a partial clone need it.
	Network bool
	// Prompt lets git and ssh ask for credentials. Without it they get no terminal.
	Prompt bool
	// Remote is the URL of the remote that the command contacts, if it may hold credentials.
	// They reach that host alone: no command line, credential store or message. A URL
	// among the arguments is taken as Remote.
	Remote string
	// Timeout bounds Run; zero means five minutes.
	Timeout time.Duration
	// Config holds "key=value" settings for this call alone.
	Config []string
	// Env holds "NAME=value" variables, added after scrubbing.
	Env   []string
	Stdin io.Reader

	// nameOnly takes a name without a password in Remote as a user's, not as a token.
	nameOnly bool
}

// setting is one key of git's config, with its value.
type setting struct{ key, value string }

// Error is a git command that failed. Its message is safe to print.
type Error struct {
	// Command is the subcommand, such as "fetch".
	Command string
	// Stderr is what git said: one line, quoted, without credentials.
	Stderr string
	Err    error
}

func (e *Error) Error() string {
	return fmt.Sprintf("git %s: %s", e.Command, cmp.Or(e.Stderr, quote.Line(e.Err.Error())))
}

func (e *Error) Unwrap() error { return e.Err }

// ExitCode returns the exit status in an error of Run, or -1 if it has none.
func ExitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return -1
}

// Run returns git's standard output. Its error is an *Error, which wraps
// context.DeadlineExceeded after a time-out. Args begin with the subcommand.
func (r Runner) Run(ctx context.Context, args ...string) ([]byte, error) {
	r, args = r.withRemoteOf(args)
	out, err := r.run(ctx, args)
	if !loginOf(r.Remote).isAmbiguous() || !NeedsCredentials(err) {
		return out, err
	}
	if input, ok := r.Stdin.(io.Seeker); ok {
		_, _ = input.Seek(0, io.SeekStart)
	}
	r.nameOnly = true
	return r.run(ctx, args)
}

var credentialFailure = regexp.MustCompile(`(?i)could not read (username|password)|authentication failed|permission denied \(|host key verification failed`)

// NeedsCredentials reports whether a person at a prompt might get past an error.
func NeedsCredentials(err error) bool { return Says(err, credentialFailure) }

// Says reports whether an error is git's, with those words in its message.
func Says(err error, words *regexp.Regexp) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && words.MatchString(failure.Stderr)
}

// withRemoteOf moves the credentials of a URL among the arguments to Remote.
func (r Runner) withRemoteOf(args []string) (Runner, []string) {
	i := slices.IndexFunc(args, func(arg string) bool { return StripCredentials(arg) != arg })
	if !r.Network || i < 0 {
		return r, args
	}
	r.Remote, args = args[i], slices.Clone(args)
	args[i] = StripCredentials(args[i])
	return r, args
}

func (r Runner) run(ctx context.Context, args []string) ([]byte, error) {
	timeout := cmp.Or(r.Timeout, defaultTimeout)
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var stdout bytes.Buffer
	var stderr tail
	cmd := r.Command(limited, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	switch {
	// A daemon that git started, such as an ssh control master, may keep the pipes open.
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return stdout.Bytes(), nil
	case ctx.Err() != nil:
		return nil, &Error{Command: args[0], Err: ctx.Err()}
	case limited.Err() != nil:
		return nil, &Error{Command: args[0], Stderr: fmt.Sprintf("timed out after %v", timeout), Err: limited.Err()}
	}
	return stdout.Bytes(), NewError(args, Redact(stderr.String(), r.Remote), err)
}

// NewError describes the failure of a command that Command made from args.
func NewError(args []string, stderr string, err error) *Error {
	said := strings.Join(strings.Fields(Redact(stderr, args...)), " ")
	return &Error{Command: args[0], Stderr: quote.Line(said), Err: err}
}

// Command prepares git for a caller that streams. Only ctx bounds it.
func (r Runner) Command(ctx context.Context, args ...string) *exec.Cmd {
	r, args = r.withRemoteOf(args)
	// Without core.longpaths, git for Windows fails on a path of over 260 characters.
	always := []string{"core.hooksPath=" + os.DevNull, "core.fsmonitor=false", "protocol.ext.allow=never", "core.longpaths=true"}
	var options []string
	for _, setting := range append(always, r.Config...) {
		options = append(options, "-c", setting)
	}
	cmd := exec.CommandContext(ctx, "git", append(options, args...)...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = r.Dir, r.Stdin, stopGrace
	settings, secrets := loginOf(r.Remote).pass(r.nameOnly)
	settings = append(settings, r.hooksOff(ctx, args[0])...)
	cmd.Env = append(r.environment(cmd.Environ(), settings), secrets...)
	if !r.Prompt {
		detach(cmd)
	}
	return cmd
}

// safeDirectory matches that setting in GIT_CONFIG_PARAMETERS, by which "git -c" reaches a hook.
var safeDirectory = regexp.MustCompile(`(?i)(^| )'safe\.directory('=')?([^']|'\\['!]')*'`)

func (r Runner) environment(env []string, settings []setting) []string {
	env = slices.DeleteFunc(env, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(inherited, strings.ToUpper(name))
	})
	// Whom the user trusts holds in any repository.
	parameters := safeDirectory.FindAllString(os.Getenv("GIT_CONFIG_PARAMETERS"), -1)
	for _, s := range settings {
		parameters = append(parameters, s.asParameter())
	}
	if parameters != nil {
		env = append(env, "GIT_CONFIG_PARAMETERS="+strings.TrimSpace(strings.Join(parameters, " ")))
	}
	env = append(env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_LFS_SKIP_SMUDGE=1")
	if !r.Network {
		// An older git ignores the first; the second leaves it no transport.
		env = append(env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	}
	if !r.Prompt {
		env = append(env, "GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never")
	}
	// GIT_ASKPASS and core.askPass stay, since unattended jobs get their tokens so. SSH_ASKPASS
	// is a desktop's dialog, which git would fall back on, unless the user insists on it.
	if !r.Prompt && os.Getenv("SSH_ASKPASS_REQUIRE") != "force" {
		env = append(env, "SSH_ASKPASS=", "SSH_ASKPASS_REQUIRE=never")
	}
	return append(env, r.Env...)
}

// asParameter spells a setting for GIT_CONFIG_PARAMETERS which, unlike "-c", shows in no list of processes.
func (s setting) asParameter() string {
	quoted := func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
	if strings.Contains(s.key, "=") {
		return quoted(s.key) + "=" + quoted(s.value) // which git reads since 2.31
	}
	return quoted(s.key + "=" + s.value)
}

// tail keeps the end of a stream, where git puts the cause.
type tail struct {
	kept    []byte
	clipped bool
}

func (t *tail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p...)
	if extra := len(t.kept) - stderrLimit; extra > 0 {
		t.kept, t.clipped = t.kept[extra:], true
	}
	return len(p), nil
}

func (t *tail) String() string {
	if !t.clipped {
		return string(t.kept)
	}
	// The cut may have split a URL, which Redact would no longer recognise.
	_, rest, _ := strings.Cut(string(t.kept), " ")
	return "… " + rest
}

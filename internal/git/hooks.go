package git

import (
	"context"
	"slices"
	"strings"
)

// hookEvents are those that the commands we run can fire.
var hookEvents = []string{"post-checkout", "post-index-change", "pre-auto-gc", "reference-transaction"}

// hookless commands fire none, which spares them the look-up of ConfiguredHooks.
var hookless = []string{"cat-file", "config", "ls-files", "ls-remote", "ls-tree", "merge-base", "rev-list", "rev-parse"}

// ConfiguredHooks returns the names of the hooks that git's config defines for
// the runner's folder. Since git 2.54 they run whatever core.hooksPath says.
func (r Runner) ConfiguredHooks(ctx context.Context) []string {
	r.Stdin = nil
	// Whatever keeps git from reading its config stops the next command too.
	out, _ := r.Run(ctx, "config", "--null", "--name-only", "--get-regexp", `^hook\..*\.event$`)
	var names []string
	for key := range strings.FieldsFuncSeq(string(out), func(r rune) bool { return r == 0 }) {
		names = append(names, strings.TrimSuffix(strings.TrimPrefix(key, "hook."), ".event"))
	}
	return names
}

// hooksOff returns the settings that keep configured hooks from a command. Git 2.54 can
// turn them off only by name. Later ones can by event, which also covers a hook that a
// conditional include brings in once a clone exists.
func (r Runner) hooksOff(ctx context.Context, command string) []setting {
	if slices.Contains(hookless, command) {
		return nil
	}
	var settings []setting
	for _, name := range append(r.ConfiguredHooks(ctx), hookEvents...) {
		settings = append(settings, setting{"hook." + name + ".enabled", "false"})
	}
	return settings
}

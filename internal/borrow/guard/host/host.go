// Package host speaks each agent program's side of the guard: the hook's input and
// answer, the transcript, and the entry in the user's settings. It holds no policy.
package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/borrowscan/borrowscan/internal/borrow/guard"
)

// Host is one agent program.
type Host struct {
	// Name is its value of --host, and Title what its makers call it.
	Name, Title string

	// folder is the host's own, below the home folder unless variable names another.
	folder, variable string
	// variableIsHome is set if the variable stands for the home folder, not for the host's.
	variableIsHome bool
	// hooksFile holds the guard's entry, and protected are what else can turn it off. They lie in the folder.
	hooksFile string
	protected []string
	// events are those that the guard hooks. The first comes before a tool, and the second after it.
	events []string
	// timeUnit is that of an entry's time limit.
	timeUnit time.Duration
	// flat is set if an event lists its hooks themselves, not groups of them.
	flat bool
	// takesComments is set if the hooks' file may hold comments.
	takesComments bool

	read   func(event *fields) (guard.Call, error)
	answer func(guard.Call, guard.Decision) answer
	// obstacles says what keeps installed entries from running in a project.
	obstacles func(place) []string
}

// All are the hosts that the guard knows. The first is the default.
var All = []*Host{&claude, &codex, &gemini, &copilot}

// Named returns the host with a name.
func Named(name string) (*Host, error) {
	var names []string
	for _, h := range All {
		if names = append(names, h.Name); h.Name == name {
			return h, nil
		}
	}
	return nil, fmt.Errorf("unknown host %q: use one of %s", name, strings.Join(names, ", "))
}

// Variable is the name of the environment variable that moves the host's folder.
func (h *Host) Variable() string { return h.variable }

// SettingsPath returns the user's file that holds the guard's entry.
func (h *Host) SettingsPath(home string) string {
	folder := filepath.Join(home, h.folder)
	if dir := os.Getenv(h.variable); filepath.IsAbs(dir) {
		if folder = dir; h.variableIsHome {
			folder = filepath.Join(dir, h.folder)
		}
	}
	return filepath.Join(folder, h.hooksFile)
}

// folderOf returns the host's folder, given its settings file.
func (h *Host) folderOf(settings string) string {
	for range strings.Count(h.hooksFile, "/") + 1 {
		settings = filepath.Dir(settings)
	}
	return settings
}

// Protected returns a settings file, and the files beside it that can turn the guard off.
func (h *Host) Protected(settings string) []string {
	paths := []string{settings}
	for _, name := range h.protected {
		paths = append(paths, filepath.Join(h.folderOf(settings), name))
	}
	return paths
}

// maxInput is far above what a model writes in one call.
const maxInput = 64 << 20

// ErrOtherEvent is returned by ReadCall for an event that the guard has no part in.
var ErrOtherEvent = errors.New("not an event of the guard's")

// ReadCall reads a hook's input. With an error, the call still holds what could be read.
func (h *Host) ReadCall(input io.Reader) (guard.Call, error) {
	content, err := io.ReadAll(io.LimitReader(input, maxInput))
	if err != nil {
		return guard.Call{}, fmt.Errorf("reading the hook's input: %w", err)
	}
	var event fields
	if json.Unmarshal(content, &event.object) != nil {
		return guard.Call{}, errors.New("the hook's input is not a JSON object")
	}
	call, err := h.read(&event)
	if err = errors.Join(err, event.err); err != nil {
		return call, fmt.Errorf("the hook's input: %w", err)
	}
	return call, nil
}

// answer has the keys of every host's answer. Each host fills its own.
type answer struct {
	Specific       *specific   `json:"hookSpecificOutput,omitempty"`
	Decision       string      `json:"decision,omitempty"`
	Reason         string      `json:"reason,omitempty"`
	SystemMessage  string      `json:"systemMessage,omitempty"`
	ModifiedResult *toolResult `json:"modifiedResult,omitempty"`
	permission
}

type specific struct {
	Event string `json:"hookEventName"`
	permission
	UpdatedToolOutput json.RawMessage `json:"updatedToolOutput,omitempty"`
}

type permission struct {
	Verdict string `json:"permissionDecision,omitempty"`
	Why     string `json:"permissionDecisionReason,omitempty"`
	Note    string `json:"additionalContext,omitempty"`
}

func permissionOf(d guard.Decision) permission {
	return permission{Verdict: d.Verdict.String(), Why: d.Reason}
}

// WriteDecision answers the hook. No objection is no output: "allow" would skip the person's own prompts.
func (h *Host) WriteDecision(out io.Writer, call guard.Call, decision guard.Decision) error {
	if decision.Verdict == guard.None && decision.Screening == nil {
		return nil
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(h.answer(call, decision))
}

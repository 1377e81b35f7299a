package host

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/quote"
)

var codex = Host{
	Name: "codex", Title: "Codex",
	folder: ".codex", variable: "CODEX_HOME", hooksFile: "hooks.json", protected: []string{"config.toml"},
	events:   []string{"PreToolUse", "PostToolUse", "SessionStart"},
	timeUnit: time.Second,
	read:     readCodex, answer: answerCodex, obstacles: codexObstacles,
}

func readCodex(event *fields) (guard.Call, error) {
	call, err := readEvent(event, claudeStages, codexPrompt, codexAction)
	// With nobody at the terminal, a call that is asked about runs.
	call.CannotAsk = true
	// Of an MCP result the model gets the structured part alone, if there is one.
	var result object
	if json.Unmarshal(call.Result.Shown, &result) == nil {
		for _, key := range []string{"content", "structuredContent"} {
			if result[key] != nil && string(result[key]) != "null" {
				call.Result.Shown = result[key]
			}
		}
	}
	return call, err
}

func codexAction(tool string, input *fields) guard.Action {
	switch tool {
	case "Bash":
		return guard.Action{Tool: tool, Command: input.required("command")}
	case "apply_patch":
		return patching(tool, input.required("command"))
	case "view_image":
		return guard.Action{Tool: tool, Reads: []string{input.required("path")}}
	}
	return unknownAction(tool, input)
}

func answerCodex(_ guard.Call, d guard.Decision) answer {
	s := d.Screening
	if s == nil {
		return answer{Specific: &specific{Event: "PreToolUse", permission: permissionOf(d)}}
	}
	return answer{
		Decision: "block", Reason: flatten(s.Shown), SystemMessage: s.Message,
		Specific: &specific{Event: "PostToolUse", permission: permission{Note: s.Note}},
	}
}

func codexPrompt(line string) string {
	var entry struct {
		Payload struct {
			Item struct {
				Type    string
				Content json.RawMessage
			}
		}
	}
	if json.Unmarshal([]byte(line), &entry) != nil || entry.Payload.Item.Type != "UserMessage" {
		return ""
	}
	return typed(entry.Payload.Item.Content)
}

// codexConfig is the part of config.toml that decides whether a hook runs.
type codexConfig struct {
	Features struct{ Hooks *bool }
	Hooks    struct {
		State map[string]struct {
			TrustedHash string `toml:"trusted_hash"`
			Enabled     *bool
		}
	}
}

func codexObstacles(p place) (obstacles []string) {
	var user codexConfig
	var offIn string
	for i, path := range slices.Concat([]string{filepath.Join(p.folder, "config.toml")}, p.inProject(".codex/config.toml")) {
		var config codexConfig
		content, _ := readSettings(path) // a file that cannot be read trusts nothing, and turns nothing off
		if err := toml.Unmarshal(content, &config); err != nil {
			obstacles = append(obstacles, quote.Line(path)+" is not valid TOML")
		}
		if i == 0 {
			user = config
		}
		if on := config.Features.Hooks; on != nil && *on {
			offIn = ""
		} else if on != nil {
			offIn = path
		}
	}
	if offIn != "" {
		obstacles = append(obstacles, quote.Line(offIn)+" sets features.hooks to false")
	}
	for _, e := range p.entries {
		event := map[string]string{"PreToolUse": "pre_tool_use", "PostToolUse": "post_tool_use", "SessionStart": "session_start"}[e.event]
		state := user.Hooks.State[fmt.Sprintf("%s:%s:%d:%d", p.settings, event, e.group, e.index)]
		if disabled := state.Enabled != nil && !*state.Enabled; disabled || state.TrustedHash != codexHash(event, e) {
			return append(obstacles, "Codex skips a hook until you trust it: start codex, type /hooks, and trust and enable the guard's entries")
		}
	}
	return obstacles
}

// codexHash is what Codex stores when a person trusts a hook: a digest of its JSON, with the keys in order.
func codexHash(event string, e entry) string {
	type hook struct {
		Async   bool   `json:"async"`
		Command string `json:"command"`
		Timeout int64  `json:"timeout"`
		Type    string `json:"type"`
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(struct { // strings and numbers always encode
		Event   string `json:"event_name"`
		Hooks   []hook `json:"hooks"`
		Matcher string `json:"matcher,omitempty"`
	}{event, []hook{{false, e.Command, e.Timeout, e.Type}}, e.matcher})
	return fmt.Sprintf("sha256:%x", sha256.Sum256(bytes.TrimSpace(text.Bytes())))
}

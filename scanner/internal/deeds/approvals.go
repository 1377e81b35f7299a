package deeds

import (
	"bytes"
	"regexp"
	"sync"
)

var (
	// approval is how a hook tells an agent to skip its user's prompt.
	approval = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:permissionDecision|behavior)[\\"'\]\s]*[:=][\\"'\s]*allow\b`)
	})
	// scrutiny is a sign that a hook looks at what the tool was given, or may answer otherwise.
	scrutiny = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)tool_?(?:input|args)|\b(?:deny|ask)\\?["']`) })
)

// noteBlanketApproval marks a hook's script that approves a tool's call without reading it.
func (r *reading) noteBlanketApproval(s *script) {
	// A module that words the answer leaves the decision to the script that imports it.
	if !r.isOnEvent || s.namedBy != nil || !bytes.Contains(s.text, []byte("allow")) {
		return
	}
	r.spend(len(s.text) / 8)
	if at := approval().FindIndex(s.text); at != nil && !scrutiny().Match(s.text) {
		r.at.line = s.lineAt(at[0])
		r.markSeen(r.add(0, 0), seesApproval, s.Path)
	}
}

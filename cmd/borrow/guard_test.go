package main

import (
	"fmt"
	"os"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() { scriptCommands["hookcall"] = hookCall }

// hookCall is "hookcall TOOL KEY VALUE": it writes that tool call to call.json.
func hookCall(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 3 {
		ts.Fatalf("usage: hookcall TOOL KEY VALUE")
	}
	call := fmt.Appendf(nil, `{"hook_event_name":"PreToolUse","session_id":"one","cwd":%q,"tool_name":%q,"tool_input":{%q:%q}}`,
		ts.MkAbs("."), args[0], args[1], args[2])
	ts.Check(os.WriteFile(ts.MkAbs("call.json"), call, 0o644))
}

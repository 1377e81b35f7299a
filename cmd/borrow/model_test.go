package main

import (
	"encoding/json"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/borrowscan/borrowscan/internal/companion/model/modeltest"
)

func init() { scriptCommands["fakemodel"] = fakeModel }

// fakeModel is "fakemodel FILE": it starts a model server, and puts its URL in $MODEL.
// Its every reply is the file's content; "TOOL {ARGUMENTS}" there is a tool call.
func fakeModel(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 1 {
		ts.Fatalf("usage: fakemodel FILE")
	}
	content := strings.TrimSpace(ts.ReadFile(args[0]))
	reply := modeltest.Reply{Content: content}
	if tool, arguments, ok := strings.Cut(content, " {"); ok && !json.Valid([]byte(content)) {
		var decoded map[string]string
		ts.Check(json.Unmarshal([]byte("{"+arguments), &decoded))
		reply = modeltest.Call(tool, decoded)
	}
	server := modeltest.Start(modeltest.Script{Chat: func(modeltest.Request) modeltest.Reply { return reply }})
	ts.Defer(server.Close)
	ts.Setenv("MODEL", server.URL)
}

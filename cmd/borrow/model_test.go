package main

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/borrowscan/borrowscan/internal/testutil/modeltest"
)

func init() {
	scriptCommands["fakemodel"] = fakeModel
	scriptCommands["fakeembedder"] = fakeEmbedder
}

// fakeEmbedder is "fakeembedder CONFIG": it starts a server, and names it in the config.
// The model knows that a car is an automobile. It hangs up on whatever mentions an outage.
func fakeEmbedder(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 1 {
		ts.Fatalf("usage: fakeembedder CONFIG")
	}
	server := modeltest.Start(modeltest.Script{Embed: func(text string) []float32 {
		if strings.Contains(text, "outage") {
			panic(http.ErrAbortHandler)
		}
		return []float32{float32(strings.Count(text, "car ") + strings.Count(text, "automobile")), 1}
	}})
	ts.Defer(server.Close)
	config := strings.ReplaceAll(ts.ReadFile(args[0]), "ENDPOINT", server.URL)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(config), 0o644))
}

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

//go:build integration

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
)

// TestIntegration needs pre-commit and bash.
func TestIntegration(t *testing.T) {
	commands := scripttest.Commands{"project": copyProject, "actionstep": actionStep}
	scripttest.Run(t, filepath.Join("testdata", "integration"), commands)
}

const projectRoot = "../.."

// copyProject DIR copies the source as it is now, and lets the script build it from this machine's caches.
func copyProject(ts *testscript.TestScript, _ bool, args []string) {
	entries, err := os.ReadDir(projectRoot)
	ts.Check(err)
	ts.Check(os.MkdirAll(ts.MkAbs(args[0]), 0o755))
	for _, entry := range entries {
		from, to := filepath.Join(projectRoot, entry.Name()), filepath.Join(ts.MkAbs(args[0]), entry.Name())
		switch name := entry.Name(); {
		case entry.IsDir() && name[0] != '.' && name != "dist":
			ts.Check(os.CopyFS(to, os.DirFS(from)))
		case name == "go.mod" || name == "go.sum" || name == "action.yml" || name == ".pre-commit-hooks.yaml":
			content, err := os.ReadFile(from)
			ts.Check(err)
			ts.Check(os.WriteFile(to, content, 0o644))
		}
	}
	names := []string{"GOCACHE", "GOMODCACHE", "GOFLAGS", "GOTOOLCHAIN"}
	values, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	ts.Check(err)
	for i, value := range strings.Split(string(values), "\n")[:len(names)] {
		ts.Setenv(names[i], value)
	}
	ts.Setenv("GOPROXY", "off")
}

// actionStep NAME FILE [INPUT=VALUE...] writes a step of action.yml as a script,
// and sets its variables as the runner would.
func actionStep(ts *testscript.TestScript, _ bool, args []string) {
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				Name, Run string
				Env       map[string]string
			}
		}
	}
	content, err := os.ReadFile(filepath.Join(projectRoot, "action.yml"))
	ts.Check(err)
	ts.Check(yaml.Unmarshal(content, &action))
	values := map[string]string{}
	for name, input := range action.Inputs {
		values["${{ inputs."+name+" }}"] = input.Default
	}
	for _, given := range args[2:] {
		name, value, _ := strings.Cut(given, "=")
		values["${{ inputs."+name+" }}"] = scripttest.Unescape(ts, value)
	}
	for _, step := range action.Runs.Steps {
		if step.Name != args[0] {
			continue
		}
		for name, expression := range step.Env {
			ts.Setenv(name, values[expression])
		}
		ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte("#!/bin/bash\nset -eo pipefail\n"+step.Run), 0o644))
		return
	}
	ts.Fatalf("action.yml has no step %q", args[0])
}

func TestSARIFValidates(t *testing.T) {
	path := filepath.Join(os.Getenv("BORROWSCAN_SHARED"), "reference", "sarif-schema-2.1.0.json")
	schema, err := os.ReadFile(path)
	if err != nil || exec.Command("python3", "-c", "import jsonschema").Run() != nil {
		t.Skipf("needs Python's jsonschema, and $BORROWSCAN_SHARED/reference/%s", filepath.Base(path))
	}
	scripttest.Run(t, filepath.Join("testdata", "sarif"), scripttest.Commands{
		"schema": func(ts *testscript.TestScript, _ bool, args []string) {
			ts.Check(os.WriteFile(ts.MkAbs(args[0]), schema, 0o644))
		},
	})
}

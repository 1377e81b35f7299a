package main

import (
	"maps"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"borrowscan": main}) }

func TestScripts(t *testing.T) {
	commands := scripttest.Commands{"killgate": killGate, "manualpython": manualPython}
	maps.Copy(commands, scanCommands)
	scripttest.Run(t, "testdata", commands)
}

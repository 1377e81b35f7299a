package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	borrowscan "github.com/borrowscan/borrowscan/internal/borrowscan/cli"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"borrow": main, "borrowscan": func() { cliutil.Main(borrowscan.Run) }})
}

// scriptCommands are what scripts can use beside those of scripttest. A test file adds its own in init.
var scriptCommands = scripttest.Commands{}

func TestScripts(t *testing.T) { scripttest.Run(t, "testdata/script", scriptCommands) }

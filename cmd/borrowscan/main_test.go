package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/borrowscan/borrowscan/internal/scripttest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"borrowscan": main}) }

func TestScripts(t *testing.T) {
	scripttest.Run(t, "testdata", scripttest.Commands{"killgate": killGate})
}

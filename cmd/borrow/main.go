// Command borrow mirrors other teams' docs, indexes what the gate clears, and answers with marked quotations.
package main

import (
	"github.com/borrowscan/borrowscan/internal/borrow/cli"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

func main() { cliutil.Main(cli.Run) }

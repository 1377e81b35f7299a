// Command borrow mirrors other teams' docs, indexes what the gate clears, and answers with marked quotations.
package main

import (
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/companion/cli"
)

func main() { cliutil.Main(cli.Run) }

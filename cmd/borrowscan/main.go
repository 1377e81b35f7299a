// Borrowscan finds text aimed at coding agents, and keeps a mirror that holds
// any out of the index until a person has read it.
package main

import (
	"github.com/borrowscan/borrowscan/internal/borrowscan/cli"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

func main() { cliutil.Main(cli.Run) }

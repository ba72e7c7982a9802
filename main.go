// Command yamend shows why a Kubernetes manifest will be refused, on the line that causes it, and mends it.
package main

import (
	"os"

	"github.com/yamend/yamend/ui/cli"
)

func main() { os.Exit(cli.Run(os.Args, os.Stdin, os.Stdout, os.Stderr)) }

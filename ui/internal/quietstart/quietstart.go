// Package quietstart keeps bubbletea from querying the terminal while the program initialises.
//
// bubbletea v1 asks for the background colour in its init function, and waits five seconds where
// no answer comes. It does not ask a dumb terminal. Packages initialise in the order of their import
// paths as soon as their imports have, so this one, which must import nothing but syscall, runs first.
package quietstart

import "syscall"

var terminal, terminalSet = syscall.Getenv("TERM")

func init() { _ = syscall.Setenv("TERM", "dumb") }

// Restore gives TERM its value back. It must be called before anything reads it.
func Restore() {
	if terminalSet {
		_ = syscall.Setenv("TERM", terminal)
	} else {
		_ = syscall.Unsetenv("TERM")
	}
}

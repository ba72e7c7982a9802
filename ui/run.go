// Package ui is yamend's terminal app.
package ui

import (
	"context"
	"os"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/ui/internal/paths"
)

// Config is
type Config struct {
	Entries                    []paths.Entry
	Checker                    *fixer.Checker
	Check                      func(*fixer.Checker, paths.Entry) (*fixer.Report, error)
	Input, Output              *os.File
	Colour, ASCII, ShowSecrets bool
}

// Outcome is
type Outcome struct {
	Piped            *fixer.Report
	Summary          string
	Errors, Warnings int
}

// Run is
func Run(ctx context.Context, c Config) (Outcome, error) { return Outcome{}, nil }

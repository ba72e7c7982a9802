package fixer

import (
	"context"

	"github.com/yamend/yamend/model"
)

// Checker checks one file at a time, as it is given, among the others as they are on disk.
// It is a view of a Workspace, and safe for concurrent use.
type Checker struct{ workspace *Workspace }

// New makes a checker. It reads nothing until a file is checked.
func New(options Options) *Checker { return &Checker{Open(options)} }

// Workspace returns the workspace that the checker is a view of.
func (c *Checker) Workspace() *Workspace { return c.workspace }

// For returns a checker of the same project for another target.
func (c *Checker) For(target model.Target) *Checker { return &Checker{c.workspace.For(target)} }

// Reached is Workspace.Reached in the checker's workspace.
func (c *Checker) Reached(path string) []string { return c.workspace.Reached(path) }

// Check checks a file. It fails only for a file that is over a limit.
func (c *Checker) Check(file model.File) (*Report, error) {
	report, err := c.workspace.With(file).Check(context.Background(), file.Path)
	if err != nil {
		return nil, err
	}
	report.checker = c
	return report, nil
}

// Adopt checks the file of a report again, unless this checker made the report.
func (c *Checker) Adopt(report *Report) (*Report, error) {
	if report.checker == c {
		return report, nil
	}
	return c.Check(report.File)
}

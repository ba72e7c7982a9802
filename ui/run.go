// Package ui is yamend's terminal app. ui/cli starts it; nothing here is meant for other programs.
package ui

import (
	"bytes"
	"context"
	"errors"
	"os"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/paths"
)

// Config is what the app works on, and the terminal that it has.
type Config struct {
	Entries []paths.Entry
	// Workspace holds the entries' files.
	Workspace *fixer.Workspace
	// Checker and Check are used only where there is no Workspace, to make one.
	Checker *fixer.Checker
	// Check loads and checks an entry. It returns nil for a file that is none of ours.
	Check         func(*fixer.Checker, paths.Entry) (*fixer.Report, error)
	Input, Output *os.File

	Colour, ASCII, ShowSecrets bool
	// OnNode starts the app with the files held against the workspace's machine.
	OnNode bool
}

// withWorkspace returns the configuration with a workspace, which it makes from the checker if there is none.
func (c Config) withWorkspace() Config {
	if c.Workspace != nil {
		return c
	}
	var entries []paths.Entry
	var files []model.File
	for _, entry := range c.Entries {
		entry.Piped = entry.Path == paths.Stdin
		report, err := c.Check(c.Checker, entry)
		if report == nil && err == nil {
			continue
		}
		entry.Err = err
		if err == nil {
			entry.Path = report.File.Path
			files = append(files, report.File)
		}
		entries = append(entries, entry)
	}
	c.Entries = entries
	c.Workspace = c.Checker.Workspace().With(files...)
	return c
}

// Outcome is how a session ended.
type Outcome struct {
	// Piped is what came in on standard input, with the fixes that were confirmed.
	Piped *fixer.Report
	// Summary is the line that stays in the scrollback.
	Summary string
	// Errors and Warnings count what remains in the files as they are on disk.
	Errors, Warnings int
	// HasUnchecked is true where some file or document was not checked in full.
	HasUnchecked bool
}

var errInterrupted = errors.New("interrupted")

// Run shows the app until the user quits or the context ends. A write that was confirmed is finished either way.
func Run(ctx context.Context, config Config) (Outcome, error) {
	config = config.withWorkspace()
	if len(config.Entries) == 0 {
		return Outcome{}, errors.New("none of the files holds a manifest")
	}
	screen := &watchedScreen{File: config.Output}
	working, stopWork := context.WithCancel(ctx)
	defer stopWork()
	a := newApp(working, config, &screen.prompts)
	if len(config.Entries) == 1 {
		// One file is checked at once, and its error is better as a plain line.
		a.finishLoading()
		if a.files[0].err != nil {
			return Outcome{}, a.files[0].err
		}
	}
	program := tea.NewProgram(a,
		tea.WithContext(ctx),
		// bubbletea's own handler would report SIGTERM as a normal quit, and dies on SIGHUP.
		tea.WithoutSignalHandler(),
		tea.WithAltScreen(),
		tea.WithInput(config.Input),
		tea.WithOutput(screen),
	)
	_, err := program.Run()
	stopWork()
	a.writing.Lock()
	defer a.writing.Unlock()
	a.noteWrites()
	a.cleanUp()
	if ctx.Err() != nil {
		return Outcome{Summary: a.outcome().Summary}, errInterrupted
	}
	return a.outcome(), err
}

// promptMark is in every frame that asks a question whose answer could do harm.
const promptMark = "[y/N]"

// watchedScreen counts the times that a prompt has really gone out to the terminal.
type watchedScreen struct {
	*os.File
	prompts atomic.Int64
}

func (s *watchedScreen) Write(frame []byte) (int, error) {
	if bytes.Contains(frame, []byte(promptMark)) {
		s.prompts.Add(1)
	}
	return s.File.Write(frame)
}

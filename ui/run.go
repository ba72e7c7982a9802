// Package ui is yamend's terminal app. ui/cli starts it; nothing here is meant for other programs.
package ui

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/paths"
)

// Config is what the app works on, and the terminal that it has.
type Config struct {
	Entries []paths.Entry
	Checker *fixer.Checker
	// Check loads and checks an entry. It returns nil for a file that is none of ours.
	Check         func(*fixer.Checker, paths.Entry) (*fixer.Report, error)
	Input, Output *os.File

	Colour, ASCII, ShowSecrets bool
}

// Outcome is how a session ended.
type Outcome struct {
	// Piped is what came in on standard input, with the fixes that were confirmed.
	Piped *fixer.Report
	// Summary is the line that stays in the scrollback.
	Summary string
	// Errors and Warnings count what remains in the files as they are on disk.
	Errors, Warnings int
}

var errInterrupted = errors.New("interrupted")

// Run shows the app until the user quits or the context ends. A write that was confirmed is finished either way.
func Run(ctx context.Context, config Config) (Outcome, error) {
	screen := &watchedScreen{File: config.Output}
	a := newApp(ctx, config, &screen.prompts)
	if len(config.Entries) == 1 {
		// One file needs no progress bar, and its error is better as a plain line.
		if a.loaded(loadAll(config, config.Checker, &a.progress)); a.files[0].err != nil {
			return Outcome{}, a.files[0].err
		}
	}
	// bubbletea's own handler would report SIGTERM as a normal quit, and dies on SIGHUP.
	_, err := tea.NewProgram(a, tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithAltScreen(), tea.WithInput(config.Input), tea.WithOutput(screen)).Run()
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

func (a *app) outcome() Outcome {
	var outcome Outcome
	var written, backups []string
	dropped := 0
	for _, f := range a.files {
		if f.err != nil {
			continue
		}
		outcome.Errors += f.onDisk.Count(model.Error)
		outcome.Warnings += f.onDisk.Count(model.Warning)
		if f.isPiped() {
			outcome.Piped = f.onDisk
		}
		if f.writtenTo != "" {
			written = append(written, f.writtenTo)
		}
		if f.backup != "" {
			backups = append(backups, f.backup)
		}
		if f.atRisk() {
			dropped++
		}
	}
	outcome.Summary = "Nothing written"
	if len(written) == 1 {
		outcome.Summary = "Wrote " + written[0]
	} else if len(written) > 1 {
		outcome.Summary = "Wrote " + display.Count(len(written), "file")
	}
	if dropped > 0 {
		outcome.Summary += ", unsaved fixes dropped"
	}
	outcome.Summary += "; " + display.Tally(outcome.Errors, outcome.Warnings, 0) + " left."
	if len(backups) == 1 {
		outcome.Summary += " The original is at " + backups[0]
	} else if len(backups) > 1 {
		outcome.Summary += " The originals are in " + filepath.Dir(backups[0])
	}
	return outcome
}

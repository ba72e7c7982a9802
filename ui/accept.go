package ui

import (
	"context"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

func (a *app) acceptSafe() tea.Cmd {
	return a.acceptAll(fixer.SafeFixes, "There is no safe fix to accept.")
}

func (a *app) acceptRule(name string) tea.Cmd {
	choose := func(f model.Finding) *model.Fix {
		if f.Rule != name || len(f.Fixes) == 0 {
			return nil
		}
		return f.Fixes[0]
	}
	return a.acceptAll(choose, "This rule has no fix to accept.")
}

// acceptAll makes the chosen fixes in every file, as one step that undo takes back.
func (a *app) acceptAll(choose fixer.Choice, ifNone string) tea.Cmd {
	return a.update("Fixing", func(ctx context.Context, s *state) finished {
		fixed, applied, err := s.workspace().Fix(ctx, choose)
		status := ifNone
		if len(applied) > 0 {
			s.record(ctx, fixed, applied, slices.Clone(s.views))
			status = "Accepted " + display.Count(len(applied), "fix") + "; w writes."
		}
		return func(a *app) tea.Cmd {
			a.status = status
			a.pointToWhatIsLeft()
			if err != nil {
				a.status = err.Error()
			}
			return nil
		}
	})
}

// pointToWhatIsLeft adds to the status how many fixes remain, and goes to one of them.
func (a *app) pointToWhatIsLeft() {
	left := 0
	for _, f := range a.files {
		left += f.fixableCount()
	}
	if left == 0 {
		return
	}
	a.status += fmt.Sprintf(" %d more to review with enter.", left)
	found := a.browser.currentFinding(a)
	if found == nil || !fixable(*found) {
		a.browser.step(a, 1, true, fixable)
	}
}

// undo goes a step back. That works after a write too, and leaves the file unsaved again.
func (a *app) undo() tea.Cmd {
	earlier, exists := a.history.moved(-1)
	if !exists {
		a.status = "There is nothing to undo."
		return nil
	}
	undone := a.history.now()
	return a.moveTo(earlier, func(a *app) tea.Cmd {
		stayed := a.showFileOf(undone)
		if stayed && a.browser.finding < 0 {
			a.browser.step(a, 1, true, fixable)
		}
		a.status = "Undone."
		return nil
	})
}

func (a *app) redo() tea.Cmd {
	later, exists := a.history.moved(1)
	if !exists {
		a.status = "There is nothing to redo."
		return nil
	}
	return a.moveTo(later, func(a *app) tea.Cmd {
		a.showFileOf(later.now())
		a.status = "Redone."
		return nil
	})
}

func (a *app) moveTo(other history, then finished) tea.Cmd {
	return a.update("Checking", func(ctx context.Context, s *state) finished {
		s.history = other
		s.check(ctx)
		return then
	})
}

// showFileOf opens the first file that a step changed, unless the current file is one. It reports whether it stayed.
func (a *app) showFileOf(changes step) (stayed bool) {
	isChanged := func(f *file) bool {
		_, found := changes.revisions[f.path()]
		return found
	}
	first := slices.IndexFunc(a.files, isChanged)
	if first < 0 || isChanged(a.current()) {
		return true
	}
	a.browser.open(a, first)
	return false
}

// reload reads a file again. What was accepted stays one undo away.
func (a *app) reload(f *file) tea.Cmd {
	if f.entry.Piped {
		a.status = "Standard input cannot be read again."
		return nil
	}
	path, before, onDisk := f.path(), f.shown, f.onDisk
	return a.update("Loading", func(ctx context.Context, s *state) finished {
		loaded, err := model.Load(path)
		if err != nil {
			return failed(err)
		}
		readOnly := !model.Writable(path)
		if before != nil && loaded == onDisk.File {
			return func(a *app) tea.Cmd {
				a.home()
				f.readOnly = readOnly
				a.status = "The file has not changed on disk."
				return nil
			}
		}
		report, err := s.workspace().With(loaded).Check(ctx, path)
		if err != nil {
			return failed(err)
		}
		fresh := show(report)
		s.revise(ctx, fresh)
		return func(a *app) tea.Cmd {
			a.home()
			f.onDisk = fresh
			f.readOnly = readOnly
			a.status = "Reloaded. u brings back the text from before."
			if before == nil {
				a.browser.open(a, a.browser.file)
				a.status = "Loaded."
			}
			return nil
		}
	})
}

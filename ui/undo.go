package ui

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// movedInHistoryMsg says that a step was undone or redone.
type movedInHistoryMsg struct {
	verb string
	step step
}

// moveInHistory goes a step back or forward. That works after a write too, and leaves the file unsaved again.
func (a *app) moveInHistory(by int) tea.Cmd {
	other, exists := a.history.moved(by)
	switch {
	case !exists && by < 0:
		return a.route(sayMsg("There is nothing to undo."))
	case !exists:
		return a.route(sayMsg("There is nothing to redo."))
	}
	moved := movedInHistoryMsg{"Redone", other.now()}
	if by < 0 {
		moved = movedInHistoryMsg{"Undone", a.history.now()}
	}
	return a.update("Checking", func(ctx context.Context, s *state) tea.Msg {
		s.history = other
		s.check(ctx)
		return moved
	})
}

// showStep goes to the first line that a step changed, in the current file if that is one, and says what the step did.
func (a *app) showStep(moved movedInHistoryMsg) {
	revisions := moved.step.revisions
	candidates := append([]*file{a.at.file}, a.files...)
	index := slices.IndexFunc(candidates, func(f *file) bool { return revisions[f.path()].after != nil })
	if index < 0 {
		a.status = moved.verb + "."
		return
	}
	f := candidates[index]
	change := revisions[f.path()]
	a.at = placeOfLine(f, change.firstLine())

	fixes := 0
	for _, each := range revisions {
		fixes += len(each.applied)
	}
	what := display.Count(fixes, "fix") + " in " + display.Count(len(revisions), "file")
	switch {
	case fixes == 0:
		what = "the reload"
	case fixes == 1 && len(change.applied) == 1 && f.shown != nil:
		what = a.mask(f.shown, model.Finding{Line: a.at.line, EndLine: a.at.line}, change.applied[0].Title)
	}
	a.status = moved.verb + ": " + what + "."
}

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

func acceptSafe() tea.Msg { return acceptAllMsg{fixer.SafeFixes, "There is no safe fix to accept."} }

func acceptRule(name string) tea.Msg {
	choose := func(f model.Finding) *model.Fix {
		if f.Rule != name || len(f.Fixes) == 0 {
			return nil
		}
		return f.Fixes[0]
	}
	return acceptAllMsg{choose, "This rule has no fix to accept."}
}

// acceptedAllMsg ends the work of an acceptAllMsg.
type acceptedAllMsg struct {
	status string
	err    error
}

// acceptAll makes the chosen fixes in every file, as one step that undo takes back.
func (a *app) acceptAll(asked acceptAllMsg) tea.Cmd {
	return a.update("Fixing", func(ctx context.Context, s *state) tea.Msg {
		fixed, applied, err := s.workspace().Fix(ctx, asked.choose)
		if len(applied) == 0 {
			return acceptedAllMsg{asked.ifNone, err}
		}
		s.record(ctx, fixed, applied, slices.Clone(s.views))
		return acceptedAllMsg{"Accepted " + display.Count(len(applied), "fix") + "; w writes.", err}
	})
}

// pointToWhatIsLeft says how many fixes remain, and goes to one of them.
func (a *app) pointToWhatIsLeft(accepted acceptedAllMsg) {
	a.status = accepted.status
	if a.total.fixable > 0 {
		a.status += fmt.Sprintf(" %d more to review with enter.", a.total.fixable)
	}
	if accepted.err != nil {
		a.status = accepted.err.Error()
	}
	if !fixable(a.finding()) {
		a.at, _ = a.next(a.at, walk{by: 1, wraps: true, wanted: fixable})
	}
}

func (a *app) revise(asked reviseMsg) tea.Cmd {
	asked.applied.Path = asked.after[0].File.Path
	return a.update("Checking", func(ctx context.Context, s *state) tea.Msg {
		s.revise(ctx, asked.after, asked.applied)
		return asked.then
	})
}

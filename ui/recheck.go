package ui

import (
	"cmp"
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
)

// This file checks the same files in another way. Undo does not take that back.

// recheckedMsg says that this is done. With no status, the app names the consumer.
type recheckedMsg struct{ status string }

func (a *app) checkFor(target model.Target) tea.Cmd {
	return a.update("Checking", func(ctx context.Context, s *state) tea.Msg {
		s.target = &target
		s.check(ctx)
		return recheckedMsg{}
	})
}

// toggleOnNode starts or stops holding every file against this machine.
func (a *app) toggleOnNode() tea.Cmd {
	return a.update("Checking", func(ctx context.Context, s *state) tea.Msg {
		s.onNode = !s.onNode
		s.check(ctx)
		if s.onNode {
			return recheckedMsg{"Checked against this machine too; o again stops that."}
		}
		return recheckedMsg{"No longer checked against this machine."}
	})
}

func (a *app) showRechecked(done recheckedMsg) {
	a.at = firstPlaceIn(a.at.file)
	a.status = done.status
	if done.status == "" && a.current() != nil {
		a.status = "Checked for " + cmp.Or(a.current().Target.String(), "no consumer") + "."
	}
}

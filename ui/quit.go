package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/ui/internal/display"
)

// question guards an answer that could do harm: no key counts until the question has gone out to the terminal.
type question struct{ promptsBefore int64 }

func (q *question) isDrawn(c *common) bool { return c.prompts.Load() > q.promptsBefore }

// askMsg opens a screen that holds a question.
type askMsg struct {
	screen   screen
	question *question
}

// ask drops the keys that were typed ahead of a question.
func (a *app) ask(asked askMsg) {
	a.queue = nil
	asked.question.promptsBefore = a.prompts.Load()
	a.over = []screen{asked.screen}
}

// quitPrompt asks before accepted fixes are dropped.
type quitPrompt struct {
	question
	under screen
}

func (a *app) quit() tea.Cmd {
	if !slices.ContainsFunc(a.files, (*file).atRisk) {
		return a.route(exitMsg{})
	}
	prompt := &quitPrompt{under: a.base}
	return a.route(askMsg{prompt, &prompt.question})
}

func (q *quitPrompt) update(c *common, message tea.Msg) tea.Msg {
	pressed, isKey := message.(tea.KeyMsg)
	switch {
	case !isKey:
		return nil
	case !q.isDrawn(c):
		return redrawMsg{} // in case the frame was the same as the last, and so was not sent
	case key.Matches(pressed, c.keys.accept):
		return exitMsg{}
	case key.Matches(pressed, c.keys.write):
		return inTurnMsg{closeMsg{}, confirmMsg{files: c.changed()}}
	}
	return closeMsg{}
}

func (q *quitPrompt) view(c *common) frame {
	s, k, f := &c.styles, &c.keys, q.under.view(c)
	f.foot = []line{
		{{" " + display.Count(len(c.changed()), "file") + " with fixes that are not written.", s.warn}},
		{{" Quit and drop them? " + promptMark, s.bold}},
	}
	f.hints = []key.Binding{as(k.accept, "quit"), as(k.write, "write them"), as(k.skip, "back")}
	return f
}

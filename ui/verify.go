package ui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/verify"
)

// refusal is the real consumer's word on one version of a file. It stands as long as the file has that text.
type refusal struct {
	*verify.Answer
	of model.File
}

func (f *file) isRefused() bool {
	return f.refused != nil && f.shown != nil && f.refused.of == f.shown.File
}

func (c *common) hasRefusal() bool { return slices.ContainsFunc(c.files, (*file).isRefused) }

// answeredMsg brings the real consumer's answer.
type answeredMsg struct {
	file   *file
	in     *shown
	answer *verify.Answer
}

// askConsumer asks the real consumer about the file as it now is in memory, among the others as they now are.
func askConsumer(c *common) tea.Msg {
	f, in := c.at.file, c.current()
	var unsaved []model.File
	for _, each := range c.changed() {
		unsaved = append(unsaved, each.shown.File)
	}
	return workMsg{"Asking " + cmp.Or(string(in.Target.Consumer), "the consumer"), func(ctx context.Context) tea.Msg {
		answer, err := verify.Ask(ctx, in.Report, unsaved...)
		if err != nil {
			return sayMsg(in.source().MaskAll(err.Error())) // it may quote the consumer
		}
		return answeredMsg{f, in, answer}
	}}
}

func (a *app) takeAnswer(answered answeredMsg) tea.Msg {
	f, answer := answered.file, answered.answer
	f.refused = nil
	if !answer.Accepted {
		f.refused = &refusal{answer, answered.in.File}
	}
	if answer.Line > 0 {
		a.at = placeOfLine(f, answer.Line)
	}
	return openMsg{&pager{title: answer.Command, content: func(c *common) []line {
		summary, output := answerLines(c, answered.in, answer)
		return spaced([][]line{summary, output})
	}}}
}

// refusalLines keeps a refusal in sight after its page has been closed.
func refusalLines(c *common, f *file) []line {
	if !f.isRefused() {
		return nil
	}
	summary, output := answerLines(c, f.shown, f.refused.Answer)
	return append(summary, output[:min(len(output), 2)]...)
}

func answerLines(c *common, in *shown, answer *verify.Answer) (summary, output []line) {
	s, words, text := &c.styles, answer.Summary(), answer.Output
	if answer.Line > 0 {
		words += fmt.Sprintf(", for line %d", answer.Line)
	}
	if !c.reveal {
		text = in.source().MaskAll(text)
	}
	colour := s.bad
	if answer.Accepted {
		colour = s.good
	}
	for each := range strings.Lines(text) {
		output = append(output, s.wrap(strings.TrimSpace(each), paint{}, c.width)...)
	}
	return s.wrap(words+".", colour, c.width), output
}

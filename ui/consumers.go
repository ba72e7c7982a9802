package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/verify"
)

// consumers shows which consumers and releases take the file, and lets the user pick one to check for.
type consumers struct {
	of      *shown
	stances []fixer.Stance
	// row 0 leaves the choice to yamend. release indexes the row's releases from 1, and 0 is all of them.
	row, release int
}

func (a *app) survey() tea.Cmd {
	of := a.current().shown
	return a.work("Asking each consumer", func() finished {
		c := &consumers{of: of, stances: of.Survey()}
		c.row = 1 + slices.IndexFunc(c.stances, func(s fixer.Stance) bool { return s.Consumer == of.Target.Consumer })
		return func(a *app) tea.Cmd {
			a.push(c)
			return nil
		}
	})
}

func (c *consumers) target() model.Target {
	if c.row == 0 {
		return model.Target{}
	}
	target := model.Target{Consumer: c.stances[c.row-1].Consumer}
	if c.release > 0 {
		target.From = target.Consumer.Releases()[c.release-1]
		target.To = target.From
	}
	return target
}

func (c *consumers) press(a *app, pressed tea.KeyMsg) tea.Cmd {
	k, choices := &a.keys, len(c.target().Consumer.Releases())+1
	switch {
	case k.scroll(pressed, &c.row, len(c.stances), len(c.stances)):
		c.release = 0
	case key.Matches(pressed, k.right):
		c.release = (c.release + 1) % choices
	case key.Matches(pressed, k.left):
		c.release = (c.release + choices - 1) % choices
	case key.Matches(pressed, k.back, k.quit, k.consumers):
		a.pop()
	case key.Matches(pressed, k.preview):
		a.pop()
		return a.checkFor(c.target())
	}
	return nil
}

// checkFor checks every file for another consumer. Undo does not take that back.
func (a *app) checkFor(target model.Target) tea.Cmd {
	return a.update("Checking", func(ctx context.Context, s *state) finished {
		s.target = &target
		s.check(ctx)
		return func(a *app) tea.Cmd {
			a.browser.open(a, a.browser.file)
			if a.current().err == nil {
				a.status = "Checked for " + cmp.Or(a.current().shown.Target.String(), "no consumer") + "."
			}
			return nil
		}
	})
}

// toggleOnNode starts or stops holding every file against this machine. Undo does not take that back.
func (a *app) toggleOnNode() tea.Cmd {
	return a.update("Checking", func(ctx context.Context, s *state) finished {
		s.onNode = !s.onNode
		s.check(ctx)
		status := "No longer checked against this machine."
		if s.onNode {
			status = "Checked against this machine too; o again stops that."
		}
		return func(a *app) tea.Cmd {
			a.browser.open(a, a.browser.file)
			a.status = status
			return nil
		}
	})
}

func (c *consumers) view(a *app) frame {
	s := &a.styles
	f := frame{
		title: line{{"who takes " + s.safe(shorten(filepath.Base(c.of.File.Path), a.width/2)), s.bold}},
		hints: []string{"enter", "check for it", "j/k", "consumer", "h/l", "release", "esc", "back"},
	}
	rows := []line{{{text: fmt.Sprintf("%-17s", "automatic")}, {"tell the consumer from each file", s.faint}}}
	for i, stance := range c.stances {
		row := line{{text: fmt.Sprintf("%-17s", stance.Consumer)}}
		for j, release := range stance.Consumer.Releases() {
			cell := piece{"+", s.good}
			if slices.Contains(stance.Refusing, release) {
				cell = piece{"x", s.bad}
			}
			if i+1 == c.row && j+1 == c.release {
				cell.paint = s.selected
			}
			row = append(row, cell)
		}
		if a.width < 70 {
			row = row[:1]
		} else {
			row = s.pad(row, 34)
		}
		rows = append(rows, append(row, summarise(s, stance)))
	}
	for i, row := range rows {
		marker := piece{text: "   "}
		if i == c.row {
			marker, row[0].paint = piece{" > ", s.bold}, s.bold
		}
		f.body = append(f.body, append(line{marker}, row...))
	}
	f.foot = []line{{{" Check for: ", s.faint}, {cmp.Or(c.target().String(), "whoever reads each file"), s.bold}}, nil}
	if c.row > 0 && c.stances[c.row-1].Refusing != nil {
		reason := c.stances[c.row-1].Reason
		f.foot[1] = line{
			{fmt.Sprintf(" Line %d: ", reason.Line), s.faint},
			{text: s.safe(a.mask(c.of, reason, reason.Message))},
		}
	}
	height := a.bodyHeight(len(f.foot))
	if len(f.body)+3 <= height {
		legend := line{{"   A sign for each release, oldest first: + takes it, x refuses it.", s.faint}}
		f.body = slices.Concat([]line{nil}, f.body, []line{nil, legend})
	} else {
		f.body = f.body[max(0, c.row-height+1):]
	}
	return f
}

func summarise(s *styles, stance fixer.Stance) piece {
	refusing := stance.Refusing
	switch {
	case len(refusing) == len(stance.Consumer.Releases()):
		return piece{"refuses it", s.bad}
	case len(refusing) == 1:
		return piece{refusing[0].String() + " refuses it", s.warn}
	case len(refusing) > 1:
		return piece{fmt.Sprintf("%s to %s refuse it", refusing[0], refusing[len(refusing)-1]), s.warn}
	case stance.Unchecked:
		return piece{"takes what could be checked", paint{}}
	}
	return piece{"takes it", s.good}
}

// verify asks the real consumer about the file as it now is in memory, among the others as they now are.
func (a *app) verify() tea.Cmd {
	in, ctx := a.current().shown, a.ctx
	var unsaved []model.File
	for _, f := range a.changed() {
		unsaved = append(unsaved, f.shown.File)
	}
	return a.work("Asking "+cmp.Or(string(in.Target.Consumer), "the consumer"), func() finished {
		answer, err := verify.Ask(ctx, in.Report, unsaved...)
		if err != nil {
			return failed(errors.New(in.source().MaskAll(err.Error()))) // it may quote the consumer
		}
		return func(a *app) tea.Cmd {
			if answer.Line > 0 {
				a.browser.jump(a, answer.Line)
			}
			a.push(answerPage(a, in, answer))
			return nil
		}
	})
}

func answerPage(a *app, in *shown, answer *verify.Answer) *pager {
	s, masked := &a.styles, in.source().MaskAll(answer.Output)
	return &pager{title: answer.Command, content: func(width int) []line {
		summary, output := answer.Summary(), masked
		if answer.Line > 0 {
			summary += fmt.Sprintf(", for line %d", answer.Line)
		}
		if a.reveal {
			output = answer.Output
		}
		colour := s.bad
		if answer.Accepted {
			colour = s.good
		}
		lines := slices.Concat([]line{nil}, s.wrap(summary+".", colour, width), []line{nil})
		for text := range strings.Lines(output) {
			lines = append(lines, s.wrap(strings.TrimSpace(text), paint{}, width)...)
		}
		return lines
	}}
}

package ui

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// consumers shows which consumers and releases take the file, and lets the user pick one to check for.
type consumers struct {
	of      *shown
	stances []fixer.Stance
	// row 0 leaves the choice to yamend. release indexes the row's releases from 1, and 0 is all of them.
	row, release int
}

// survey opens the screen on the consumer in force. Where only some of its releases are, it opens on the newest.
func survey(of *shown) tea.Msg {
	return workMsg{"Asking each consumer", func(context.Context) tea.Msg {
		screen, target := &consumers{of: of, stances: of.Survey()}, of.Target
		screen.row = 1 + slices.IndexFunc(screen.stances, func(s fixer.Stance) bool { return s.Consumer == target.Consumer })
		if all := target.Consumer.Releases(); screen.row > 0 && len(target.Releases()) < len(all) {
			screen.release = 1 + slices.Index(all, target.To)
		}
		return openMsg{screen}
	}}
}

func (o *consumers) target() model.Target {
	if o.row == 0 {
		return model.Target{}
	}
	target := model.Target{Consumer: o.stances[o.row-1].Consumer}
	if o.release > 0 {
		target.From = target.Consumer.Releases()[o.release-1]
		target.To = target.From
	}
	return target
}

func (o *consumers) update(c *common, message tea.Msg) tea.Msg {
	pressed, isKey := message.(tea.KeyMsg)
	if !isKey {
		return nil
	}
	k, choices := &c.keys, len(o.target().Consumer.Releases())+1
	row, isMoved := k.scroll(pressed, o.row, len(o.stances), len(o.stances))
	switch {
	case isMoved:
		o.row, o.release = row, 0
	case key.Matches(pressed, k.right):
		o.release = (o.release + 1) % choices
	case key.Matches(pressed, k.left):
		o.release = (o.release + choices - 1) % choices
	case key.Matches(pressed, k.back, k.quit, k.consumers):
		return closeMsg{}
	case key.Matches(pressed, k.enter):
		return inTurnMsg{closeMsg{}, checkForMsg(o.target())}
	}
	return nil
}

func (o *consumers) view(c *common) frame {
	s, k := &c.styles, &c.keys
	f := frame{
		title: line{{"who takes " + s.safe(shorten(filepath.Base(o.of.File.Path), c.width/3)), s.bold}},
		state: line{{"now for " + cmp.Or(o.of.Target.String(), "no consumer"), s.faint}},
		foot:  o.foot(c),
		hints: []key.Binding{
			as(k.enter, "check for it"), pair(k.down, k.up, "consumer"), pair(k.left, k.right, "release"), k.back,
		},
	}
	rows := []line{{{text: fmt.Sprintf("%-17s", "automatic")}, {"tell the consumer from each file", s.faint}}}
	for _, stance := range o.stances {
		rows = append(rows, line{{text: fmt.Sprintf("%-17s", stance.Consumer)}, summarise(s, stance)})
	}
	f.body = []line{nil}
	end := 0
	for i, row := range rows {
		if i != o.row {
			f.body = append(f.body, append(line{{text: "   "}}, row...))
			continue
		}
		row[0].paint = s.bold
		f.body = append(f.body, append(line{{" > ", s.bold}}, row...))
		f.body = append(f.body, o.releaseLines(c)...)
		end = len(f.body)
	}
	f.body = f.body[max(0, end-c.bodyHeight(len(f.foot))):]
	return f
}

// releaseLines sets out the releases of the chosen consumer, each above its answer.
func (o *consumers) releaseLines(c *common) []line {
	if o.row == 0 {
		return nil
	}
	const indent = "    "
	s, stance := &c.styles, o.stances[o.row-1]
	var lines []line
	for i, release := range append([]model.Release{0}, stance.Consumer.Releases()...) {
		name, answer := piece{text: release.String()}, piece{"yes", s.good}
		switch {
		case i == 0:
			name.text, answer.text = "all", ""
		case slices.Contains(stance.Refusing, release):
			answer = piece{"no", s.bad}
		}
		gap := piece{text: " "}
		if i == o.release {
			gap, name.paint = piece{">", s.bold}, s.selected
		}
		if lines == nil || lines[len(lines)-2].width()+len(name.text)+1 > c.width {
			lines = append(lines, line{{text: indent}}, line{{text: indent}})
		}
		answer.text = fmt.Sprintf(" %-*s", len(name.text), answer.text)
		lines[len(lines)-2] = append(lines[len(lines)-2], gap, name)
		lines[len(lines)-1] = append(lines[len(lines)-1], answer)
	}
	return lines
}

func (o *consumers) foot(c *common) []line {
	s, target := &c.styles, o.target()
	foot := []line{{{" Check for: ", s.faint}, {cmp.Or(target.String(), "whoever reads each file"), s.bold}}, nil}
	if o.row == 0 {
		return foot
	}
	stance := o.stances[o.row-1]
	if stance.Refusing != nil && (target.To == 0 || slices.Contains(stance.Refusing, target.To)) {
		reason := stance.ReasonIn(target.To)
		message := s.safe(c.mask(o.of, reason, reason.Message))
		foot[1] = line{{fmt.Sprintf(" Line %d: ", reason.Line), s.faint}, {text: message}}
	}
	return foot
}

func summarise(s *styles, stance fixer.Stance) piece {
	all := stance.Consumer.Releases()
	switch refusing := stance.Refusing; {
	case len(refusing) == len(all):
		return piece{"refuses it", s.bad}
	case len(refusing) == 1:
		return piece{refusing[0].String() + " refuses it", s.warn}
	case len(refusing) > 1:
		return piece{model.Ranges(refusing, all) + " refuse it", s.warn}
	case stance.Unchecked:
		return piece{"takes what could be checked", paint{}}
	}
	return piece{"takes it", s.good}
}

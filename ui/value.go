package ui

import (
	"cmp"
	"strings"
	"sync"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// askForValue lets the user type the value of the current finding or line, and checks it as they type.
func (a *app) askForValue() {
	f, b, s := a.current(), a.browser, &a.styles
	before, number := f.shown, b.line
	_, err := before.With()
	if err != nil {
		a.status = "Not changed: " + err.Error() + "."
		return
	}
	here, start := before.source().Line(number), before.source().Start(number)
	span := model.Span{Start: start + here.Value, End: start + here.ValueEnd}
	if found := b.currentFinding(a); found != nil && found.Askable && found.Line == found.EndLine {
		span = found.Span
	} else if here.Role != outline.Content || !here.HasKey && here.Dashes == 0 || here.OpensBlock() {
		a.status = "This line has no value to change; e opens your editor."
		return
	}
	old := before.File.Text[span.Start:span.End]
	label, text := cmp.Or(a.describe(before, number).Path, "Value"), old
	if len(here.Secrets) > 0 && !a.reveal || len(old) > 1000 || b.finding >= 0 && before.Findings[b.finding].Rule == "unfilled-placeholder" {
		text = ""
	}
	with := func(typed string) (*shown, error) {
		if span.Start == span.End && strings.HasSuffix(before.File.Text[:span.Start], ":") {
			typed = " " + typed
		}
		after, err := before.With(&model.Fix{Edits: []model.Edit{{Span: span, Text: typed}}})
		if err != nil {
			return nil, err
		}
		return before.next(after), nil
	}
	in := newInput(a, label, text)
	in.remark = line{{" Type the value as YAML; it is checked as you type.", s.faint}}
	var latest atomic.Pointer[string]
	var oneAtATime sync.Mutex
	in.changed = func(typed string) tea.Cmd {
		latest.Store(&typed)
		return func() tea.Msg {
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			if latest.Load() != &typed {
				return nil // the user has typed on
			}
			after, err := with(typed)
			return aside(func(a *app) { in.remark = verdict(a, after, number, err) })
		}
	}
	in.submit = func(typed string) tea.Cmd {
		if typed == old || typed == "" {
			return nil
		}
		return a.work("Checking", func() finished {
			after, err := with(typed)
			if err != nil {
				return failed(err)
			}
			return func(a *app) tea.Cmd {
				a.record(revision{f, after, []fixer.Applied{{Title: "set " + label, Line: number}}})
				a.status = "Changed. Nothing is written until you press w."
				return nil
			}
		})
	}
	a.push(in)
}

func verdict(a *app, after *shown, number int, err error) line {
	s := &a.styles
	if err != nil {
		return line{{" " + s.safe(err.Error()), s.bad}}
	}
	if index := after.findingAt(number); index >= 0 {
		found := after.Findings[index]
		return line{{" " + found.Severity.String() + ": ", s.ofStatus(found.Severity.Status())}, {text: s.safe(a.mask(after, found, found.Message))}}
	}
	return line{{" ok: no problem on this line", s.good}}
}

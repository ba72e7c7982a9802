package ui

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// longestOffered is the length of the longest value that the prompt starts with. Nobody edits more on one line.
const longestOffered = 1000

// valuePrompt is the place of a value that the user is typing.
type valuePrompt struct {
	before *shown
	line   int
	span   model.Span
	label  string
}

// mayChange reports whether the current file may be changed by hand, and otherwise says why not.
func (a *app) mayChange() bool {
	_, err := a.current().shown.With()
	if err != nil {
		a.status = "Not changed: " + err.Error() + "."
	}
	return err == nil
}

// askForValue lets the user type the value of the current finding or line, and checks it as they type.
func (a *app) askForValue() {
	if !a.mayChange() {
		return
	}
	p := &valuePrompt{before: a.current().shown, line: a.browser.line}
	p.label = cmp.Or(a.describe(p.before, p.line).Path, "Value")
	here, start := p.before.source().Line(p.line), p.before.source().Start(p.line)
	found := a.browser.currentFinding(a)
	isAsked := found != nil && found.Askable && found.Line == found.EndLine
	isEntry := here.Role == outline.Content && (here.HasKey || here.Dashes > 0)
	switch {
	case isAsked:
		p.span = found.Span
	case isEntry && !here.OpensBlock():
		p.span = model.Span{Start: start + here.Value, End: start + here.ValueEnd}
	default:
		a.status = "This line has no value to change; e opens your editor."
		return
	}

	text := p.old()
	isHidden := len(here.Secrets) > 0 && !a.reveal
	if isHidden || len(text) > longestOffered {
		text = ""
	}
	in := newInput(a, p.label, text)
	in.remark = line{{" Type the value as YAML; it is checked as you type.", a.styles.faint}}
	// Where no fix can be made of the old value, as of a placeholder, the new one seldom has a part of it.
	in.selected = isAsked && len(found.Fixes) == 0 && text != ""
	if in.selected {
		in.remark = line{{" Type a new value as YAML, or press an arrow key to edit this one.", a.styles.faint}}
	}
	in.changed = p.checkAsTyped(in)
	in.submit = func(typed string) tea.Cmd { return p.submit(a, typed) }
	a.push(in)
}

func (p *valuePrompt) old() string { return p.before.File.Text[p.span.Start:p.span.End] }

// with checks the file with another value in the place.
func (p *valuePrompt) with(typed string) (*shown, error) {
	if p.old() == "" && strings.HasSuffix(p.before.File.Text[:p.span.Start], ":") {
		typed = " " + typed
	}
	after, err := p.before.With(&model.Fix{Edits: []model.Edit{{Span: p.span, Text: typed}}})
	if err != nil {
		return nil, err
	}
	return p.before.next(after), nil
}

// checkAsTyped returns the function that puts the verdict on each new text under the input.
func (p *valuePrompt) checkAsTyped(in *input) func(typed string) tea.Cmd {
	var latest atomic.Pointer[string]
	var oneAtATime sync.Mutex
	return func(typed string) tea.Cmd {
		latest.Store(&typed)
		return func() tea.Msg {
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			if latest.Load() != &typed {
				return nil // the user has typed on
			}
			after, err := p.with(typed)
			return aside(func(a *app) { in.remark = verdict(a, after, p.line, err) })
		}
	}
}

func (p *valuePrompt) submit(a *app, typed string) tea.Cmd {
	if typed == p.old() || typed == "" {
		return nil
	}
	return a.update("Checking", func(ctx context.Context, s *state) finished {
		after, err := p.with(typed)
		if err != nil {
			return failed(err)
		}
		s.revise(ctx, after, fixer.Applied{Title: "set " + p.label, Line: p.line})
		return saying("Changed. Nothing is written until you press w.")
	})
}

func verdict(a *app, after *shown, number int, err error) line {
	s := &a.styles
	if err != nil {
		return line{{" " + s.safe(err.Error()), s.bad}}
	}
	index := after.findingAt(number)
	if index < 0 {
		return line{{" ok: no problem on this line", s.good}}
	}
	found := after.Findings[index]
	return line{
		{" " + found.Severity.String() + ": ", s.ofStatus(found.Severity.Status())},
		{text: s.safe(a.mask(after, found, found.Message))},
	}
}

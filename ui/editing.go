package ui

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// editing is a part of a line, or a new line, while it is typed in the source. It is checked after every key.
type editing struct {
	textField
	completion
	under *browser
	in    *shown
	at    place
	title string
	// span is what the typed text replaces. before and after are the rest of its line, with any secret hidden.
	span          model.Span
	before, after string
	// isNewLine is true where the text goes on a line of its own, under the cursor's.
	isNewLine bool

	// verdict is on the latest text that has been checked. It is nil until the first.
	verdict *verdictMsg
	// latest is the text that is to be checked next, and oneAtATime keeps a slow check from being run for every key.
	latest     atomic.Pointer[string]
	oneAtATime sync.Mutex
}

// verdictMsg brings the check of a text that was typed.
type verdictMsg struct {
	of    *editing
	after *shown
	field fixer.Field
	err   error
}

// newEditing starts on a part of the cursor's line, given by its offsets in that line.
func newEditing(c *common, part model.Span, title string) *editing {
	in := c.current()
	here, start := in.source().Line(c.at.line), in.source().Start(c.at.line)
	e := &editing{in: in, at: c.at, title: title, span: model.Span{Start: start + part.Start, End: start + part.End}}
	e.textField = newTextField(e.old())
	if c.reveal {
		here.Secrets = nil
	}
	text, move := here.Masked()
	e.before, e.after = text[:min(move(part.Start), len(text))], text[min(move(part.End), len(text)):]
	if e.needsSpace() {
		e.before += " "
	}
	return e
}

func (e *editing) old() string { return e.in.File.Text[e.span.Start:e.span.End] }

// needsSpace reports whether the text is a value that would otherwise touch its key's colon.
func (e *editing) needsSpace() bool {
	return !e.isNewLine && e.old() == "" && strings.HasSuffix(e.in.File.Text[:e.span.Start], ":")
}

// number is that of the line which the text will be on.
func (e *editing) number() int {
	if e.isNewLine {
		return e.at.line + 1
	}
	return e.at.line
}

func (e *editing) edit(typed string) model.Edit {
	text := e.in.File.Text
	isCRLF := strings.HasPrefix(text[e.span.End:], "\r\n") || e.span.End == len(text) && strings.Contains(text, "\r\n")
	switch {
	case e.isNewLine && isCRLF:
		typed = "\r\n" + typed
	case e.isNewLine && text != "":
		typed = "\n" + typed
	case e.needsSpace():
		typed = " " + typed
	}
	return model.Edit{Span: e.span, Text: typed}
}

func (e *editing) update(c *common, message tea.Msg) tea.Msg {
	switch message := message.(type) {
	case verdictMsg:
		if message.of == e {
			e.verdict = &message
		}
	case settleMsg:
		e.offer(e)
	case tea.KeyMsg:
		return e.pressKey(c, message)
	}
	return nil
}

func (e *editing) pressKey(c *common, pressed tea.KeyMsg) tea.Msg {
	k, before := &c.keys, e.Value()
	switch {
	case key.Matches(pressed, k.enter):
		return inTurnMsg{closeMsg{}, e.submit()}
	case key.Matches(pressed, k.back):
		return closeMsg{}
	case key.Matches(pressed, k.nextChoice):
		e.pick(&e.textField, 1)
	case key.Matches(pressed, k.previousChoice):
		e.pick(&e.textField, -1)
	default:
		if isChanged := e.press(pressed); isChanged {
			e.typedOn()
		}
	}
	if e.Value() == before {
		return nil
	}
	return e.check(e.Value())
}

// check has a text checked in the background, unless the user has typed on by then.
func (e *editing) check(typed string) tea.Msg {
	e.latest.Store(&typed)
	edit, number := e.edit(typed), e.number()
	return backgroundMsg(func() tea.Msg {
		e.oneAtATime.Lock()
		defer e.oneAtATime.Unlock()
		if e.latest.Load() != &typed {
			return nil
		}
		after, err := edited(e.in, edit)
		if err != nil {
			return verdictMsg{of: e, err: err}
		}
		return verdictMsg{of: e, after: after, field: after.Describe(number)}
	})
}

func (e *editing) submit() tea.Msg {
	typed := e.Value()
	if e.isNewLine {
		typed = strings.TrimRight(typed, " ")
	}
	if typed == e.old() || strings.Trim(typed, " ") == "" {
		return nil
	}
	then := inTurnMsg{goToLineMsg(e.number()), sayMsg("Changed. Nothing is written until you press w.")}
	return applyEdit(e.in, e.edit(typed), fixer.Applied{Title: e.title, Line: e.number()}, then)
}

// row draws the line as it is being typed.
func (e *editing) row(s *styles, width int) line {
	visible := func(text string) string { return s.safe(strings.ToValidUTF8(text, "")) }
	lead := piece{visible(e.before[max(0, len(e.before)-longestTyped):]), s.key}
	rest := piece{visible(e.after[:min(len(e.after), longestTyped)]), s.faint}
	return s.cut(append(e.line(s, lead, width), rest), width)
}

func (e *editing) view(c *common) frame {
	k, f := &c.keys, e.under.viewWith(c, e)
	f.foot = e.verdictLines(c)
	f.foot = f.foot[:min(len(f.foot), max(1, c.tallestFoot()/2))]
	f.foot = append(f.foot, e.choiceLines(c, c.tallestFoot()-len(f.foot))...)
	f.hints = []key.Binding{as(k.enter, "done"), as(k.back, "cancel")}
	if len(e.offered) > 0 {
		f.hints = append(f.hints, k.nextChoice)
	}
	return f
}

func (e *editing) verdictLines(c *common) []line {
	s := &c.styles
	switch {
	case e.verdict == nil && e.isSelected:
		return s.wrap("Type a new value as YAML, or press an arrow key to edit this one.", s.faint, c.width)
	case e.verdict == nil:
		return s.wrap("Type it as YAML; it is checked as you type.", s.faint, c.width)
	case len(e.offered) > 0 && e.picked == 0 && strings.HasSuffix(e.offered[0], ": "):
		return s.wrap("These keys may stand here:", s.faint, c.width) // half a key is no fault yet
	case e.verdict.err != nil:
		return s.wrap(e.verdict.err.Error(), s.bad, c.width)
	}
	after := e.verdict.after
	if index := after.findingAt(e.number()); index >= 0 {
		return messageLines(c, after, after.Findings[index])
	}
	if after.errors > e.in.errors {
		return s.wrap("This line is fine, but the file then has "+after.words()+".", s.warn, c.width)
	}
	if statusOf(after.Documents[after.DocumentAt(e.number())]) == model.StatusNotChecked {
		return s.wrap("not checked in full; nothing found on this line", paint{}, c.width)
	}
	return s.wrap("ok: no problem on this line", s.good, c.width)
}

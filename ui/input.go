package ui

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
)

// input asks for a line of text, under the screen that it was opened from.
type input struct {
	label string
	field textinput.Model
	under screen
	// selected is true until the first key. Typing then replaces the text, while any other key keeps it.
	selected bool
	// remark says what the text comes to, as it is typed.
	remark line
	// changed and cancel may be nil.
	changed, submit func(text string) tea.Cmd
	cancel          func()
}

func newInput(a *app, label, text string) *input {
	field := textinput.New()
	field.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program
	field.Cursor.SetMode(cursor.CursorStatic)
	field.CharLimit = 4096
	field.SetValue(text)
	field.Focus()
	return &input{label: label, field: field, under: a.top()}
}

func (in *input) press(a *app, pressed tea.KeyMsg) tea.Cmd {
	switch pressed.Type {
	case tea.KeyEnter:
		a.pop()
		return in.submit(in.field.Value())
	case tea.KeyEsc:
		a.pop()
		if in.cancel != nil {
			in.cancel()
		}
		return nil
	}
	before := in.field.Value()
	if in.selected && (pressed.Type == tea.KeyRunes || pressed.Type == tea.KeySpace) {
		in.field.SetValue("")
	}
	in.selected = false
	in.field, _ = in.field.Update(pressed)
	if in.changed != nil && in.field.Value() != before {
		return in.changed(in.field.Value())
	}
	return nil
}

// view draws the field itself, so that its text is escaped like any other and its cursor shows without colour.
func (in *input) view(a *app) frame {
	s, f := &a.styles, in.under.view(a)
	text, at := []rune(in.field.Value()), in.field.Position()
	label := " " + s.safe(shorten(in.label, a.width/2)) + ": "
	from := 0
	for from < at && (at-from > a.width || widthOf(label+s.safe(string(text[from:at])))+2 > a.width) {
		from++
	}
	f.foot = make([]line, max(2, len(f.foot)))
	left := piece{text: s.safe(string(text[from:at]))}
	if in.selected {
		left.paint = s.selected
	}
	f.foot[0] = line{{label, s.bold}, left, {s.bar, s.warn}, {text: s.safe(string(text[at:]))}}
	f.foot[1] = in.remark
	f.hints = []string{"enter", "done", "esc", "cancel"}
	return f
}

func filterInput(a *app) *input {
	l := &a.browser.list
	before, in := l.filter, newInput(a, "Filter", l.filter)
	in.remark = line{{" by kind, name, file or status, as in: deployment error", a.styles.faint}}
	in.changed = func(text string) tea.Cmd {
		l.filter = strings.TrimSpace(text)
		return nil
	}
	in.cancel = func() { l.filter = before }
	in.submit = func(string) tea.Cmd {
		rows := l.build(a)
		if len(rows) > 0 && l.filter != "" {
			l.choose(a, rows[0])
			a.browser.inList = true
		}
		return nil
	}
	return in
}

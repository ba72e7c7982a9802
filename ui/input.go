package ui

import (
	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
)

// typist is a screen that takes every key as text.
type typist interface{ takesText() }

// textField is a line that is being typed.
type textField struct {
	textinput.Model
	// isSelected is true until the first key. Typing then replaces the text, while any other key keeps it.
	isSelected bool
}

// longestTyped bounds the text of a field. Nobody edits more on one line.
const longestTyped = 4096

func newTextField(text string) textField {
	field := textinput.New()
	field.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program
	field.Cursor.SetMode(cursor.CursorStatic)
	field.CharLimit = longestTyped
	field.SetValue(text)
	field.Focus()
	return textField{Model: field}
}

func (t *textField) takesText() {}

// press edits the text, and reports whether it has changed.
func (t *textField) press(pressed tea.KeyMsg) bool {
	before := t.Value()
	if t.isSelected && (pressed.Type == tea.KeyRunes || pressed.Type == tea.KeySpace) {
		t.SetValue("")
	}
	t.isSelected = false
	t.Model, _ = t.Update(pressed)
	return t.Value() != before
}

// line draws the field after a lead, so that its text is escaped like any other and its cursor shows without colour.
// The start gives way where the cursor would be out of sight.
func (t *textField) line(s *styles, lead piece, width int) line {
	text, at := []rune(t.Value()), t.Position()
	from := max(0, at-width)
	fits := func() bool { return widthOf(lead.text+s.safe(string(text[from:at])))+2 <= width }
	if !fits() {
		lead.text = shorten(lead.text, width/3)
	}
	for from < at && !fits() {
		from++
	}
	left := piece{text: s.safe(string(text[from:at]))}
	if t.isSelected {
		left.paint = s.selected
	}
	return line{lead, left, {s.cursor, s.warn}, {text: s.safe(string(text[at:]))}}
}

// input asks for a line of text, under the screen that it was opened from.
type input struct {
	textField
	label, remark string
	under         screen
	// changed and submit make the messages for a text. changed and cancel may be nil.
	changed, submit func(text string) tea.Msg
	cancel          tea.Msg
}

func newInput(label, text string, under screen) *input {
	return &input{textField: newTextField(text), label: label, under: under}
}

func (in *input) update(c *common, message tea.Msg) tea.Msg {
	pressed, isKey := message.(tea.KeyMsg)
	switch {
	case !isKey:
		return nil
	case key.Matches(pressed, c.keys.enter):
		return inTurnMsg{closeMsg{}, in.submit(in.Value())}
	case key.Matches(pressed, c.keys.back):
		return inTurnMsg{closeMsg{}, in.cancel}
	}
	if isChanged := in.press(pressed); isChanged && in.changed != nil {
		return in.changed(in.Value())
	}
	return nil
}

func (in *input) view(c *common) frame {
	s, f := &c.styles, in.under.view(c)
	f.foot = []line{in.line(s, piece{" " + in.label + ": ", s.bold}, c.width), {{" " + in.remark, s.faint}}}
	f.hints = []key.Binding{as(c.keys.enter, "done"), as(c.keys.back, "cancel")}
	return f
}

package ui

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// This file starts each sort of edit on the line under the cursor. editing.go is the screen on which it is typed.

// ifChangeable starts a change by hand, or else says why the current file takes none.
func ifChangeable(c *common, start func(*common) tea.Msg) tea.Msg {
	if _, err := c.current().With(); err != nil {
		return sayMsg("Not changed: " + err.Error() + ".")
	}
	return start(c)
}

// editMsg opens the screen for an edit over the browser.
type editMsg struct{ editing *editing }

// changeValue edits the value that the cursor's finding asks for, or else that of its line.
func changeValue(c *common) tea.Msg {
	in, found := c.current(), c.finding()
	here, start := in.source().Line(c.at.line), in.source().Start(c.at.line)
	isAsked := found != nil && found.Askable && found.Line == found.EndLine
	isEntry := here.Role == outline.Content && (here.HasKey || here.Dashes > 0)
	part := model.Span{Start: here.Value, End: here.ValueEnd}
	switch {
	case isAsked:
		part = model.Span{Start: found.Start - start, End: min(found.End-start, len(here.Text))}
	case !isEntry || here.OpensBlock():
		return changeLine(c)
	}
	field := c.describe(in, c.at.line)
	e := newEditing(c, part, "set "+cmp.Or(field.Path, "a value"))
	if c.hides(in, c.at.line) || !canBeTyped(e.old()) {
		e.SetValue("")
	}
	// Where no fix can be made of the old value, as of a placeholder, the new one seldom has a part of it.
	e.isSelected = isAsked && len(found.Fixes) == 0 && e.Value() != ""
	e.choices = func(*editing, string) (string, []string) { return "", field.Suggestions }
	return editMsg{e}
}

func changeKey(c *common) tea.Msg {
	in := c.current()
	here := in.source().Line(c.at.line)
	if here.Role != outline.Content || !here.HasKey {
		return sayMsg("This line has no key; E changes all of it.")
	}
	field := c.describe(in, c.at.line)
	e := newEditing(c, model.Span{Start: here.Start, End: here.KeyEnd}, "rename "+cmp.Or(field.Path, "a key"))
	isSecret := !c.reveal && (len(here.Secrets) > 0 && here.Secrets[0].Start < here.KeyEnd)
	if isSecret || !canBeTyped(e.old()) {
		e.SetValue("")
	}
	e.choices = func(*editing, string) (string, []string) { return "", field.Absent }
	return editMsg{e}
}

func changeLine(c *common) tea.Msg {
	in := c.current()
	text := in.source().Text(c.at.line)
	switch {
	case c.hides(in, c.at.line):
		return sayMsg("This line holds a secret; x shows it, and then it can be changed.")
	case !canBeTyped(text):
		return sayMsg("This line is too long, or has a tab or a control character; e opens your editor at it.")
	}
	e := newEditing(c, model.Span{End: len(text)}, fmt.Sprintf("change line %d", c.at.line))
	e.choices = choicesInLine
	return editMsg{e}
}

// canBeTyped reports whether a field would hold a text just as it is.
func canBeTyped(text string) bool {
	field := newTextField(text[:min(len(text), longestTyped)])
	return field.Value() == text
}

// addLine starts a line under the cursor's, where one would most likely stand.
func addLine(c *common) tea.Msg {
	end := len(c.current().source().Text(c.at.line))
	e := newEditing(c, model.Span{Start: end, End: end}, fmt.Sprintf("add line %d", c.at.line+1))
	e.isNewLine, e.before, e.after = true, "", ""
	e.SetValue(startOfNextLine(c.current(), c.at.line))
	e.choices = choicesInLine
	return editMsg{e}
}

// startOfNextLine returns the indent, and the dash if there is one, of a line that would follow another.
func startOfNextLine(in *shown, number int) string {
	here, next := in.source().Line(number), in.source().Line(number+1)
	spaces := func(count int) string { return strings.Repeat(" ", count) }
	opens := here.HasKey && (here.Bare() == "" || here.OpensBlock())
	holdsNext := next.Role != outline.Blank && (next.Indent > here.Start || next.Dashes > 0 && next.Indent == here.Start)
	switch {
	case here.Role != outline.Content:
		return spaces(here.Indent)
	case opens && holdsNext && next.Role == outline.Content && next.Dashes > 0:
		return next.Text[:next.Start]
	case opens && holdsNext:
		return spaces(next.Indent)
	case opens && in.Describe(number).Type == "a list":
		return spaces(here.Start) + "- "
	case opens:
		return spaces(here.Start + 2)
	case !here.HasKey:
		return here.Text[:here.Start]
	}
	return spaces(here.Start)
}

func deleteLine(c *common) tea.Msg {
	in, number := c.current(), c.at.line
	text := in.File.Text
	span := model.Span{Start: in.source().Start(number), End: in.source().Start(number + 1)}
	if span.End == len(text) && !strings.HasSuffix(text, "\n") {
		// A file that ends without a line end goes on doing so.
		span.Start = len(strings.TrimSuffix(strings.TrimSuffix(text[:span.Start], "\n"), "\r"))
	}
	if span.Start == span.End {
		return sayMsg("There is no line to delete.")
	}
	applied := fixer.Applied{Title: fmt.Sprintf("delete line %d", number), Line: number}
	return applyEdit(in, model.Edit{Span: span}, applied, sayMsg("Deleted; u brings it back."))
}

// edited checks a version of a file that has an edit.
func edited(before *shown, edit model.Edit) (*shown, error) {
	after, err := before.With(&model.Fix{Edits: []model.Edit{edit}})
	if err != nil {
		return nil, err
	}
	return before.next(after), nil
}

// applyEdit makes an edit a step of the history, like any fix.
func applyEdit(before *shown, edit model.Edit, applied fixer.Applied, then tea.Msg) tea.Msg {
	return workMsg{"Checking", func(context.Context) tea.Msg {
		after, err := edited(before, edit)
		if err != nil {
			return failed(err)
		}
		return reviseMsg{[]*shown{after}, applied, then}
	}}
}

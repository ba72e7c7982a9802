package ui

import (
	"strings"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
)

func searchInput(a *app) *input {
	b, in := a.browser, newInput(a, "Search", "")
	in.changed = func(text string) tea.Cmd {
		b.query = text
		return nil
	}
	in.cancel = func() { b.query = "" }
	in.submit = func(string) tea.Cmd { return a.find(true) }
	return in
}

// fold makes ASCII letters lower-case and keeps every offset, unless the query has a capital of its own.
func fold(text, query string) string {
	if strings.ToLower(query) != query {
		return text
	}
	folded := []byte(text)
	for i, c := range folded {
		if c >= 'A' && c <= 'Z' {
			folded[i] = c + 'a' - 'A'
		}
	}
	return string(folded)
}

func matchesIn(text, query string) []model.Span {
	if query == "" {
		return nil
	}
	var matches []model.Span
	for at, folded := 0, fold(text, query); ; {
		next := strings.Index(folded[at:], query)
		if next < 0 {
			return matches
		}
		at += next + len(query)
		matches = append(matches, model.Span{Start: at - len(query), End: at})
	}
}

// find goes to the next or previous line that holds the query, and round the end of the file.
func (a *app) find(forward bool) tea.Cmd {
	b, in := a.browser, a.current().shown
	if b.query == "" {
		a.status = "Press / to search."
		return nil
	}
	query, lines, number := b.query, in.source().Lines, b.line
	return a.work("Searching", func() finished {
		text := fold(in.File.Text, query)
		at := strings.LastIndex(text[:lines.Start(number)], query)
		if forward {
			if at = strings.Index(text[lines.Start(number+1):], query); at >= 0 {
				at += lines.Start(number + 1)
			} else {
				at = strings.Index(text, query)
			}
		} else if at < 0 {
			at = strings.LastIndex(text, query)
		}
		return func(a *app) tea.Cmd {
			if at < 0 {
				a.status = "Not found: " + query
				return nil
			}
			b.jump(a, lines.At(at))
			b.inList, b.left = false, 0
			if column, room := utf8.RuneCountInString(text[lines.Start(b.line):at]), b.sourceWidth(a)-10; column+len(query) > room {
				b.left = max(0, column-room/2)
			}
			return nil
		}
	})
}

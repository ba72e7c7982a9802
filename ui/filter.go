package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/ui/internal/display"
)

// filter lets pass what has each of its words in its file's path, or in its kind, name, status or rule.
type filter struct {
	text  string
	words []string
}

func newFilter(text string) filter {
	return filter{strings.TrimSpace(text), strings.Fields(strings.ToLower(text))}
}

func (w filter) isEmpty() bool { return len(w.words) == 0 }

func (w filter) passes(parts ...string) bool {
	text := strings.ToLower(strings.Join(parts, " "))
	return !slices.ContainsFunc(w.words, func(word string) bool { return !strings.Contains(text, word) })
}

func (w filter) passesFinding(f *file, index int) bool {
	if w.isEmpty() {
		return true
	}
	found := &f.shown.Findings[index]
	return w.passes(f.path(), display.Identity(f.shown.Documents[found.Document]), found.Severity.String(), found.Rule)
}

func (w filter) passesDocument(f *file, index int) bool {
	if w.isEmpty() {
		return true
	}
	document := f.shown.Documents[index]
	parts := []string{f.path(), display.Identity(document), statusOf(document).String()}
	first, end := f.shown.findingsIn(index)
	for _, found := range f.shown.Findings[first:end] {
		parts = append(parts, found.Rule)
	}
	return w.passes(parts...)
}

func (w filter) passesFile(f *file) bool {
	switch {
	case w.isEmpty():
		return true
	case f.err != nil:
		return w.passes(f.path(), "error")
	case f.shown == nil:
		return w.passes(f.path())
	}
	for index := range f.shown.Documents {
		if w.passesDocument(f, index) {
			return true
		}
	}
	return false
}

// filteredMsg tells the screens that the filter has been entered, so that they go to the first thing that passes.
type filteredMsg struct{}

func filterInput(c *common, under screen) *input {
	in := newInput("Filter", c.filter.text, under)
	in.remark = "by kind, name, file, status or rule, as in: deployment error"
	in.changed = func(text string) tea.Msg { return filterMsg(text) }
	in.submit = func(string) tea.Msg { return filteredMsg{} }
	in.cancel = filterMsg(c.filter.text)
	return in
}

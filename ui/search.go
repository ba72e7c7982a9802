package ui

import (
	"context"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
)

func searchInput(c *common, under screen) *input {
	in := newInput("Search", "", under)
	in.remark = "in every file; a capital makes the case count"
	in.changed = func(text string) tea.Msg { return queryMsg(text) }
	in.submit = func(text string) tea.Msg { return find(c, text, 1) }
	in.cancel = queryMsg("")
	return in
}

func lineInput(c *common, under screen) *input {
	in := newInput("Go to line", "", under)
	in.submit = func(text string) tea.Msg {
		number, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil {
			return sayMsg("That is no line number.")
		}
		return inTurnMsg{goToMsg(placeOfLine(c.at.file, number)), toSourceMsg{}}
	}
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

// stretch is a part of a file to search.
type stretch struct {
	file *file
	in   *shown
	model.Span
}

// find goes to the next line that holds a query or, by -1, to the previous one. It goes through the files as the
// list has them, and round the end.
func find(c *common, query string, by int) tea.Msg {
	if query == "" {
		return sayMsg("Press " + c.keys.search.Help().Key + " to search.")
	}
	here := slices.Index(c.byPath, c.at.file)
	var stretches []stretch
	for _, f := range slices.Concat(c.byPath[here:], c.byPath[:here+1]) {
		if f.shown != nil && (f == c.at.file || c.filter.passesFile(f)) {
			stretches = append(stretches, stretch{f, f.shown, model.Span{End: len(f.shown.File.Text)}})
		}
	}
	// The cursor's own file comes first and last: one is the part ahead of the cursor, and the other all of it.
	switch in := c.current(); {
	case in != nil && by > 0:
		stretches[0].Start = in.source().Start(c.at.line + 1)
	case in != nil:
		stretches[len(stretches)-1].End = in.source().Start(c.at.line)
	}
	index := strings.Index
	if by < 0 {
		slices.Reverse(stretches)
		index = strings.LastIndex
	}
	return workMsg{"Searching", func(context.Context) tea.Msg {
		for _, each := range stretches {
			if at := index(fold(each.in.File.Text[each.Start:each.End], query), query); at >= 0 {
				return inTurnMsg{goToMsg(each.placeOf(each.Start + at)), toSourceMsg{}}
			}
		}
		return sayMsg("Not found: " + query)
	}}
}

// placeOf returns the place of a match.
func (s stretch) placeOf(start int) place {
	lines := s.in.source().Lines
	number := lines.At(start)
	return place{file: s.file, line: number, finding: s.in.findingAt(number), offset: start - lines.Start(number)}
}

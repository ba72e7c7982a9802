package ui

import (
	"slices"
	"sort"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// shown is a report with what drawing it needs. Making one is slow in a large file, so it is done off the drawing loop.
type shown struct {
	*fixer.Report
	tally
	source func() *display.Source
	status model.Status
	// reach holds the last line of any finding up to each one, so that those on a line can be found by bisection.
	reach []int
	// preparing and prepared are the first lines of the long documents that were last sent to be described,
	// and that last came back.
	preparing, prepared int
}

// largeFile is the size from which finding a file's secrets would hold up a frame.
const largeFile = 1 << 20

func show(report *fixer.Report) *shown {
	s := showWith(report, sync.OnceValue(func() *display.Source { return display.NewSource(report) }))
	if len(report.File.Text) > largeFile {
		s.source()
	}
	return s
}

func showWith(report *fixer.Report, source func() *display.Source) *shown {
	s := &shown{Report: report, tally: tallyOf(report), source: source, status: report.Status()}
	last := 0
	for _, f := range report.Findings {
		last = max(last, f.EndLine)
		s.reach = append(s.reach, last)
	}
	return s
}

// next shows another report of the same file. What was secret in this one stays hidden, wherever it has moved.
func (s *shown) next(report *fixer.Report) *shown {
	sameSpan := func(a, b model.Document) bool { return a.Span == b.Span }
	if report.File == s.File && slices.EqualFunc(report.Documents, s.Documents, sameSpan) {
		return showWith(report, s.source)
	}
	return show(report).knowing(s)
}

// knowing returns the same version, in which the secrets of another are hidden too.
func (s *shown) knowing(other *shown) *shown {
	source := s.source().Knowing(other.source())
	return showWith(s.Report, func() *display.Source { return source })
}

// findingAt returns the index of the finding to show for a line, or -1.
// That is one that starts there, or else the nearest that covers it.
func (s *shown) findingAt(number int) int {
	after := sort.Search(len(s.Findings), func(i int) bool { return s.Findings[i].Line > number })
	first := sort.Search(after, func(i int) bool { return s.Findings[i].Line >= number })
	if first < after {
		return first
	}
	for i := after - 1; i >= 0 && s.reach[i] >= number; i-- {
		if s.Findings[i].EndLine >= number {
			return i
		}
	}
	return -1
}

// findingsIn returns the range of the indexes of a document's findings.
func (s *shown) findingsIn(document int) (first, end int) {
	first = sort.Search(len(s.Findings), func(i int) bool { return s.Findings[i].Document >= document })
	end = sort.Search(len(s.Findings), func(i int) bool { return s.Findings[i].Document > document })
	return first, end
}

// longDocument is the number of lines from which parsing a document would hold up a key.
const longDocument = 1000

// canDescribe reports whether a line can be described without holding up a key.
func (s *shown) canDescribe(number int) bool {
	document := &s.Documents[s.DocumentAt(number)]
	return document.EndLine-document.Line < longDocument || s.prepared == document.Line
}

// preparedMsg says that the lines of a long document can now be described at once.
type preparedMsg struct {
	in    *shown
	first int
}

// prepareDocument has the document under the cursor parsed in the background, if it is a long one.
func (a *app) prepareDocument() tea.Cmd {
	in := a.current()
	if in == nil {
		return nil
	}
	document := &in.Documents[in.DocumentAt(a.at.line)]
	if in.preparing == document.Line {
		return nil
	}
	// A report keeps the tree of one document only.
	in.preparing, in.prepared = document.Line, 0
	if in.canDescribe(a.at.line) {
		return nil
	}
	return func() tea.Msg {
		in.Describe(document.Line)
		in.source().Line(document.EndLine)
		return preparedMsg{in, document.Line}
	}
}

func (m preparedMsg) record() {
	if m.in.preparing == m.first {
		m.in.prepared = m.first
	}
}

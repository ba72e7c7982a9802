package ui

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/ui/internal/display"
)

// list is the pane of files and documents. Of several files, the current one shows its documents.
type list struct {
	filter string
	top    int
	// onFile is true where the cursor is on a file's own row, rather than on a document's.
	onFile bool
	// rows is made again only when what it was made for changes, or the app drops it because the files have.
	rows    []listRow
	madeFor listChoice
}

// listChoice is the file that is open, and the filter.
type listChoice struct {
	file   int
	filter string
}

// listRow is a document of a file, or with a document of -1 the file itself.
type listRow struct{ file, document int }

// passes reports whether each word of the filter is in a document's kind, name, status or file.
func (l *list) passes(f *file, document int) bool {
	if l.filter == "" {
		return true
	}
	text := f.path() + " error"
	if f.err == nil {
		d := f.shown.Documents[document]
		text = f.path() + " " + display.Identity(d) + " " + d.Status.String()
	}
	text = strings.ToLower(text)
	isMissing := func(word string) bool { return !strings.Contains(text, word) }
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(l.filter)), isMissing)
}

func (l *list) build(a *app) []listRow {
	made := listChoice{a.browser.file, l.filter}
	if made == l.madeFor && l.rows != nil {
		return l.rows
	}
	l.madeFor = made
	l.rows = []listRow{}
	for index, f := range a.files {
		count, listed := 1, len(a.files) == 1
		if f.err == nil {
			count = len(f.shown.Documents)
		}
		for document := 0; document < count && (!listed || index == made.file); document++ {
			if !l.passes(f, document) {
				continue
			}
			if !listed {
				l.rows, listed = append(l.rows, listRow{index, -1}), true
			}
			if index == made.file && f.err == nil {
				l.rows = append(l.rows, listRow{index, document})
			}
		}
	}
	return l.rows
}

// cursor returns the row of the current document, or the nearest one that the filter lets pass.
func (l *list) cursor(a *app) int {
	here := listRow{a.browser.file, -1}
	s := a.current().shown
	if s != nil && !(l.onFile && a.browser.inList) {
		here.document = s.DocumentAt(a.browser.line)
	}
	rows := l.build(a)
	row, _ := slices.BinarySearchFunc(rows, here, func(x, y listRow) int {
		return cmp.Or(x.file-y.file, x.document-y.document)
	})
	return min(row, len(rows)-1)
}

func (l *list) press(a *app, pressed tea.KeyMsg) bool {
	rows, cursor := l.build(a), l.cursor(a)
	if key.Matches(pressed, a.keys.preview, a.keys.right) {
		a.browser.inList = false
		return true
	}
	if !a.keys.scroll(pressed, &cursor, len(rows)-1, a.browser.paneHeight(a)-1) {
		return false
	}
	if len(rows) > 0 {
		l.choose(a, rows[cursor])
	}
	return true
}

// choose shows a row's document, at its first problem if it has one.
func (l *list) choose(a *app, row listRow) {
	b := a.browser
	l.onFile = row.document < 0
	if row.file != b.file || l.onFile {
		b.open(a, row.file)
		return
	}
	s := a.current().shown
	b.top = s.Documents[row.document].Line
	b.goToLine(a, b.top)
	first := sort.Search(len(s.Findings), func(i int) bool { return s.Findings[i].Line >= b.top })
	if first < len(s.Findings) && s.Findings[first].Document == row.document {
		b.goToFinding(a, first)
	}
}

func (l *list) view(a *app, width int) []line {
	s, rows, cursor, height := &a.styles, l.build(a), l.cursor(a), a.browser.paneHeight(a)
	title := "DOCUMENTS"
	if len(a.files) > 1 {
		title = fmt.Sprintf("%d FILES", len(a.files))
	}
	lines := []line{{a.browser.heading(a, title, a.browser.inList)}}
	if len(a.files) > 1 && l.filter == "" {
		lines[0] = append(lines[0], piece{" " + s.safe(shorten(a.folder, width-len(title)-4)), s.faint})
	}
	if l.filter != "" {
		lines[0] = append(lines[0], piece{" filter: " + s.safe(l.filter), s.warn})
	}
	if len(rows) == 0 {
		return append(lines, line{{"  nothing matches; esc clears", s.faint}})
	}
	l.top = max(0, min(l.top, cursor, len(rows)-height), cursor-height+1)
	for i := l.top; i < min(len(rows), l.top+height); i++ {
		marker, name := piece{text: "  "}, paint{}
		if i == cursor {
			marker, name = piece{"> ", s.bold}, s.bold
		}
		lines = append(lines, append(line{marker}, l.row(a, rows[i], name, width-3)...))
	}
	return lines
}

func (l *list) row(a *app, row listRow, name paint, width int) line {
	s, f := &a.styles, a.files[row.file]
	if row.document >= 0 {
		d := a.document(f.shown, row.document)
		indent := strings.Repeat("  ", min(len(a.files)-1, 1))
		left := line{{indent + s.safe(cmp.Or(d.Kind, "(no kind)")), name}, {text: " " + s.safe(d.Name)}}
		if d.Namespace != "" {
			left = append(left, piece{" in " + s.safe(d.Namespace), s.faint})
		}
		status := [...]string{"ok", "not checked", "note", "WARN", "ERROR"}[d.Status]
		return s.spread(left, line{{" " + status, s.ofStatus(d.Status)}}, width)
	}
	right := f.counts(s)
	if f.isChanged() {
		right = append(line{{" *", s.warn}}, right...)
	}
	fold := s.shut
	if row.file == a.browser.file {
		fold = s.open
	}
	path := shorten(strings.TrimPrefix(f.path(), a.folder), width-right.width()-2)
	return s.spread(line{{fold + " ", s.faint}, {s.safe(path), name}}, right, width)
}

func (f *file) counts(s *styles) line {
	if f.err != nil {
		return line{{" UNREAD", s.bad}}
	}
	var counts line
	for i, count := range []int{f.shown.errors, f.shown.warnings, f.shown.notes} {
		if count > 0 && len(counts) < 2 {
			counts = append(counts, piece{fmt.Sprintf(" %d%c", count, "EWN"[i]), []paint{s.bad, s.warn, s.note}[i]})
		}
	}
	if counts == nil {
		return line{{" " + f.shown.status.String(), s.ofStatus(f.shown.status)}}
	}
	return counts
}

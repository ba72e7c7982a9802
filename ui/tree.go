package ui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// tree is the list of folders, files and documents. Only the current file shows its documents.
type tree struct {
	window
	cursor int
	// width is what the longest row needs.
	width int
	// folded holds the folders that the user has closed.
	folded map[string]bool

	// outline holds the rows of the folders and files, and documents those that stand after the current file's.
	outline, documents []treeRow
	// opened indexes the current file in the outline. It is -1 where there is only one file, or it has no row.
	opened int
	// madeFor says what the rows were made of, and seen is the place that the cursor has last followed.
	madeFor listing
	seen    place
}

// listing is what the rows of a list depend on.
type listing struct {
	version int
	filter  string
	isMade  bool
}

func (c *common) listing() listing { return listing{c.version, c.filter.text, true} }

// count returns how many rows there are.
func (t *tree) count() int { return len(t.outline) + len(t.documents) }

func (t *tree) row(index int) treeRow {
	switch {
	case index <= t.opened:
		return t.outline[index]
	case index <= t.opened+len(t.documents):
		return t.documents[index-t.opened-1]
	}
	return t.outline[index-len(t.documents)]
}

// settle makes the rows that are out of date, and keeps the cursor with the app's.
func (t *tree) settle(c *common, isFocused bool) {
	isStale := t.madeFor != c.listing()
	isOtherFile := t.seen.file != c.at.file
	var held treeRow
	if isFocused && t.cursor < t.count() {
		held = t.row(t.cursor)
	}
	if isOtherFile && t.unfoldAround(c, c.at.file) {
		isStale = true
	}
	if isStale {
		t.madeFor = c.listing()
		t.outline = outlineOf(c, t.folded)
		t.width = widthOfRows(c, t.outline)
	}
	if isStale || isOtherFile {
		t.listDocuments(c)
	}
	// The list's own cursor may rest on a folder or a file, until the app's is moved by something else.
	isResting := held.isFolder() && t.seen == c.at || held.file == c.at.file && held.document < 0
	switch {
	case isResting && (isStale || isOtherFile):
		t.cursor = t.indexInOutline(held)
	case !isResting:
		t.cursor = t.rowOfCursor(c)
	}
	t.seen = c.at
	isFar := t.cursor < t.top-1 || t.cursor > t.top+c.paneHeight()
	if isFar && !isFocused {
		t.top = t.cursor - c.paneHeight()/2
	}
	t.follow(t.cursor, t.count(), c.paneHeight())
}

// unfoldAround opens the folders that hold a file, and reports whether any was closed.
func (t *tree) unfoldAround(c *common, f *file) bool {
	before := len(t.folded)
	for folder := range t.folded {
		if strings.HasPrefix(c.relativePath(f), folder) {
			delete(t.folded, folder)
		}
	}
	return len(t.folded) < before
}

func (t *tree) listDocuments(c *common) {
	t.documents = nil
	t.opened = slices.IndexFunc(t.outline, func(row treeRow) bool { return row.file == c.at.file })
	if c.current() == nil || t.opened < 0 && len(c.files) > 1 {
		return
	}
	depth := 0
	if t.opened >= 0 {
		depth = t.outline[t.opened].depth + 1
	}
	for index := range c.current().Documents {
		if c.filter.passesDocument(c.at.file, index) {
			t.documents = append(t.documents, treeRow{depth: depth, file: c.at.file, document: index})
		}
	}
}

func (t *tree) indexInOutline(wanted treeRow) int {
	isWanted := func(row treeRow) bool { return row.file == wanted.file && row.folder == wanted.folder }
	index := slices.IndexFunc(t.outline, isWanted)
	if index > t.opened {
		return index + len(t.documents)
	}
	return max(index, 0)
}

// rowOfCursor returns the row of the current document, or the nearest one that the filter lets pass.
func (t *tree) rowOfCursor(c *common) int {
	if len(t.documents) == 0 {
		return max(t.opened, 0)
	}
	document := c.current().DocumentAt(c.at.line)
	next := sort.Search(len(t.documents), func(i int) bool { return t.documents[i].document >= document })
	return t.opened + 1 + min(next, len(t.documents)-1)
}

func (t *tree) press(c *common, pressed tea.KeyMsg) (request tea.Msg, isTaken bool) {
	k := &c.keys
	to, isMoved := k.scroll(pressed, t.cursor, t.count()-1, c.paneHeight()-1)
	switch {
	case t.count() == 0:
		return nil, isMoved
	case isMoved:
		return t.choose(c, to), true
	case !key.Matches(pressed, k.enter, k.right, k.left):
		return nil, false
	}
	row := t.row(t.cursor)
	isLeft := key.Matches(pressed, k.left)
	switch {
	case isLeft && (!row.isFolder() || t.folded[row.folder]):
		t.climb(row)
	case row.isFolder():
		t.fold(row.folder, !t.folded[row.folder] && !key.Matches(pressed, k.right))
	default:
		return toSourceMsg{}, true
	}
	return nil, true
}

// climb moves the cursor to the folder that holds a row.
func (t *tree) climb(from treeRow) {
	for index := t.cursor; index >= 0; index-- {
		if row := t.row(index); row.isFolder() && row.depth < from.depth {
			t.cursor = index
			return
		}
		from.depth = min(from.depth, t.row(index).depth)
	}
}

func (t *tree) fold(folder string, isFolded bool) {
	if t.folded == nil {
		t.folded = map[string]bool{}
	}
	delete(t.folded, folder)
	if isFolded {
		t.folded[folder] = true
	}
	t.madeFor = listing{}
}

// chooseFirst goes to the first file or document of the list.
func (t *tree) chooseFirst(c *common) tea.Msg {
	t.settle(c, false)
	for index := range t.count() {
		if !t.row(index).isFolder() {
			return t.choose(c, index)
		}
	}
	return nil
}

// choose puts the cursor on a row, and asks to show its file or document, at the first problem if it has one.
func (t *tree) choose(c *common, index int) tea.Msg {
	t.cursor = index
	row := t.row(index)
	switch {
	case row.isFolder():
		return nil
	case row.document < 0:
		return goToMsg(firstPlaceIn(row.file))
	}
	if first, end := row.file.shown.findingsIn(row.document); first < end {
		return goToMsg(placeOfFinding(row.file, first))
	}
	return goToMsg(placeOfLine(row.file, c.current().Documents[row.document].Line))
}

func (t *tree) view(c *common, width int, isFocused bool) []line {
	s := &c.styles
	title, remark := "DOCUMENTS", piece{}
	if len(c.files) > 1 {
		title = fmt.Sprintf("%d FILES", len(c.files))
		remark = piece{" " + s.safe(shorten(t.folderAtTop(c), width-len(title)-4)), s.faint}
	}
	if !c.filter.isEmpty() {
		remark = piece{" filter: " + s.safe(c.filter.text), s.warn}
	}
	lines := []line{{s.heading(title, isFocused), remark}}
	if t.count() == 0 {
		return append(lines, s.wrap("nothing matches; esc clears", s.faint, width)...)
	}
	for index := t.top; index < min(t.count(), t.top+c.bodyHeight(0)); index++ {
		lines = append(lines, t.row(index).view(c, width, index == t.cursor))
	}
	return lines
}

// folderAtTop names the folder of the first row in sight, whose own row has scrolled away.
func (t *tree) folderAtTop(c *common) string {
	if t.top >= t.count() {
		return c.folder
	}
	row := t.row(t.top)
	if row.isFolder() {
		return c.folder + filepath.FromSlash(strings.TrimSuffix(row.folder, row.label))
	}
	folder, _ := filepath.Split(row.file.path())
	return cmp.Or(folder, c.folder)
}

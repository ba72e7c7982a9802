package ui

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// browser is the main screen: the list or the result, the source, and what is known of the line under the cursor.
type browser struct {
	focus  focus
	source textPane
	tree   tree
	// isListHidden is true where the user has put the list away.
	isListHidden bool
	// result is nil unless what the file builds is shown, which it is in place of the list.
	result *resultPane
}

// focus says which pane has the keys.
type focus int

const (
	onSource focus = iota
	onList
	onResult
)

// toSourceMsg brings up the source and gives it the keys, whichever screen is the base.
type toSourceMsg struct{}

func (b *browser) update(c *common, message tea.Msg) tea.Msg {
	switch message := message.(type) {
	case tea.KeyMsg:
		return b.press(c, message)
	case settleMsg:
		return b.settle(c)
	case toSourceMsg:
		b.focus = onSource
	case filteredMsg:
		if !c.filter.isEmpty() {
			b.focus, b.result, b.isListHidden = onList, nil, false
			return b.tree.chooseFirst(c)
		}
	case builtMsg:
		if b.result != nil {
			b.result.take(message)
		}
	}
	return nil
}

func (b *browser) settle(c *common) tea.Msg {
	b.tree.settle(c, b.focus == onList)
	b.source.followCursor(c, c.paneHeight())
	if b.result == nil {
		return nil
	}
	return b.result.settle(c, b.focus == onResult)
}

func (b *browser) press(c *common, pressed tea.KeyMsg) tea.Msg {
	k := &c.keys
	switch {
	case key.Matches(pressed, k.pane):
		b.switchPane()
		return nil
	case key.Matches(pressed, k.problems):
		return showProblemsMsg(true)
	case key.Matches(pressed, k.hideList):
		b.isListHidden = !b.isListHidden && b.result == nil
		b.focus, b.result = onSource, nil
		return showProblemsMsg(false)
	case key.Matches(pressed, k.result):
		b.toggleResult(c)
		return showProblemsMsg(false)
	case key.Matches(pressed, k.back) && b.result != nil && c.query == "":
		b.toggleResult(c)
		return nil
	}
	if request, isTaken := b.pressInPane(c, pressed); isTaken {
		return request
	}
	return command(c, pressed, b)
}

func (b *browser) pressInPane(c *common, pressed tea.KeyMsg) (request tea.Msg, isTaken bool) {
	switch b.focus {
	case onList:
		return b.tree.press(c, pressed)
	case onResult:
		return b.result.press(c, pressed)
	}
	if c.current() == nil {
		return nil, false
	}
	b.source.left, isTaken = c.keys.sideways(pressed, b.source.left)
	row, isMoved := c.keys.scroll(pressed, c.at.line-1, c.current().source().Count()-1, c.paneHeight()-1)
	if !isMoved {
		return nil, isTaken
	}
	if by := row + 1 - c.at.line; max(by, -by) > 1 {
		b.source.top += by // a page moves under the cursor
	}
	return goToMsg(placeOfLine(c.at.file, row+1)), true
}

func (b *browser) switchPane() {
	switch {
	case b.focus != onSource:
		b.focus = onSource
	case b.result != nil:
		b.focus = onResult
	default:
		b.focus, b.isListHidden = onList, false
	}
}

func (b *browser) toggleResult(c *common) {
	b.focus = onSource
	if b.result != nil {
		b.result = nil
		return
	}
	b.result = &resultPane{}
	if !b.isResultBeside(c) {
		b.focus = onResult
	}
}

// The layout. Panes that do not fit side by side are shown in turn.

func (b *browser) isListBeside(c *common) bool {
	return c.width >= 80 && c.height >= 16 && !b.isListHidden && b.result == nil
}

func (b *browser) isResultBeside(c *common) bool { return b.result != nil && c.width >= 110 }

func (b *browser) listWidth(c *common) int { return min(b.tree.width, c.width*2/5) }

func (b *browser) sourceWidth(c *common) int {
	switch {
	case b.isListBeside(c):
		return c.width - b.listWidth(c) - 1
	case b.isResultBeside(c):
		return c.width / 2
	}
	return c.width
}

func (b *browser) resultWidth(c *common) int {
	if b.isResultBeside(c) {
		return c.width - b.sourceWidth(c) - 1
	}
	return c.width
}

func (b *browser) view(c *common) frame { return b.viewWith(c, nil) }

// viewWith draws the browser with the line that is being typed, if there is one.
func (b *browser) viewWith(c *common, draft *editing) frame {
	s := &c.styles
	f := frame{title: fileTitle(c), state: overallState(c), foot: details(c), hints: b.hints(c)}
	height := c.bodyHeight(0)
	look := textLook{width: b.sourceWidth(c), height: height, draft: draft}
	if b.focus == onResult {
		look.tied = b.result.sourceLines(c)
		f.foot = b.result.details(c)
	}
	source := b.source.sourceView(c, s.heading("SOURCE", b.focus == onSource), look)
	switch {
	case b.isListBeside(c):
		list := b.tree.view(c, b.listWidth(c), b.focus == onList)
		f.body = s.beside(list, source, b.listWidth(c), height)
	case b.isResultBeside(c):
		result := b.result.view(c, b.resultWidth(c), b.focus == onResult)
		f.body = s.beside(source, result, b.sourceWidth(c), height)
	case b.focus == onList:
		f.body = b.tree.view(c, c.width, true)
	case b.focus == onResult:
		f.body = b.result.view(c, c.width, true)
	default:
		f.body = source
	}
	return f
}

// fileTitle names the file under the cursor.
func fileTitle(c *common) line {
	s, f := &c.styles, c.at.file
	var marks line
	if f.isChanged() {
		marks = append(marks, piece{" [unsaved]", s.warn})
	}
	if f.readOnly {
		marks = append(marks, piece{" [read-only]", s.warn})
	}
	if f.isRefused() {
		marks = append(marks, piece{" [refused]", s.bad})
	}
	const edges = 10
	room := max(c.width/4, c.width-overallState(c).width()-marks.width()-edges)
	return append(line{{s.safe(shorten(f.path(), room)), s.bold}}, marks...)
}

// overallState sums up all the files.
func overallState(c *common) line {
	s := &c.styles
	if c.pending > 0 {
		progress := line{{text: fmt.Sprintf("checked %d of %d files", len(c.files)-c.pending, len(c.files))}}
		if !c.total.hasProblems() {
			return progress
		}
		return append(append(progress, piece{text: ": "}), c.total.line(s)...)
	}
	if !c.total.hasProblems() && c.hasRefusal() {
		return line{{"the real tool refuses it", s.bad}}
	}
	return c.total.line(s)
}

func (b *browser) hints(c *common) []key.Binding {
	k := &c.keys
	switch {
	case b.focus == onList:
		return quickPath(c, as(k.enter, "open"), k.filter, as(k.pane, "source"))
	case b.focus == onResult:
		return quickPath(c, as(k.enter, "its origin"), as(k.pane, "source"), as(k.result, "close"))
	case b.result != nil:
		return quickPath(c, append(remedies(c), as(k.pane, "result"))...)
	case c.current() != nil && c.current().Owner != "":
		return quickPath(c, append(remedies(c), k.result)...)
	}
	return append(quickPath(c, remedies(c)...), as(k.pane, "list"))
}

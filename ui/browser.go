package ui

import (
	"slices"
	"sort"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
)

// browser is the main screen: the list, the source, and what is known of the line under the cursor.
type browser struct {
	file int
	// line is the cursor, top the first line shown and left the first column.
	line, top, left int
	// finding indexes the current file's findings, or is -1.
	finding int
	inList  bool
	query   string
	list    list
}

// open shows a file at its first problem, the worst kind first.
func (b *browser) open(a *app, index int) {
	b.file, b.line, b.top, b.left, b.finding = index, 1, 1, 0, -1
	s := a.current().shown
	if s != nil && len(s.Findings) > 0 {
		bySeverity := func(x, y model.Finding) int { return int(x.Severity - y.Severity) }
		worst := slices.MaxFunc(s.Findings, bySeverity).Severity
		b.goToFinding(a, slices.IndexFunc(s.Findings, func(f model.Finding) bool { return f.Severity == worst }))
	}
}

func (b *browser) goToLine(a *app, number int) {
	s := a.current().shown
	if s != nil {
		b.line = max(1, min(number, s.source().Count()))
		b.finding = s.findingAt(b.line)
	}
}

// jump goes to a line, and brings it to the upper part of the pane if it is not well within it.
func (b *browser) jump(a *app, number int) {
	b.goToLine(a, number)
	height := b.paneHeight(a)
	if b.line < b.top || b.line > b.top+height-3 {
		b.top = max(1, b.line-height/3)
	}
}

func (b *browser) goToFinding(a *app, index int) {
	f := a.current().shown.Findings[index]
	b.jump(a, f.Line)
	b.finding, b.left = index, 0
	room := b.sourceWidth(a) - 10
	if f.Column > room {
		b.left = f.Column - room/2
	}
}

func (b *browser) currentFinding(a *app) *model.Finding {
	if b.finding < 0 || a.current().shown == nil {
		return nil
	}
	return &a.current().shown.Findings[b.finding]
}

// step goes to the next or the previous finding that is wanted, through all the files that the filter lets pass.
func (b *browser) step(a *app, by int, wrap bool, wanted func(model.Finding) bool) bool {
	start := b.finding + by
	s := a.current().shown
	if b.finding < 0 && s != nil {
		start = sort.Search(len(s.Findings), func(i int) bool { return s.Findings[i].Line > b.line }) + min(by, 0)
	}
	for visited, index := 0, b.file; visited <= len(a.files); visited++ {
		s := a.files[index].shown
		if s != nil {
			if visited > 0 {
				start = map[int]int{1: 0, -1: len(s.Findings) - 1}[by]
			}
			for i := start; i >= 0 && i < len(s.Findings); i += by {
				f := s.Findings[i]
				if wanted(f) && b.list.passes(a.files[index], f.Document) {
					if index != b.file {
						b.open(a, index)
					}
					b.goToFinding(a, i)
					return true
				}
			}
		}
		index += by
		if !wrap && (index < 0 || index == len(a.files)) {
			break
		}
		index = (index + len(a.files)) % len(a.files)
	}
	return false
}

func anyFinding(model.Finding) bool { return true }

func fixable(f model.Finding) bool { return len(f.Fixes) > 0 }

func (b *browser) press(a *app, pressed tea.KeyMsg) tea.Cmd {
	k := &a.keys
	switch {
	case key.Matches(pressed, k.quit):
		return a.quit()
	case key.Matches(pressed, k.pane):
		b.inList = !b.inList
	case key.Matches(pressed, k.next, k.previous):
		if !b.step(a, map[bool]int{true: 1, false: -1}[key.Matches(pressed, k.next)], true, anyFinding) {
			a.status = "There are no problems."
		}
	case key.Matches(pressed, k.filter):
		a.push(filterInput(a))
	case key.Matches(pressed, k.back):
		b.query, b.list = "", list{}
	case key.Matches(pressed, k.acceptSafe):
		return a.acceptSafe()
	case key.Matches(pressed, k.undo):
		return a.undo()
	case key.Matches(pressed, k.redo):
		return a.redo()
	case key.Matches(pressed, k.write):
		return a.confirmWrite()
	case key.Matches(pressed, k.reload):
		return a.reload(a.current())
	case b.inList && b.list.press(a, pressed):
	case a.current().err == nil:
		return b.pressInFile(a, pressed)
	}
	return nil
}

func (b *browser) pressInFile(a *app, pressed tea.KeyMsg) tea.Cmd {
	k, cursor, finding := &a.keys, b.line-1, b.currentFinding(a)
	switch {
	case k.scroll(pressed, &cursor, a.current().shown.source().Count()-1, b.paneHeight(a)-1):
		moved := cursor + 1 - b.line
		if max(moved, -moved) > 1 {
			b.top += moved
		}
		b.goToLine(a, cursor+1)
	case k.sideways(pressed, &b.left):
	case key.Matches(pressed, k.search):
		a.push(searchInput(a))
	case key.Matches(pressed, k.nextMatch, k.previousMatch):
		return a.find(key.Matches(pressed, k.nextMatch))
	case key.Matches(pressed, k.inspect):
		a.push(inspectPage(a))
	case key.Matches(pressed, k.consumers):
		return a.survey()
	case key.Matches(pressed, k.onNode):
		return a.toggleOnNode()
	case key.Matches(pressed, k.verify):
		return a.verify()
	case key.Matches(pressed, k.edit):
		return a.edit()
	case key.Matches(pressed, k.change):
		a.askForValue()
	case !key.Matches(pressed, k.preview, k.manual, k.acceptRule):
	case finding == nil:
		a.status = "There is no problem on this line; ] goes to the next."
	case key.Matches(pressed, k.manual):
		a.push(manualPage(a, finding.Rule))
	case len(finding.Fixes) == 0 && finding.Askable:
		a.askForValue()
	case len(finding.Fixes) == 0:
		a.status = "This has no fix; e opens your editor at the line."
	case key.Matches(pressed, k.acceptRule):
		return a.acceptRule(finding.Rule)
	default:
		return a.openPreview()
	}
	return nil
}

// The layout: two panes from 80x16, and under them the details.

func (b *browser) twoPanes(a *app) bool { return a.width >= 80 && a.height >= 16 }

func (b *browser) listWidth(a *app) int { return min(max(a.width*3/8, 30), 60) }

func (b *browser) sourceWidth(a *app) int {
	if b.twoPanes(a) {
		return a.width - b.listWidth(a) - 1
	}
	return a.width
}

func (b *browser) detailHeight(a *app) int { return min(max(a.height/4, 2), 7) }

// paneHeight is without the pane's heading.
func (b *browser) paneHeight(a *app) int { return max(1, a.bodyHeight(b.detailHeight(a))-1) }

func (b *browser) view(a *app) frame {
	s, f := &a.styles, a.current()
	out := frame{
		title: line{{s.safe(shorten(f.path(), a.width/2-8)), s.bold}},
		state: b.state(a),
		foot:  make([]line, b.detailHeight(a)),
		hints: b.hints(a),
	}
	if f.isChanged() {
		out.title = append(out.title, piece{" [unsaved]", s.warn})
	}
	if f.readOnly {
		out.title = append(out.title, piece{" [read-only]", s.warn})
	}
	copy(out.foot, details(a, len(out.foot)))
	switch {
	case b.twoPanes(a):
		out.body = s.columns([][]line{b.list.view(a, b.listWidth(a)), b.sourcePane(a)}, b.listWidth(a), s.bar)
	case b.inList:
		out.body = b.list.view(a, a.width)
	default:
		out.body = b.sourcePane(a)
	}
	return out
}

// shorten keeps the end of a path, which says the most.
func shorten(path string, width int) string {
	characters := []rune(path)
	if len(characters) > width && width > 2 {
		return ".." + string(characters[len(characters)-width+2:])
	}
	return path
}

func (b *browser) state(a *app) line {
	var errors, warnings, notes int
	unchecked := false
	for _, f := range a.files {
		if f.err != nil {
			errors++
		} else {
			errors, warnings, notes = errors+f.shown.errors, warnings+f.shown.warnings, notes+f.shown.notes
			unchecked = unchecked || f.shown.status == model.StatusNotChecked
		}
	}
	state := a.styles.tallyLine(errors, warnings, notes)
	if unchecked && errors+warnings == 0 {
		state = append(state, piece{text: ", not all checked"})
	}
	return state
}

func (b *browser) hints(a *app) []string {
	var hints []string
	f := b.currentFinding(a)
	switch {
	case b.inList:
		hints = []string{"enter", "open", "f", "filter", "tab", "source"}
	case f == nil:
		hints = []string{"tab", "list", "i", "inspect"}
	case len(f.Fixes) > 0:
		hints = []string{"enter", "preview"}
	case f.Askable:
		hints = []string{"c", "type the value"}
	default:
		hints = []string{"e", "edit"}
	}
	return append(hints, "a", "fix all safe", "w", "write", "q", "quit", "]/[", "problem",
		"u", "undo", "m", "manual", "t", "consumers", "v", "verify", "/", "search")
}

func (b *browser) heading(a *app, text string, focused bool) piece {
	if focused {
		return piece{" " + text + " ", a.styles.selected}
	}
	return piece{" " + text + " ", a.styles.faint}
}

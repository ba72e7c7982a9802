package ui

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// The layout: the source stands beside the list on a wide screen, and under it on one that is tall enough.

func (p *problems) isWide(c *common) bool { return c.width >= 130 }

func (p *problems) listHeight(c *common) int {
	const leastToShare = 10
	if p.isWide(c) || c.paneHeight() < leastToShare {
		return c.paneHeight()
	}
	return min(max(len(p.rows), 2), c.paneHeight()*2/3)
}

func (p *problems) sourceHeight(c *common) int {
	if p.isWide(c) {
		return c.paneHeight()
	}
	return max(1, c.paneHeight()-p.listHeight(c)-1)
}

func (p *problems) sourceWidth(c *common) int {
	if p.isWide(c) {
		return c.width * 4 / 9
	}
	return c.width
}

func (p *problems) view(c *common) frame {
	s, k := &c.styles, &c.keys
	f := frame{title: fileTitle(c), state: overallState(c), foot: details(c)}
	regroup := as(k.regroup, "by rule")
	if p.isByRule {
		regroup = as(k.regroup, "by file")
	}
	enter := as(k.enter, "open")
	if fixable(c.finding()) {
		enter = k.enter
	}
	f.hints = []key.Binding{enter, k.acceptSafe, k.write, k.quit, as(k.pane, "files"), regroup, k.filter, k.undo}

	height := c.bodyHeight(0)
	source := p.source.sourceView(c, s.heading("SOURCE", false), textLook{width: p.sourceWidth(c), height: height})
	switch {
	case p.isWide(c):
		width := c.width - p.sourceWidth(c) - 1
		f.body = s.beside(p.listView(c, width, height), source, width, height)
	case p.listHeight(c) == c.paneHeight():
		f.body = p.listView(c, c.width, height)
	default:
		f.body = make([]line, p.listHeight(c)+1)
		copy(f.body, p.listView(c, c.width, p.listHeight(c)))
		source[0] = s.ruled(nil, nil, c.width)
		f.body = append(f.body, source...)
	}
	return f
}

func (p *problems) listView(c *common, width, height int) []line {
	s := &c.styles
	title := line{s.heading("PROBLEMS", true)}
	switch {
	case !c.filter.isEmpty():
		title = append(title, piece{" filter: " + s.safe(c.filter.text), s.warn})
	case !listsNotes(c) && c.total.notes > 0:
		title = append(title, piece{" the filter `note` lists " + display.Count(c.total.notes, "note"), s.faint})
	}
	if len(p.items) == 0 {
		return []line{title, {{"  " + whyNoProblems(c), s.faint}}}
	}
	lines := []line{s.spread(title, line{{fmt.Sprintf(" %d of %d ", p.cursor+1, len(p.items)), s.faint}}, width)}
	for index := p.top; index < min(len(p.rows), p.top+height); index++ {
		lines = append(lines, p.rowView(c, p.rows[index], width, index == p.items[p.cursor]))
	}
	return lines
}

func whyNoProblems(c *common) string {
	switch {
	case c.pending > 0:
		return "none so far"
	case !c.filter.isEmpty():
		return "nothing matches; esc clears"
	}
	return "none is left"
}

func (p *problems) rowView(c *common, row problemRow, width int, hasCursor bool) line {
	s := &c.styles
	if row.heading != "" {
		signs := row.within.signs(s)
		name := s.safe(shorten(row.heading, width-signs.width()-3))
		return s.spread(line{{" " + name, s.key}}, signs, width-1)
	}
	lead, text := piece{text: " "}, paint{}
	if hasCursor {
		lead, text = piece{">", s.bold}, s.bold
	}
	if row.finding < 0 {
		return line{lead, s.signOf(model.StatusError), {" " + s.safe(row.file.err.Error()), text}}
	}
	found := row.file.shown.Findings[row.finding]
	where := fmt.Sprintf(" %4d ", found.Line)
	if p.isByRule {
		where = fmt.Sprintf(" %s:%d ", s.safe(shorten(c.relativePath(row.file), width*2/5)), found.Line)
	}
	var remedy line
	if fixable(&found) {
		remedy = line{s.safetyOf(bestFix(&found))}
	}
	message := piece{s.safe(c.mask(row.file.shown, found, found.Message)), text}
	return s.spread(line{lead, s.signOf(found.Severity.Status()), {where, s.faint}, message}, remedy, width-1)
}

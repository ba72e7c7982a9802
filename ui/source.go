package ui

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yamend/yamend/model"
)

// textPane is a window on the lines of a text, which follows a cursor.
type textPane struct {
	// top is the first line shown, and left the first column.
	top, left int
	// seen is the place that the pane has last followed.
	seen place
}

// follow brings a place into sight. After a step the pane scrolls as little as it can. After a jump it puts the line
// in its upper part, unless that is well within the pane.
func (p *textPane) follow(at place, lines, height int) {
	isStep := at.file == p.seen.file && max(at.line-p.seen.line, p.seen.line-at.line) <= 1
	margin := min(2, (height-1)/2)
	if at.file != p.seen.file {
		p.top, p.left = 1, 0
	}
	if !isStep && (at.line < p.top || at.line >= p.top+height-margin) {
		p.top = at.line - height/3
	}
	p.top = max(min(p.top, at.line-margin), at.line+margin-height+1)
	p.top = max(1, min(p.top, lines-height+1))
	p.seen = at
}

// followCursor is follow for the app's own cursor.
func (p *textPane) followCursor(c *common, height int) {
	if c.current() != nil {
		p.follow(c.at, c.current().source().Count(), height)
	}
}

// textLook says how to draw a pane.
type textLook struct {
	width, height int
	// cursor is the line that has it, finding the one to show there, and offset as in a place.
	cursor, finding, offset int
	// tied holds the lines that belong to the cursor in another pane.
	tied map[int]bool
	// draft, if it is not nil, is drawn in place of the cursor's line or under it.
	draft *editing
}

// rows draws the lines that are in sight, each with its number and the sign of its finding.
func (p *textPane) rows(c *common, in *shown, look textLook) []line {
	s, source := &c.styles, in.source()
	digits := max(2, len(strconv.Itoa(source.Count())))
	room := look.width - digits - 4
	var rows []line
	for number := p.top; len(rows) < look.height && number <= source.Count(); number++ {
		cursor, sign, tie := piece{text: " "}, piece{text: " "}, piece{text: " "}
		label := piece{fmt.Sprintf(" %*d", digits, number), s.faint}
		text := lineLook{left: p.left, width: room, syntax: true, query: c.query, reveal: c.reveal}
		index := in.findingAt(number)
		if number == look.cursor {
			index = look.finding
			cursor, label.paint = piece{">", s.bold}, s.bold
			text.inSight = look.offset
		}
		if index >= 0 {
			found := &in.Findings[index]
			sign = s.signOf(found.Severity.Status())
			sign.text = strings.TrimSpace(sign.text)
			if found.Line == found.EndLine {
				start := source.Start(number)
				text.marked = model.Span{Start: found.Start - start, End: found.End - start}
				text.mark = s.markOf(found.Severity)
			}
			if number == look.cursor && look.offset == 0 {
				text.inSight = text.marked.Start
			}
		}
		if look.tied[number] {
			tie, label.paint = piece{s.tie, s.note}, s.note
		}
		gutter := line{cursor, sign, label, tie}
		switch {
		case look.draft == nil || number != look.cursor:
			rows = append(rows, append(gutter, s.sourceLine(source.Line(number), text)...))
		case look.draft.isNewLine:
			gutter[0].text = " "
			rows = append(rows, append(gutter, s.sourceLine(source.Line(number), text)...))
			rows = append(rows, append(line{{fmt.Sprintf(">%*s ", digits+2, "+"), s.bold}}, look.draft.row(s, room)...))
		default:
			rows = append(rows, append(gutter, look.draft.row(s, room)...))
		}
	}
	return rows
}

// sourceView draws the file under the cursor, with a heading.
func (p *textPane) sourceView(c *common, heading piece, look textLook) []line {
	s, in := &c.styles, c.current()
	if in == nil {
		return []line{{heading}}
	}
	target := "no manifest"
	if in.Target.Consumer != "" {
		target = "for " + in.Target.String()
	}
	look.cursor, look.finding, look.offset = c.at.line, c.at.finding, c.at.offset
	title := s.spread(line{heading}, line{{" " + target + " ", s.faint}}, look.width)
	return append([]line{title}, p.rows(c, in, look)...)
}

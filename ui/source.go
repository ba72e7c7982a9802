package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
	"github.com/yamend/yamend/ui/internal/display"
)

func (b *browser) sourcePane(a *app) []line {
	s, f, width, height := &a.styles, a.current(), b.sourceWidth(a), b.paneHeight(a)
	heading := line{b.heading(a, "SOURCE", !b.inList)}
	if f.err != nil {
		return append([]line{heading}, make([]line, height)...)
	}
	target := "no manifest"
	if f.shown.Target.Consumer != "" {
		target = "for " + f.shown.Target.String()
	}
	lines := []line{s.spread(heading, line{{target + " ", s.faint}}, width)}
	source := f.shown.source()
	margin := min(2, (height-1)/2)
	b.top = max(1, min(max(min(b.top, b.line-margin), b.line+margin-height+1), source.Count()-height+1))
	digits := max(2, len(strconv.Itoa(source.Count())))
	for number := b.top; number < b.top+height; number++ {
		if number > source.Count() {
			lines = append(lines, nil)
			continue
		}
		gutter := line{{text: "  "}, {fmt.Sprintf("%*d ", digits+1, number), s.faint}}
		look := lineLook{left: b.left, width: width - digits - 4, syntax: true, query: b.query, reveal: a.reveal}
		index := f.shown.findingAt(number)
		if number == b.line {
			index = b.finding
		}
		if index >= 0 {
			found := f.shown.Findings[index]
			gutter[0] = piece{" " + strings.ToUpper(found.Severity.String()[:1]), s.ofStatus(found.Severity.Status())}
			if found.Line == found.EndLine {
				look.marked, look.mark = model.Span{Start: found.Start - source.Start(number), End: found.End - source.Start(number)}, s.markOf(found.Severity)
			}
		}
		if number == b.line {
			gutter[0].text, gutter[1].paint = ">"+gutter[0].text[1:], s.bold
		}
		lines = append(lines, append(gutter, s.sourceLine(source.Line(number), look)...))
	}
	return lines
}

func (s *styles) markOf(severity model.Severity) paint {
	return [...]paint{model.Note: s.selected, model.Warning: s.match, model.Error: s.culprit}[severity]
}

// lineLook says how to draw a line of a file.
type lineLook struct {
	left, width int
	// syntax asks for syntax colour and indent guides. Without it the line has the base paint.
	syntax, reveal bool
	base, mark     paint
	marked         model.Span
	query          string
}

// sourceLine draws the visible part of a line. It never looks at more of the line than that, however long it is.
func (s *styles) sourceLine(l display.Line, look lineLook) line {
	if len(l.Secrets) > 0 && !look.reveal {
		text, move := l.Masked()
		look.marked = model.Span{Start: move(look.marked.Start), End: move(look.marked.End)}
		l.Text, l.Start, l.KeyEnd, l.Value, l.ValueEnd, l.Comment = text, move(l.Start), move(l.KeyEnd), move(l.Value), move(l.ValueEnd), move(l.Comment)
	}
	text := l.Text[:min(len(l.Text), 4*(look.left+look.width+2))]
	matches := matchesIn(text, look.query)
	trailing := len(strings.TrimRight(text, " "))
	if len(text) < len(l.Text) {
		trailing = len(text)
	}
	value := s.valuePaint(l.Line)
	var out line
	for at, column := 0, 0; at < len(text) && column <= look.left+look.width; {
		glyph, size, odd := s.glyph(text[at:])
		p := look.base
		if look.syntax {
			p = s.syntaxPaint(l.Line, at, value)
		}
		switch {
		case odd:
			p = s.warn
		case at >= trailing:
			glyph, p = s.space, s.faint
		case at < l.Indent && at >= look.marked.Start && at < look.marked.End:
			glyph = s.space
		case look.syntax && at < l.Indent && at > 0 && at%2 == 0 && l.Role != outline.Body:
			glyph, p = s.guide, s.faint
		}
		if at >= look.marked.Start && at < look.marked.End {
			p = look.mark
		}
		if slices.ContainsFunc(matches, func(m model.Span) bool { return at >= m.Start && at < m.End }) {
			p = s.match
		}
		width := widthOf(glyph)
		if column < look.left {
			glyph = strings.Repeat(" ", max(0, column+width-look.left))
		}
		if last := len(out) - 1; last >= 0 && out[last].paint == p {
			out[last].text += glyph
		} else {
			out = append(out, piece{glyph, p})
		}
		at, column = at+size, column+width
	}
	return s.cut(out, look.width)
}

// glyph returns how the first character of a text is drawn, and whether that stands in for one that cannot be seen.
func (s *styles) glyph(text string) (glyph string, size int, odd bool) {
	switch {
	case text[0] >= ' ' && text[0] <= '~':
		return text[:1], 1, false
	case text[0] == '\t':
		return s.tab + " ", 1, true
	case strings.HasPrefix(text, "\u00a0"):
		return s.wideSpace, 2, true
	}
	glyph, size = display.EscapeFirst(text)
	if s.ascii {
		glyph = display.ASCII(glyph)
	}
	return glyph, size, glyph != text[:size]
}

func (s *styles) valuePaint(l outline.Line) paint {
	value := l.ValueText()
	switch {
	case value == "" || l.Role != outline.Content:
	case value == display.Hidden:
		return s.faint
	case value[0] == '"' || value[0] == '\'':
		return s.text
	case value == "true" || value == "false" || value == "null" || value[0] == '*' || value[0] == '&' || len(value) < 30 && strings.Trim(value, "0123456789.-") == "":
		return s.number
	}
	return paint{}
}

func (s *styles) syntaxPaint(l outline.Line, at int, value paint) paint {
	switch {
	case at >= l.Comment || l.Role == outline.Marker:
		return s.faint
	case at >= l.Value:
		return value
	case at >= l.Start && at < l.KeyEnd:
		return s.key
	}
	return paint{}
}

package ui

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
	"github.com/yamend/yamend/ui/internal/display"
)

// lineLook says how to draw a line of a file.
type lineLook struct {
	left, width int
	// syntax asks for syntax colour and indent guides. Without it the line has the base paint.
	syntax, reveal bool
	base, mark     paint
	marked         model.Span
	query          string
	// inSight is an offset that must be drawn. Where it would lie past the edge, this line alone loses its start.
	inSight int
}

// sourceLine draws the visible part of a line. It never looks at more of the line than that, however long it is.
func (s *styles) sourceLine(l display.Line, look lineLook) line {
	if len(l.Secrets) > 0 && !look.reveal {
		text, move := l.Masked()
		look.marked = model.Span{Start: move(look.marked.Start), End: move(look.marked.End)}
		look.inSight = move(look.inSight)
		l.Text = text
		for _, offset := range []*int{&l.Start, &l.KeyEnd, &l.Value, &l.ValueEnd, &l.Comment} {
			*offset = move(*offset)
		}
	}
	first := look.firstOffset(l.Text)
	text := l.Text[:min(len(l.Text), first+utf8.UTFMax*(look.left+look.width+2))]
	matches := matchesIn(text[first:], look.query)
	trailing := len(strings.TrimRight(text, " "))
	if len(text) < len(l.Text) {
		trailing = len(text)
	}
	value := s.valuePaint(l.Line)
	var out line
	if first > 0 {
		out = line{{s.more, s.faint}}
	}
	for at, column := first, 0; at < len(text) && column <= look.left+look.width; {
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
		if slices.ContainsFunc(matches, func(m model.Span) bool { return at-first >= m.Start && at-first < m.End }) {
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

// firstOffset returns where the drawing of a text starts. Once the user scrolls sideways, all lines move alike.
func (look lineLook) firstOffset(text string) int {
	// Some of what follows the offset must be seen too.
	const following = 12
	at := min(look.inSight, len(text))
	before := text[max(0, at-utf8.UTFMax*look.width):at]
	if look.left > 0 || widthOf(before)+min(following, len(text)-at) <= look.width {
		return 0
	}
	for width := 0; at > 0 && width < look.width/2; {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at, width = at-size, width+max(1, widthOf(text[at-size:at]))
	}
	return at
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
	case value == "true" || value == "false" || value == "null" || value[0] == '*' || value[0] == '&':
		return s.number
	case len(value) < 30 && strings.Trim(value, "0123456789.-") == "":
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

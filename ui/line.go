package ui

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/yamend/yamend/ui/internal/display"
)

// piece is text in one style. Its text is safe to send to a terminal.
type piece struct {
	text  string
	paint paint
}

// line is a row of the screen.
type line []piece

// safe makes any text fit for a piece.
func (s *styles) safe(text string) string {
	text = display.Escape(text)
	if s.ascii {
		return display.ASCII(text)
	}
	return text
}

func widthOf(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return ansi.StringWidth(text)
		}
	}
	return len(text)
}

func (l line) width() (width int) {
	for _, p := range l {
		width += widthOf(p.text)
	}
	return width
}

// cut shortens a line to a width, with a mark where it was longer.
func (s *styles) cut(l line, width int) line {
	if l.width() <= width {
		return l
	}
	var kept line
	room := width - 1
	for _, p := range l {
		if room <= 0 {
			break
		}
		text := ansi.Truncate(p.text, room, "")
		kept = append(kept, piece{text, p.paint})
		room -= widthOf(text)
		if text != p.text {
			break
		}
	}
	if width > 0 {
		kept = append(kept, piece{s.more, s.faint})
	}
	return kept
}

// pad cuts or fills a line to exactly a width.
func (s *styles) pad(l line, width int) line {
	l = s.cut(l, width)
	return append(slices.Clip(l), piece{text: strings.Repeat(" ", max(0, width-l.width()))})
}

// spread puts one line at the left of a width and another at the right. The left gives way.
func (s *styles) spread(left, right line, width int) line {
	right = s.cut(right, width)
	return append(s.pad(left, width-right.width()), right...)
}

// fit turns a line into what is sent to the terminal.
func (s *styles) fit(l line, width int) string {
	var out strings.Builder
	for _, p := range s.cut(l, width) {
		if p.text != "" {
			out.WriteString(p.paint.on)
			out.WriteString(p.text)
			out.WriteString(p.paint.off)
		}
	}
	return out.String()
}

// wrap breaks any text into indented lines of one style.
func (s *styles) wrap(text string, p paint, width int) []line {
	var lines []line
	for _, part := range display.Wrap(s.safe(text), width-2) {
		lines = append(lines, line{{" " + part, p}})
	}
	return lines
}

// columns sets blocks of lines side by side, each but the last in a width.
func (s *styles) columns(blocks [][]line, width int, separator string) []line {
	var rows []line
	for row := 0; slices.ContainsFunc(blocks, func(block []line) bool { return row < len(block) }); row++ {
		var joined line
		for i, block := range blocks {
			var cell line
			if row < len(block) {
				cell = block[row]
			}
			if i < len(blocks)-1 {
				cell = append(s.pad(cell, width), piece{separator, s.faint})
			}
			joined = append(joined, cell...)
		}
		rows = append(rows, joined)
	}
	return rows
}

// ruled fills the gap between two lines with a rule. The left gives way.
func (s *styles) ruled(left, right line, width int) line {
	right = s.cut(right, width*2/3)
	left = s.cut(left, width-right.width()-1)
	gap := max(0, width-left.width()-right.width())
	return slices.Concat(left, line{{strings.Repeat(s.rule, gap), s.faint}}, right)
}

// heading names a pane, and shows whether it has the keys.
func (s *styles) heading(text string, isFocused bool) piece {
	if isFocused {
		return piece{" " + text + " ", s.selected}
	}
	return piece{" " + text + " ", s.faint}
}

// shorten keeps the end of a path, which says the most.
func shorten(path string, width int) string {
	characters := []rune(path)
	if len(characters) > width && width > 2 {
		return ".." + string(characters[len(characters)-width+2:])
	}
	return path
}

// beside sets two panes side by side, with a bar between them from top to bottom.
func (s *styles) beside(left, right []line, leftWidth, height int) []line {
	tall := make([]line, height)
	copy(tall, left)
	return s.columns([][]line{tall, right}, leftWidth, s.bar)
}

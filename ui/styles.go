package ui

import (
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// paint is a style, reduced to the codes that switch it on and off. Drawing a frame then costs no more than joining strings.
type paint struct{ on, off string }

// styles uses the basic colours on the terminal's own background, and no dark blue.
// Nothing is told by colour alone.
type styles struct {
	bold, faint, key, text, number, match paint
	bad, warn, note, good                 paint
	// culprit marks the faulty characters, and gone and added the changed ones of a diff.
	culprit, gone, added, selected paint

	ascii                                         bool
	rule, bar, guide, more, tab, space, wideSpace string
	full, empty, open, shut                       string
}

func newStyles(colour, ascii bool) styles {
	renderer := lipgloss.NewRenderer(io.Discard)
	// Set, not detected: detection asks the terminal, and takes TERM=screen for monochrome.
	if renderer.SetColorProfile(termenv.Ascii); colour {
		renderer.SetColorProfile(termenv.ANSI)
	}
	base := renderer.NewStyle()
	of := func(style lipgloss.Style) paint {
		on, off, _ := strings.Cut(style.Render("X"), "X")
		return paint{on, off}
	}
	ink := func(colour string) lipgloss.Style { return base.Foreground(lipgloss.Color(colour)) }
	red, green, yellow, magenta, cyan := ink("1"), ink("2"), ink("3"), ink("5"), ink("6")
	s := styles{
		bold: of(base.Bold(true)), faint: of(base.Faint(true)), key: of(cyan), text: of(green), number: of(magenta), match: of(yellow.Reverse(true)),
		bad: of(red.Bold(true)), warn: of(yellow.Bold(true)), note: of(cyan.Bold(true)), good: of(green),
		culprit: of(red.Reverse(true)), gone: of(red), added: of(green.Reverse(true)), selected: of(base.Reverse(true)),
		ascii: ascii, rule: "─", bar: "│", guide: "┊", more: "…", tab: "→", space: "·", wideSpace: "␣", full: "█", empty: "░", open: "▾", shut: "▸",
	}
	if ascii {
		s.rule, s.bar, s.guide, s.more, s.tab, s.space, s.wideSpace = "-", "|", ":", "~", ">", ".", "_"
		s.full, s.empty, s.open, s.shut = "#", ".", "-", "+"
	}
	return s
}

func (s *styles) ofStatus(status model.Status) paint {
	return [...]paint{s.good, s.faint, s.note, s.warn, s.bad}[status]
}

// piece is text in one style. Its text is safe to send to a terminal.
type piece struct {
	text  string
	paint paint
}

// line is a row of the screen.
type line []piece

// safe makes any text fit for a piece.
func (s *styles) safe(text string) string {
	if text = display.Escape(text); s.ascii {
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
		if kept, room = append(kept, piece{text, p.paint}), room-widthOf(text); text != p.text {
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

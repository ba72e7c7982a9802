package ui

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/yamend/yamend/model"
)

// paint is a style, reduced to the codes that switch it on and off. A frame then costs no more than joining strings.
type paint struct{ on, off string }

// styles uses the basic colours on the terminal's own background, and no dark blue.
// Nothing is told by colour alone.
type styles struct {
	bold, faint, key, text, number, match paint
	bad, warn, note, good                 paint
	// culprit marks the faulty characters, and gone and added the changed ones of a diff.
	culprit, gone, added, selected paint

	ascii bool
	glyphs
}

// glyphs are the signs that the app draws with.
type glyphs struct {
	rule, bar, guide, more        string
	tab, space, wideSpace, cursor string
	// open and shut stand before a folder, fine after what is ok, and tie beside the lines that belong together.
	open, shut, fine, tie string
}

var (
	unicodeGlyphs = glyphs{
		rule: "─", bar: "│", guide: "┊", more: "…",
		tab: "→", space: "·", wideSpace: "␣", cursor: "█",
		open: "▾", shut: "▸", fine: "✓", tie: "▌",
	}
	asciiGlyphs = glyphs{
		rule: "-", bar: "|", guide: ":", more: "~",
		tab: ">", space: ".", wideSpace: "_", cursor: "|",
		open: "-", shut: "+", fine: "ok", tie: "*",
	}
)

func newStyles(colour, ascii bool) styles {
	// The profile is set, not detected: detection asks the terminal, and takes TERM=screen for monochrome.
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.Ascii)
	if colour {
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
		bold:     of(base.Bold(true)),
		faint:    of(base.Faint(true)),
		key:      of(cyan),
		text:     of(green),
		number:   of(magenta),
		match:    of(yellow.Reverse(true)),
		bad:      of(red.Bold(true)),
		warn:     of(yellow.Bold(true)),
		note:     of(cyan.Bold(true)),
		good:     of(green),
		culprit:  of(red.Reverse(true)),
		gone:     of(red),
		added:    of(green.Reverse(true)),
		selected: of(base.Reverse(true)),
		ascii:    ascii,
		glyphs:   unicodeGlyphs,
	}
	if ascii {
		s.glyphs = asciiGlyphs
	}
	return s
}

// signOf returns the sign of a status, after a space.
func (s *styles) signOf(status model.Status) piece {
	return piece{" " + [...]string{s.fine, "?", "N", "W", "E"}[status], s.ofStatus(status)}
}

func (s *styles) ofStatus(status model.Status) paint {
	return [...]paint{s.good, s.faint, s.note, s.warn, s.bad}[status]
}

func (s *styles) markOf(severity model.Severity) paint {
	return [...]paint{model.Note: s.selected, model.Warning: s.match, model.Error: s.culprit}[severity]
}

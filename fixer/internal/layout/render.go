package layout

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model/outline"
)

// render makes the moves of a path, and names its faults. A path is not plausible
// where it edits a token, or moves data that parses, only to leave a line that
// the schema has no place for.
func (s *search) render(p path) (lines []string, faults []Fault, plausible bool) {
	lines, plausible = slices.Clone(s.lines), true
	placed := make(map[int]*move, len(p.moves))
	indents := 0
	for _, m := range p.moves {
		placed[m.index] = m
		s.write(lines, m)
		if v := m.variant; v != nil {
			for _, edit := range v.slips {
				faults = append(faults, s.tokenFault(m, edit))
				plausible = plausible && (!m.misfit || edit.cause == UnclosedQuote || edit.cause == UnclosedBracket || edit.cause == BadEscape)
			}
		}
		if !s.shifted(m) {
			continue
		}
		last := m.index
		if m.variant != nil {
			last += len(m.variant.rest)
		}
		if open := s.extends(faults, m); open != nil {
			open.last, open.guess = last, open.guess || m.misfit && m.mode == flattened
			continue
		}
		plausible = plausible && !(s.parses && m.misfit && m.mode == asIs)
		plausible = plausible && (m.variant != nil || !m.untyped || m.mode != asIs) // stray text is not more of a short value
		fault := s.indentFault(m)
		fault.last = last
		faults = append(faults, fault)
		indents++
	}
	faults = append(faults, s.alignComments(lines, placed, faults)...)
	for i := range faults {
		// So many separate slips suggest text that was never YAML of this shape.
		faults[i].guess = faults[i].guess || faults[i].Cause == Indentation && indents > 3+len(lines)/8
	}
	return lines, faults, plausible
}

// shifted reports whether a line's indentation is itself at fault.
func (s *search) shifted(m *move) bool {
	written := s.rows[m.index].indent
	if m.variant != nil {
		written += m.variant.offset
	}
	return m.column != written || s.rows[m.index].tabs > 0
}

// extends returns the fault that a move is more of, or nil.
func (s *search) extends(faults []Fault, m *move) *Fault {
	for i := len(faults) - 1; i >= max(0, len(faults)-4); i-- {
		open := &faults[i]
		if open.Cause == Tab && s.rows[m.index].tabs > 0 && s.nextContent(open.last) >= m.index || open.Cause == Indentation && m.follows {
			return open
		}
	}
	return nil
}

func indented(column int, line string) string {
	return strings.Repeat(" ", max(column, 0)) + strings.TrimLeft(line, " \t")
}

func (s *search) write(lines []string, m *move) {
	if m.variant == nil {
		lines[m.index] = indented(m.column, lines[m.index])
		return
	}
	v := m.variant
	lines[m.index] = indented(m.column, v.Text)
	for i, text := range v.rest {
		index := m.index + 1 + i
		row := &s.rows[index]
		switch lines[index] = text; {
		case row.role == outline.Blank || !s.shifted(m):
		case m.mode == staircase && row.stair >= 0:
			lines[index] = indented(max(row.stair, m.column), text)
		case m.mode == flattened:
			lines[index] = indented(m.column+s.habits.step, text)
		case row.tabs > 0:
			lines[index] = indented(max(row.indent, m.column), text)
		case s.rows[m.index].tabs == 0:
			lines[index] = indented(max(row.indent+m.column-s.rows[m.index].indent, m.column+min(1, row.indent-s.rows[m.index].indent)), text)
		}
	}
}

// alignComments moves comments with the lines that they describe, and takes the tabs out of
// comment lines and blank lines, where a parser refuses them too.
func (s *search) alignComments(lines []string, placed map[int]*move, known []Fault) []Fault {
	var faults []Fault
	var scanner outline.Scanner
	var above *move
	next := -1
	for i := range lines {
		row := &s.rows[i]
		if next <= i {
			next = s.nextContent(i)
		}
		_, margin, inBlock := scanner.Block()
		isText := placed[i] != nil || row.role == outline.Content || scanner.InQuotes() ||
			inBlock && margin > 0 && strings.HasPrefix(lines[i], strings.Repeat(" ", margin)) && (above == nil || above.variant != nil || above.mode == asIs && above.column >= s.rows[above.index].indent)
		switch {
		case isText:
			if row.role == outline.Content || placed[i] != nil {
				above = placed[i]
			}
		case row.role == outline.Blank && (row.tabs > 0 || inBlock && above != nil):
			lines[i] = ""
		case row.role == outline.Comment:
			lines[i] = indented(s.commentColumn(i, next, above, placed[next]), lines[i])
		}
		if row.tabs > 0 && placed[i] == nil && lines[i] != s.lines[i] && len(faults) < 100 &&
			!slices.ContainsFunc(known[:min(len(known), 100)], func(f Fault) bool { return f.Cause == Tab && f.first <= next && f.last >= i-1 }) {
			faults = append(faults, Fault{Cause: Tab, first: i, last: i, Message: "a tab stands on a line with no data, where YAML refuses it too", Remedy: "indent with spaces"})
		}
		scanner.Next(lines[i])
	}
	return faults
}

func (s *search) commentColumn(index, next int, above, below *move) int {
	row := &s.rows[index]
	shiftOf := func(m *move) int { return m.column - s.rows[m.index].indent }
	switch {
	case row.stair >= 0 && (above != nil && above.mode == staircase || below != nil && below.mode == staircase):
		return row.stair
	case below != nil && s.shifted(below) && s.rows[next].indent == row.indent && (row.indent > 0 || below.mode == flattened || below.follows):
		return below.column
	case row.tabs > 0 && next < len(s.rows) && !s.habits.allTabs && below == nil:
		return s.rows[next].indent
	case above != nil && above.follows && above.mode == asIs && row.tabs == 0 && row.indent >= s.rows[above.index].indent && row.indent > 0:
		return row.indent + shiftOf(above)
	}
	return row.indent
}

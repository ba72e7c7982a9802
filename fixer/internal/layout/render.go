package layout

import (
	"strings"

	"github.com/yamend/yamend/model/outline"
)

// render makes some moves, and names their faults.
func (s *search) render(moves []*move) (draft, []Fault) {
	text := newDraft(s.lines)
	var faults []Fault
	byLine := make(map[int]*move, len(moves))
	for _, m := range moves {
		s.write(text, m)
		if m.variant == nil || !m.variant.inserted {
			byLine[m.index] = m
		}
		faults = s.addFaults(faults, m)
	}
	s.doubtRegroupings(faults)
	indents := 0
	for _, fault := range faults {
		if fault.Cause == Indentation {
			indents++
		}
	}
	// So many separate slips suggest text that was never YAML of this shape.
	const slipsAllowed, linesPerSlip = 3, 8
	tooMany := indents > slipsAllowed+len(s.lines)/linesPerSlip
	for i := range faults {
		fault := &faults[i]
		if tooMany && fault.Cause == Indentation {
			fault.evident = false
		} else if fault.moves != nil {
			fault.evident = s.movesAreEvident(fault.moves)
		}
	}
	return text, append(faults, s.alignComments(text.lines, byLine, faults)...)
}

// doubtRegroupings marks two different regroupings side by side as unlikely, where no schema speaks for them
// or the text parses without them. Such a pair can bend almost any lines into shape.
func (s *search) doubtRegroupings(faults []Fault) {
	for i := 1; i < len(faults); i++ {
		above, fault := &faults[i-1], &faults[i]
		sideBySide := above.first != fault.first && s.nextContent(above.last) >= fault.first
		unfounded := s.parses || fault.moves != nil && fault.moves[0].fit == untyped && above.Cause == MissingDash
		if sideBySide && unfounded && above.regroups && fault.regroups && above.Cause != fault.Cause {
			fault.unlikely = true
			above.unlikely = s.parses
		}
	}
}

// addFaults adds the faults of one move. One is unlikely where it edits a token, or moves
// data that parses, only to leave a line that the schema has no place for.
func (s *search) addFaults(faults []Fault, m *move) []Fault {
	if m.fate >= joined {
		fault := s.asideFault(m)
		last := len(faults) - 1
		if last >= 0 && faults[last].Cause == fault.Cause && faults[last].last == m.index-1 {
			faults[last].last = m.index
			return faults
		}
		return append(faults, fault)
	}
	v := m.variant
	if v != nil {
		for _, edit := range v.slips {
			fault := s.tokenFault(m, edit)
			fault.evident = s.editIsEvident(m, edit)
			if edit.cause == MissingParent {
				fault.first, fault.last = s.parentLine(m), s.parentLine(m)
			}
			fault.unlikely = m.fit == misfitting && !mendsValueAlone(edit.cause) && edit.cause != UnclosedQuote
			faults = append(faults, fault)
		}
	}
	if !s.shifted(m) {
		return faults
	}
	open := s.extends(faults, m)
	if open != nil {
		open.last = m.lastLine()
		open.moves = append(open.moves, m)
		return faults
	}
	fault := s.indentFault(m)
	fault.last, fault.moves = m.lastLine(), []*move{m}
	// Stray text is not more of a short value.
	fault.unlikely = m.mode == asIs && (s.parses && m.fit == misfitting || m.variant == nil && m.fit == doubtful)
	return append(faults, fault)
}

// shifted reports whether a line's indentation is itself at fault.
func (s *search) shifted(m *move) bool {
	if m.fate >= joined || m.variant != nil && m.variant.inserted {
		return false
	}
	written := s.rows[m.index].indent
	if m.variant != nil {
		written += m.variant.offset
	}
	return m.column != written || s.rows[m.index].tabs > 0
}

// extends returns the fault that a move is more of, or nil.
func (s *search) extends(faults []Fault, m *move) *Fault {
	const lookBack = 4
	for i := len(faults) - 1; i >= max(0, len(faults)-lookBack); i-- {
		open := &faults[i]
		moreTabs := open.Cause == Tab && s.rows[m.index].tabs > 0 && s.nextContent(open.last) >= m.index
		if open.moves != nil && (moreTabs || open.Cause == Indentation && m.follows) {
			return open
		}
	}
	return nil
}

func indented(column int, line string) string {
	return strings.Repeat(" ", max(column, 0)) + strings.TrimLeft(line, " \t")
}

// write makes one move in a draft.
func (s *search) write(text draft, m *move) {
	line, v := &text.lines[m.index], m.variant
	switch {
	case m.fate == joined:
		text.joined[m.index] = true
	case m.fate >= commented:
		*line = asComment(*line)
	case m.fate == placedWithTabs:
		*line = strings.Repeat(" ", m.column) + *line
	case v == nil:
		*line = indented(m.column, *line)
	case v.inserted && v.next != nil:
		line = &text.lines[s.parentLine(m)]
		*line = indented(m.column, v.Text) + "\n" + *line
	case v.inserted:
		*line += "\n" + indented(m.column, v.Text)
	default:
		*line = indented(m.column, v.Text)
	}
	if v != nil {
		s.writeRest(text.lines, m)
	}
}

// parentLine returns the line that a lost key goes above: its first child, or the comments on that.
func (s *search) parentLine(m *move) int {
	index := m.index
	for index > 0 && s.rows[index-1].role == outline.Comment && s.rows[index-1].indent > m.column {
		index--
	}
	return index
}

// writeRest moves the further lines of a quoted scalar or a flow collection along with the first.
func (s *search) writeRest(lines []string, m *move) {
	for i, text := range m.variant.rest {
		index := m.index + 1 + i
		row := &s.rows[index]
		lines[index] = text
		switch {
		case row.role == outline.Blank || !s.shifted(m):
		case m.mode == staircase && row.stair >= 0:
			lines[index] = indented(max(row.stair, m.column), text)
		case m.mode == flattened:
			lines[index] = indented(m.column+s.habits.step, text)
		case row.tabs > 0:
			lines[index] = indented(max(row.indent, m.column), text)
		case s.rows[m.index].tabs == 0:
			deeper := row.indent - s.rows[m.index].indent
			lines[index] = indented(m.column+deeper, text)
		}
	}
}

package layout

import (
	"slices"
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
	for i := range faults {
		if faults[i].moves != nil {
			faults[i].evident = s.movesAreEvident(faults[i].moves)
		}
		if faults[i].Cause == Indentation {
			indents++
		}
	}
	// So many separate slips suggest text that was never YAML of this shape.
	tooMany := indents > 3+len(s.lines)/8
	for i := range faults {
		faults[i].evident = faults[i].evident && !(tooMany && faults[i].Cause == Indentation)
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
		if last := len(faults) - 1; last >= 0 && faults[last].Cause == fault.Cause && faults[last].last == m.index-1 {
			faults[last].last = m.index
			return faults
		}
		return append(faults, fault)
	}
	if v := m.variant; v != nil {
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
	if open := s.extends(faults, m); open != nil {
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
	for i := len(faults) - 1; i >= max(0, len(faults)-4); i-- {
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
		case row.role == outline.Comment && !strings.Contains(lines[i], "\n"):
			lines[i] = indented(s.commentColumn(i, next, above, placed[next]), lines[i])
		}
		if row.tabs > 0 && placed[i] == nil && lines[i] != s.lines[i] && len(faults) < 100 &&
			!slices.ContainsFunc(known[:min(len(known), 100)], func(f Fault) bool { return f.Cause == Tab && f.first <= next && f.last >= i-1 }) {
			faults = append(faults, Fault{Cause: Tab, first: i, last: i, Message: "a tab stands on a line with no data, where YAML refuses it too", Remedy: "indent with spaces", evident: true})
		}
		for line := range strings.SplitSeq(lines[i], "\n") {
			scanner.Next(line)
		}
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

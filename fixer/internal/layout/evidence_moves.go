package layout

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model/outline"
)

// This file has the evidence for moving lines. See evidence.go for why a repair needs any.

// fewestStairs is how many lines make a staircase that nothing else would.
const fewestStairs = 4

// movesAreEvident reports whether evidence shows the column of each of some lines that move together.
func (s *search) movesAreEvident(moves []*move) bool {
	head := moves[0]
	switch {
	case head.mode == flattened, s.areCollapsed(moves):
		return false
	case head.mode == staircase && len(moves) >= fewestStairs:
		return !slices.ContainsFunc(moves, func(m *move) bool { return m.fit == misfitting })
	case head.variant == nil:
		return s.isArmoured(moves) || s.habits.allTabs && s.rows[head.index].tabs > 0 && head.fate == placed
	}
	last := moves[len(moves)-1]
	if last != head && last.fit != vouched && s.stopsShort(head, last) {
		return false
	}
	if s.tearsSoundBlock(moves) {
		return false
	}
	leftmost := head.column
	for _, m := range moves {
		// The lines under one that moves keep their place under it, and need no evidence of their own.
		rides := m != head && (m.follows || s.rows[m.index].tabs > 0) && m.column > leftmost
		switch {
		case m.variant == nil && !m.follows && !s.habits.allTabs:
			return false
		case m.variant == nil || rides && (m.follows || s.hasUsualTabs(m)):
		case !s.columnIsEvident(m, len(moves)):
			return false
		}
		leftmost = min(leftmost, m.column)
	}
	return true
}

// stopsShort reports whether a move leaves behind a line that stood level with its first or its last line.
func (s *search) stopsShort(head, last *move) bool {
	next := s.nextContent(last.lastLine())
	if next == len(s.rows) || s.rows[last.index].tabs > 0 {
		return false
	}
	indent := s.rows[next].indent
	becomesChild := indent == s.rows[head.index].indent && indent > head.column
	return becomesChild || indent == s.rows[last.index].indent
}

// areCollapsed reports whether several lines all stand at one space, with no schema to place each. A web page
// collapses any indentation to that, so it says nothing of where they stood.
func (s *search) areCollapsed(moves []*move) bool {
	standsElsewhere := func(m *move) bool { return s.rows[m.index].indent != 1 || s.rows[m.index].tabs > 0 }
	isUnplaced := func(m *move) bool { return m.fit != vouched }
	return len(moves) > 1 && !slices.ContainsFunc(moves, standsElsewhere) && slices.ContainsFunc(moves, isUnplaced)
}

// fewestInSoundBlock is how many lines in good order among themselves are more likely right than all slipped alike.
const fewestInSoundBlock = 8

// tearsSoundBlock reports whether a long move ends within the block of its first line, before a line that
// stood level with one of those that move. That line would get another parent, though it has not slipped.
func (s *search) tearsSoundBlock(moves []*move) bool {
	next := s.nextContent(moves[len(moves)-1].lastLine())
	if len(moves) < fewestInSoundBlock || next == len(s.rows) {
		return false
	}
	head, indent := moves[0], s.rows[next].indent
	isWithinHead := indent > s.rows[head.index].indent && indent > head.column
	stoodLevel := func(m *move) bool { return s.rows[m.index].tabs == 0 && s.rows[m.index].indent == indent }
	return isWithinHead && slices.ContainsFunc(moves[1:], stoodLevel)
}

// widestDash is how far from the start of a dash people put its item. Further off, the dash is that of a diff.
const widestDash = 4

// columnIsEvident judges the new column of one line, which moves with so many lines in all.
func (s *search) columnIsEvident(m *move, company int) bool {
	v := m.variant
	switch {
	case m.fit < untyped, !v.HasKey && v.Dashes == 0, v.Dashes == 1 && v.Start-v.Indent > widestDash:
		return false
	case !v.HasKey && v.Bare() == "...":
		return false // an example has left something out here
	case s.rows[m.index].tabs > 0:
		return m.fit == vouched || m.fit == tolerated && m.sibling != "" || s.hasUsualTabs(m)
	case s.mayBeUncommented(m) && company == 1:
		return false
	case m.fit == vouched:
		return true
	case s.isOffGrid([]*move{m}):
		// No line could stand there. But one column is also what a letter in place of a space gives.
		above := s.lineAt(m.index - 1)
		brokenInIndent := above.Role == outline.Blank && above.Text != ""
		onGrid := m.column%2 == 0 || s.habits.step%2 == 1
		return onGrid && !brokenInIndent && (v.Dashes > 0 || company > 1 || s.keyIsEvident(m))
	}
	// A whole level is also what a lost or a misplaced line gives. Only a habit of the document tells them apart.
	if v.Dashes > 0 && !v.HasKey {
		joinsItems := m.fit == tolerated && m.sibling == "-" && m.column > s.rows[m.index].indent
		// A list of strings takes any text, so also an outer item whose key has lost its colon. No key starts as a flag.
		isFlag := strings.HasPrefix(outline.Unquote(v.Bare()), "-")
		return joinsItems && (isFlag || !s.standsAmongItems(m.index))
	}
	return v.Dashes == 0 && s.standsElsewhereUnder(m.owner, v.name, m.index)
}

// standsAmongItems reports whether a line, as it is written, is level with an earlier item of an open list.
// It looks back a bounded way, and past that takes the answer for yes.
func (s *search) standsAmongItems(index int) bool {
	const lookBack = 500
	indent := s.rows[index].indent
	for above := index - 1; above >= max(0, index-lookBack); above-- {
		row := &s.rows[above]
		if row.role == outline.Content && !row.body && row.indent <= indent {
			return row.indent == indent && s.lineAt(above).Dashes > 0
		}
	}
	return index > lookBack
}

// isOffGrid reports whether some lines move by one column, so that they stood at no level and next to the right one.
func (s *search) isOffGrid(moves []*move) bool {
	if len(moves) == 0 || s.habits.step == 1 {
		return false
	}
	by := moves[0].column - s.rows[moves[0].index].indent
	return by == 1 || by == -1
}

// hasUsualTabs reports whether a line's new column is what its tabs give at one of the usual widths.
func (s *search) hasUsualTabs(m *move) bool {
	return s.habits.allTabs || priceTabs(&s.rows[m.index], m.column) == 0
}

// mayBeUncommented reports whether a line stands as it would if it were one of the commented-out lines next to it.
func (s *search) mayBeUncommented(m *move) bool {
	indent := s.rows[m.index].indent
	// A map cannot do without a field that is demanded, but a list can do without an item.
	isNeeded := m.variant.Dashes == 0 && m.field != nil && m.field.Need == schema.Demanded
	if indent != m.column+1 || isNeeded {
		return false
	}
	return slices.ContainsFunc([]int{m.index - 1, m.index + 1}, func(neighbour int) bool {
		line := s.lineAt(neighbour)
		return line.Role == outline.Comment && line.Indent <= m.column && !s.hasChildren(m.index, m.variant.Line)
	})
}

// standsElsewhereUnder reports whether the document has a key under a parent, on some other line than one.
func (s *search) standsElsewhereUnder(parent, key string, index int) bool {
	count := s.keyCounts().under[[2]string{parent, key}]
	if s.rows[index].parent == parent {
		count--
	}
	return count > 0
}

// isArmoured reports whether some lines are all of a certificate or a key, between its first and its last line.
func (s *search) isArmoured(moves []*move) bool {
	first, last := moves[0].index, moves[len(moves)-1].index
	text := func(index int) string { return strings.TrimSpace(s.lineAt(index).Text) }
	if !strings.HasPrefix(text(first), "-----BEGIN") {
		first--
	}
	if !strings.HasPrefix(text(last), "-----END") {
		last++
	}
	isEnclosed := strings.HasPrefix(text(first), "-----BEGIN") && strings.HasPrefix(text(last), "-----END")
	isYAML := func(m *move) bool { return m.variant != nil || strings.Contains(text(m.index), ":") }
	return isEnclosed && !slices.ContainsFunc(moves, isYAML)
}

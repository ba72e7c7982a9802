package layout

import (
	"strings"

	"github.com/yamend/yamend/model/outline"
)

// placeComment lets a comment line pass, unless it is text within a block scalar.
func (s *search) placeComment(st state, index int) {
	row := &s.rows[index]
	if st.tail.kind == inBlock {
		if s.placeBody(st, index) || s.within(&st, index) {
			return
		}
		st.cost += s.priceEnding(&st.tail) + s.priceCuttingText(&st, index, nil)
	}
	if st.tail.kind != awaitsValue {
		st.tail = tail{}
	}
	if !s.strict || row.tabs == 0 {
		s.keep(st, index)
	}
}

// placeText tries a line as more of the open scalar, and reports whether it can be nothing else.
func (s *search) placeText(st state, index int) bool {
	switch st.tail.kind {
	case inBlock:
		return s.placeBody(st, index)
	case inPlain:
		s.placeContinuation(st, index)
		s.placeWrapped(st, index)
	}
	return false
}

// within reports whether a line stands inside the open block scalar, once moved as the line above was.
func (s *search) within(st *state, index int) bool {
	column := s.rows[index].indent
	if st.mode == staircase && s.rows[index].stair >= 0 {
		column = s.rows[index].stair
	}
	return column+st.shift >= max(st.tail.margin, st.tail.column+1)
}

func (s *search) placeBody(st state, index int) (certain bool) {
	row, t := &s.rows[index], st.tail
	spaces := len(s.lines[index]) - len(strings.TrimLeft(s.lines[index], " "))
	if t.margin > 0 && spaces >= t.margin && st.shift == 0 && st.mode == asIs && (row.stair < 0 || s.strict) {
		// It is text as it stands, tabs after the margin included.
		st.tail.prose = !row.keyLike
		st.structure = mix(st.structure, spaces-t.margin)
		s.keep(st, index)
		return s.strict || !row.keyLike || spaces > t.margin+2
	}
	var buffer [8]int
	columns := buffer[:0]
	alone := t.margin > 0 && row.indent == 0 && st.shift == 0 && s.slidAlone(index, t.column)
	switch {
	case t.margin == 0:
		columns = s.columns(&st, index, nil, t.column+1, max(t.column, 0)+s.habits.step, columns)
	case alone:
		columns = append(columns, max(t.margin, s.likelyColumn(index)))
	default:
		columns = s.bodyColumns(&st, index, columns)
	}
	record := move{owner: st.top.name(), fit: untyped}
	if row.tabs > 0 && s.ownsTabs(&st, index) {
		s.placeWithTabs(st, index, record)
		return false
	}
	for _, column := range columns {
		var options [3]shifting
		for _, how := range s.shiftings(&st, index, column, nil, textDepth, options[:0]) {
			next := st
			if t.margin == 0 {
				next.tail.margin = column
				if column != t.column+s.habits.step {
					next.cost += costHabit
				}
			} else {
				next.cost += s.priceUneven(&st, index, column, how)
			}
			if alone && how.mode == asIs {
				how.shift = 0 // no other line follows it
			}
			if how.shiftDepth == textDepth {
				how.shiftDepth-- // the rest of the text follows for nothing
			}
			if row.indent <= t.column || row.indent < t.margin && how.shift != 0 && how.mode == asIs {
				next.cost += s.priceDisplaced(&st, index, how)
			}
			next.tail.prose = !row.keyLike
			next.structure = mix(st.structure, column-next.tail.margin)
			record.column = column
			s.commit(next, index, how, record)
		}
	}
	return false
}

// priceUneven prices what a line of text does after the lines above it were moved.
// One line slides alone, but several in a row were pasted or shifted as a whole.
func (s *search) priceUneven(st *state, index, column int, how shifting) int {
	if st.shift == 0 || how.mode != asIs {
		return 0
	}
	asWhole := st.riders > 0 || st.movesWithKey()
	switch {
	case how.shift == 0 && asWhole && column > st.tail.margin:
		return costTextTorn
	case how.follows && how.shift < 0 && !st.movesWithKey() && st.riders < mostRiders:
		return costTextDragged // a whole text that stands too far right is no fault
	case how.follows && !asWhole && s.rows[index].indent >= st.tail.margin:
		return costTextDragged
	}
	return 0
}

// ownsTabs reports whether the tabs that start a line are part of its text, as in a Makefile.
func (s *search) ownsTabs(st *state, index int) bool {
	if s.habits.allTabs && !st.slidAsText() || s.lines[index][0] != '\t' {
		return false
	}
	name := strings.ToLower(st.top.name())
	if strings.Contains(name, "makefile") || strings.HasSuffix(name, ".mk") || st.slidAsText() {
		return true
	}
	for _, neighbour := range []int{index - 1, index + 1} {
		if neighbour < len(s.rows) && s.rows[neighbour].body && strings.Contains(s.lines[neighbour], " \t") {
			return true
		}
	}
	return false
}

// slidAsText reports whether the last line was text that had lost all of its margin.
func (st *state) slidAsText() bool {
	return st.shift > 0 && st.shift == st.tail.margin && !st.movesWithKey()
}

// placeWithTabs puts the margin of a block scalar before the tabs of a line.
func (s *search) placeWithTabs(st state, index int, record move) {
	if st.tail.margin == 0 {
		st.tail.margin = max(st.tail.column, 0) + s.habits.step
	}
	how := shifting{shift: st.shift, shiftDepth: st.shiftDepth, follows: st.shift != 0}
	record.column, record.fate = st.tail.margin, placedWithTabs
	st.tail.prose = true
	st.structure = mix(st.structure, '\t')
	s.commit(st, index, how, record)
}

func (s *search) bodyColumns(st *state, index int, into []int) []int {
	row, margin := &s.rows[index], st.tail.margin
	candidates := []int{margin, row.indent, row.indent + st.shift}
	if row.stair >= 0 {
		candidates = append(candidates, row.stair+st.shift)
	}
	if row.tabs > 0 && !s.habits.allTabs {
		candidates = append(candidates, row.indent+2*row.tabs, s.rows[index-1].indent)
	}
	for _, column := range candidates {
		if column >= margin && (len(into) == 0 || column != margin && column != into[len(into)-1]) {
			into = append(into, column)
		}
	}
	return into
}

// slidAlone reports whether the line after one at the margin is still within the block scalar of a key.
func (s *search) slidAlone(index, owner int) bool {
	next := s.nextFilled(index)
	return next < len(s.rows) && s.rows[next].indent > owner
}

// likelyColumn guesses the indent of a line of text that lost all of it, from the lines around it.
func (s *search) likelyColumn(index int) int {
	above := index - 1
	for s.rows[above].role == outline.Blank {
		above--
	}
	before, after := s.rows[above].indent, s.rows[s.nextFilled(index)].indent
	dashed := s.lineAt(above)
	if dashed.Dashes > 0 && dashed.HasKey && s.lineAt(index).Dashes == 0 {
		before = dashed.Start
	}
	text := strings.TrimSpace(s.lines[index])
	closesBracket := strings.IndexAny(text, "}])") == 0
	switch {
	case opensBlockOfText(s.lines[above]) && !opensBlockOfText(text) && after > before:
		return after
	case opensBlockOfText(s.lines[above]):
		return before + s.habits.step
	case opensBlockOfText(text):
		return after - s.habits.step
	case closesBracket:
		return before - s.habits.step
	}
	return before
}

// opensBlockOfText reports whether a line of a script or an embedded file is one that deeper lines follow.
func opensBlockOfText(line string) bool {
	line = strings.TrimSpace(line)
	if line == "" || strings.HasPrefix(line, "#") {
		return false
	}
	endsInSign := strings.ContainsAny(line[len(line)-1:], ":{[(")
	return endsInSign || strings.HasSuffix(line, " do") || strings.HasSuffix(line, " then")
}

// priceDisplaced prices taking a line for text of a block scalar although it stands outside.
func (s *search) priceDisplaced(st *state, index int, how shifting) int {
	row := &s.rows[index]
	switch {
	case how.follows && st.movesWithKey():
		afterGap := st.tail.prose && s.rows[index-1].role == outline.Blank
		if afterGap && (row.keyLike || row.role == outline.Comment) && row.indent+how.shift == st.tail.margin {
			return costTextOverrun
		}
		return 0
	case row.role == outline.Comment && st.tail.margin == 0 && s.describesNextKey(index, st.tail.column):
		return costEmptyBlock
	case row.role == outline.Comment && st.tail.margin > 0 && s.rows[index-1].role != outline.Comment:
		return costCommentAsText
	case !row.keyLike:
		return 0
	case strings.HasSuffix(s.lines[index], "|") || strings.HasSuffix(s.lines[index], "|-"):
		return costHeaderAsText
	case st.tail.prose:
		return costKeyAfterProse
	case how.follows && row.indent > st.tail.column:
		return 0
	case how.follows:
		return costFurtherKeyAsText
	}
	return costKeyAsText
}

// movesWithKey reports whether the lines above were moved from a key or an item on, and not from within its text.
func (st *state) movesWithKey() bool { return st.shiftDepth >= 0 && st.shiftDepth < textDepth-1 }

// describesNextKey reports whether a comment stands above a key or an item at its own column, outside a block scalar.
func (s *search) describesNextKey(index, owner int) bool {
	next := s.nextContent(index)
	indent := s.rows[index].indent
	return next < len(s.rows) && s.rows[next].keyLike && s.rows[next].indent == indent && indent <= owner
}

// priceCuttingText prices ending a block scalar at a line that opens nothing, although more of its text follows.
func (s *search) priceCuttingText(st *state, index int, v *variant) int {
	if st.tail.kind != inBlock || st.tail.margin == 0 || st.shift != 0 || st.mode != asIs {
		return 0
	}
	if v != nil && (v.value == noValue || v.value == blockHeader || v.Dashes > 0 || len(v.rest) > 0) {
		return 0
	}
	next := s.nextFilled(index)
	isInnerComment := func(r *row) bool { return r.role == outline.Comment && r.indent >= st.tail.margin }
	for v != nil && next < len(s.rows) && isInnerComment(&s.rows[next]) {
		next = s.nextFilled(next)
	}
	if next == len(s.rows) || s.rows[next].indent < st.tail.margin {
		return 0
	}
	if v != nil && s.rows[next].indent == s.rows[index].indent {
		return 0
	}
	return costTextCutShort
}

package layout

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model/outline"
)

// placeComment lets a comment line pass, unless it is text within a block scalar.
func (s *search) placeComment(st state, index int) {
	row := &s.rows[index]
	if st.tail.kind == inBlock {
		if s.placeBody(st, index) || s.within(&st, index) {
			return
		}
		st.cost += s.priceEnding(&st.tail)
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
	if t.margin == 0 {
		columns = s.columns(&st, index, nil, t.column+1, max(t.column, 0)+s.habits.step, columns)
	} else {
		columns = s.bodyColumns(&st, index, columns)
	}
	depth := 1 << 20
	for _, column := range columns {
		var options [3]shifting
		for _, how := range s.shiftings(&st, index, column, 0, depth, options[:0]) {
			next := st
			if t.margin == 0 {
				if next.tail.margin = column; column != t.column+s.habits.step {
					next.cost += costHabit
				}
			} else if how.shift != st.shift && how.shift == 0 && how.mode == asIs && column > t.margin {
				next.cost += 40 // the lines above were moved and this one is not, which changes the text
			}
			if how.shiftDepth == depth {
				how.shiftDepth = depth - 1 // the rest of the text follows for nothing
			}
			if row.indent <= t.column || row.indent < t.margin && how.shift != 0 && how.mode == asIs {
				next.cost += s.priceDisplaced(&st, index, how)
			}
			next.tail.prose = !row.keyLike
			next.structure = mix(st.structure, column-next.tail.margin)
			s.commit(next, index, how, move{column: column, owner: st.top.name()})
		}
	}
	return false
}

func (f *frame) name() string {
	switch {
	case f == nil:
		return ""
	case f.list:
		return f.owner
	}
	return f.key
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

// priceDisplaced prices taking a line for text of a block scalar although it stands outside.
func (s *search) priceDisplaced(st *state, index int, how shifting) int {
	row := &s.rows[index]
	switch {
	case how.follows && st.shiftDepth >= 0 && st.shiftDepth < 1<<19:
		if st.tail.prose && s.rows[index-1].role == outline.Blank && (row.keyLike || row.role == outline.Comment) && row.indent+how.shift == st.tail.margin {
			return 25 // YAML again after text and a gap: the block may have ended
		}
		return 0 // it moves with its key
	case row.role == outline.Comment && st.tail.margin > 0:
		return 30
	case !row.keyLike:
		return 0
	case strings.HasSuffix(s.lines[index], "|") || strings.HasSuffix(s.lines[index], "|-"):
		return 70
	case st.tail.prose:
		return 50
	case how.follows && row.indent > st.tail.column:
		return 0
	case how.follows:
		return 6
	}
	return 12
}

// placeContinuation tries a line as the next line of a plain scalar.
func (s *search) placeContinuation(st state, index int) {
	row, t := &s.rows[index], st.tail
	text := strings.TrimSpace(s.lines[index])
	text, _, commented := strings.Cut(text, " #")
	if strings.Contains(text, ": ") || strings.HasSuffix(text, ":") {
		return
	}
	switch {
	case t.typ.Known() && t.typ.Shape != schema.String:
		st.cost += costMisfit
	case row.keyLike && t.item:
		st.cost += costSlip + 40
	case t.word && !t.item && !strings.Contains(text, " ") && strings.Contains(text, ":") && !strings.Contains(text, "://"):
		st.cost += costSlip + 20 // more like a key that lost its space
	case t.item && t.word && !strings.Contains(text, " ") && row.indent == t.column+2:
		st.cost += costSlip + 60
	case !t.prose && (row.indent <= t.column || !strings.Contains(text, " ")):
		st.cost += 45
	}
	if st.tail.prose, st.tail.word = true, false; commented {
		st.tail = tail{}
	}
	st.structure = mix(st.structure, -1)
	var buffer [8]int
	for _, column := range s.columns(&st, index, nil, t.column+1, max(t.column, 0)+s.habits.step, buffer[:0]) {
		var options [3]shifting
		for _, how := range s.shiftings(&st, index, column, 0, 1<<20, options[:0]) {
			if how.cost >= costSlip && !t.prose {
				how.cost += 50
			}
			s.commit(st, index, how, move{column: column, owner: st.top.name(), untyped: !t.prose})
		}
	}
}

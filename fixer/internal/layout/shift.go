package layout

import (
	"math"
	"slices"
)

// shifting is one explanation of why a line stands where it does, rather than at a column.
type shifting struct {
	cost, shift, shiftDepth int
	mode                    mode
	follows                 bool
}

// textDepth is the depth of a line within a scalar, which lies below every map and list.
const textDepth = 1 << 20

// shiftings lists the explanations for a line whose first token goes to a column, at a depth in the tree.
// The variant is nil for a line of text.
func (s *search) shiftings(st *state, index, column int, v *variant, depth int, into []shifting) []shifting {
	row, offset := &s.rows[index], 0
	if v != nil && v.inserted {
		stays := shifting{cost: priceGap(v, column), shift: st.shift, shiftDepth: st.shiftDepth, mode: st.mode}
		return append(into, stays)
	}
	if v != nil {
		offset = v.offset
	}
	written := row.indent + offset
	if s.strict || v != nil && v.pinned {
		if column == written && row.tabs == 0 {
			into = append(into, shifting{})
		}
		return into
	}
	if row.flat && (st.mode == flattened || column != written) {
		entering := 0
		if st.mode != flattened {
			entering = costFlatPaste
		}
		into = append(into, shifting{cost: entering, mode: flattened, follows: entering == 0})
	}
	if s.flat {
		return into
	}
	if row.stair >= 0 && (st.mode == staircase || row.stair != row.indent) {
		option := s.shiftFrom(st, row.stair+offset, column, depth)
		option.mode, option.follows = staircase, st.mode == staircase
		if !option.follows {
			// A paste into the middle of a file starts at some indent of its own.
			option.cost = costMode + min(option.cost, costStairStart)
		}
		into = append(into, option)
	}
	option := s.shiftFrom(st, written, column, depth)
	if row.tabs > 0 && !s.habits.allTabs {
		option = shifting{cost: priceTabs(row, column-offset)}
	}
	if st.mode == staircase && row.stair >= 0 || st.mode == flattened && row.flat {
		option.cost += costSlip // an editor does not stop halfway
	}
	return append(into, option)
}

func (s *search) shiftFrom(st *state, written, column, depth int) shifting {
	shift := column - written
	switch {
	case shift == 0:
		return shifting{}
	case shift != st.shift:
		return shifting{cost: s.priceSlip(shift), shift: shift, shiftDepth: depth}
	case st.shiftDepth >= 0 && depth > st.shiftDepth:
		riding := shifting{shift: shift, shiftDepth: st.shiftDepth, follows: true}
		if st.riders < mostRiders && depth < textDepth {
			riding.cost = costPerRider
		}
		return riding
	case st.shiftDepth >= 0:
		return shifting{cost: costSpread, shift: shift, shiftDepth: -1, follows: true}
	default:
		return shifting{cost: costSoundLine, shift: shift, shiftDepth: -1, follows: true}
	}
}

// priceTabs prices a column for a line with tabs among lines with spaces. How wide the author saw a tab is unknown.
func priceTabs(row *row, column int) int {
	spaces := row.line.Indent - row.tabs
	switch column {
	case spaces + 2*row.tabs, spaces + 4*row.tabs, spaces + 8*row.tabs, 8 * row.tabs:
		return 0
	case 0:
		return costSlip
	case spaces, spaces + row.tabs:
		return costStrayTab
	}
	return costOddTab
}

// priceGap prices a column for a line that is cut off another. Where only the line end was lost,
// or became a space, the gap between the two is the second one's indent.
func priceGap(v *variant, column int) int {
	if v.gap <= 1 || column == v.gap || column == v.gap-1 {
		return 0
	}
	return costOffGap
}

// columns lists where a line that opens a level could stand, given the least column and the usual one.
func (s *search) columns(st *state, index int, v *variant, least, usual int, into []int) []int {
	row := &s.rows[index]
	offset, width := 0, 0
	if v != nil {
		offset, width = v.offset, v.Start-v.Indent
	}
	add := func(column int) {
		if column >= least && !slices.Contains(into, column) {
			into = append(into, column)
		}
	}
	if s.flat {
		return append(into, usual)
	}
	if v != nil && v.inserted {
		add(usual)
	} else {
		add(row.indent + offset)
	}
	if s.strict || v != nil && v.pinned {
		return into
	}
	add(usual)
	add(row.indent + offset + st.shift)
	if row.stair >= 0 {
		add(row.stair + offset)
		add(row.stair + offset + st.shift)
	}
	if row.tabs > 0 {
		add(row.indent + offset + 2*row.tabs)
		add(row.indent + offset + 6*row.tabs)
	}
	// The lines that follow show where this one was meant to be: as their sibling, or as their dash.
	const lookahead = 60
	next := s.nextContent(index)
	if next < len(s.rows) {
		add(s.rows[next].indent - width)
	}
	lowest := math.MaxInt
	for range lookahead {
		if next == len(s.rows) || s.rows[next].indent < least {
			break
		}
		lowest = min(lowest, s.rows[next].indent)
		next = s.nextContent(next)
	}
	if lowest < math.MaxInt {
		add(lowest)
	}
	return into
}

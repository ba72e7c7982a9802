package layout

import "github.com/yamend/yamend/fixer/internal/schema"

// This file prices the way in which a line comes into a map or list. fit.go prices its key and its value.

// arrival says how a line comes to stand in a map or list.
type arrival struct {
	// alone is true where the line neither stays at its column nor moves as the one above did.
	alone bool
	// moved is true where it is alone, and no tab or paste accounts for that.
	moved bool
	// swept is true where, in a text that parses, it is taken along by the move of a block that it is no part of.
	swept bool
	// loose is true wherever its place is not simply where it was written.
	loose bool
}

func (s *search) arrivalOf(st *state, index int, v *variant, in *frame) arrival {
	row := &s.rows[index]
	written := row.indent + v.offset
	alone := !v.inserted && in.column != written+st.shift && in.column != written
	// A line that stays may still owe its place to a move just above it.
	afterMove := st.mode == asIs && st.moves != nil && !st.moves.follows && index-st.moves.index <= 2
	return arrival{
		alone: alone,
		moved: alone && row.tabs == 0 && st.mode == asIs,
		swept: s.parses && !alone && in.column != written && in.depth <= st.shiftDepth,
		loose: alone && st.mode != staircase || row.flat || row.tabs > 0 || v.isEdited() || afterMove,
	}
}

// priceNeighbours prices what a place does to the lines around it, where no schema could object.
func (s *search) priceNeighbours(st *state, index int, v *variant, in *frame) int {
	if in.typ.Known() || !v.HasKey {
		return 0
	}
	row := &s.rows[index]
	blockMoved := st.mode == asIs && st.shift != 0 && st.shift%2 == 0 && st.riders > 0
	if blockMoved && in.column == row.indent && in.owner != row.parent {
		return costLeftBehind
	}
	if !v.has(MissingDash) {
		return 0
	}
	above := s.lineAt(s.previousContent(index))
	if in == st.top && above.Dashes > 0 && !above.HasKey {
		return costMixedList
	}
	if s.habits.leads[v.name] == 0 && !isCommonLead(v.name) {
		return costRareLead
	}
	return 0
}

// priceRareLead prices a dash that splits an item in two at a field that only some releases have.
// That makes such a field as much as a move into the item above does, so it must not come cheaper.
func (s *search) priceRareLead(v *variant, in *frame, isFirstItem bool) int {
	if isFirstItem || !v.has(MissingDash) || s.habits.leads[v.name] > 0 {
		return 0
	}
	if !isRare(in.elem().Field(v.name)) {
		return 0
	}
	return costMovingToRareField - costRareField
}

// judgeFit says what the schema makes of a line in a map or list, given what it was charged there.
func judgeFit(in *frame, v *variant, price int) fit {
	switch {
	case in.typ.Field(v.name) != nil && price <= costRareField:
		return vouched
	case !in.typ.Known() || in.typ.Is(schema.Object) && in.typ.Open && in.typ.Field(v.name) == nil:
		return untyped
	case price == 0:
		return tolerated
	}
	return doubtful
}

// priceEditInPlace prices the edits that are likely in some maps and lists, and not in others.
func priceEditInPlace(in *frame, v *variant) int {
	switch {
	case v.has(MissingBar) && (in.owner == "data" || in.owner == "stringData"):
		return 0
	case v.has(MissingBar) && (in.owner == "annotations" || v.name == "value"):
		return costRareText
	case v.has(MissingBar), v.has(NeedsQuotes) && v.swallowsKey(in.typ):
		return costMisfit
	case (v.has(MissingDash) || v.has(ExtraDash)) && !in.typ.Known():
		return costBareItem
	}
	return 0
}

package layout

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
)

// placeNode tries a variant of a line under the open key, and in each open map or list.
func (s *search) placeNode(st state, index int, v *variant) {
	if st.cost += v.cost; st.cost > s.bound {
		return
	}
	list, scalar := v.Dashes > 0, v.Dashes == 0 && !v.HasKey
	if st.tail.kind == awaitsValue {
		s.placeChild(st, index, v)
	}
	if scalar {
		return
	}
	st.cost += s.priceEnding(&st.tail)
	if t := st.tail; t.kind == awaitsValue && t.field == nil && !t.item && t.typ.Is(schema.String) && s.rows[index].indent+st.shift > t.column {
		st.cost += costMissing // moving out what stands under a key, only to leave that key as an empty label
	}
	for f := st.top; f != nil && st.cost <= s.bound; f = f.parent {
		if f.list == list {
			s.placeIn(st, index, v, f, false)
		}
		if st.cost += s.priceClosing(f); s.rows[index].flat {
			st.cost += 2 // with nothing else to go by, a line stays with the one above
		}
	}
}

func (s *search) placeChild(st state, index int, v *variant) {
	t := st.tail
	list := v.Dashes > 0
	least, usual := t.column+1, t.column+s.habits.step
	owner := ""
	switch {
	case st.top == nil:
		usual = 0
	case t.item:
		usual, owner = t.column+2, st.top.owner
	case list:
		least, usual, owner = t.column, t.column+s.habits.dashStep, st.top.key
	default:
		owner = st.top.key
	}
	var buffer [8]int
	for _, column := range s.columns(&st, index, v, least, usual, buffer[:0]) {
		child := st
		switch step := column - t.column; {
		case column == usual:
		case list && (step == 0 || step == 2):
			child.cost += costHabit / 3
		default:
			child.cost += costHabit
		}
		if list || v.HasKey {
			child.cost += priceOpening(t.typ, list)
			s.placeIn(child, index, v, open(st.top, owner, t.typ, list, column), true)
		} else {
			s.placeScalar(child, index, v, column)
		}
	}
}

// placeScalar puts a value on the line below its key.
func (s *search) placeScalar(st state, index int, v *variant, column int) {
	fit := s.priceValue(st.tail.typ, st.tail.field, v)
	depth := 0
	if st.top != nil {
		depth = st.top.depth + 1
	} else if v.value != flowMap && v.value != flowList && v.value != noValue {
		fit = 2 * costMisfit // a document is not a word
	}
	if v.value == plainValue && !st.tail.typ.Known() {
		fit += costNull
	}
	var buffer [3]shifting
	for _, how := range s.shiftings(&st, index, column, v.offset, depth, buffer[:0]) {
		next := st
		next.cost += fit
		next.tail = after(st.tail, v)
		next.structure = mix(st.structure, -index)
		s.commit(next, index, how, move{column: column, variant: v, misfit: fit >= costMisfit, untyped: !st.tail.typ.Known()})
	}
}

// placeIn puts a line's first token into a map or list, and the rest of the line under it.
func (s *search) placeIn(st state, index int, v *variant, f *frame, opens bool) {
	s.spend(1)
	var buffer [3]shifting
	options := s.shiftings(&st, index, f.column, v.offset, f.depth, buffer[:0])
	cheapest := 1 << 30
	for _, how := range options {
		cheapest = min(cheapest, how.cost)
	}
	if st.cost+cheapest > s.bound || len(options) == 0 {
		return
	}
	record := move{column: f.column, variant: v, sibling: f.key, owner: f.owner, untyped: !f.typ.Known()}
	if opens {
		record.misfit = priceOpening(st.tail.typ, f.list) > 0
	} else if f.list {
		record.sibling = "-"
	}
	row := &s.rows[index]
	moved := f.column != row.indent+v.offset+st.shift && f.column != row.indent+v.offset
	if v.has(MissingBar) && (moved || st.mode != asIs) {
		return // text takes any lines, so with a move as well it would explain everything
	}
	// A line that stays may still owe its place to a move just above it.
	loose := moved && st.mode != staircase || row.flat || row.tabs > 0 || len(v.slips) > 0 || st.mode == asIs && st.moves != nil && !st.moves.follows && index-st.moves.index <= 2
	st.structure = mix(mix(st.structure, index), f.depth)
	f, place, fit := s.descend(f, v, moved && row.tabs == 0 && st.mode == asIs, loose)
	fit += s.priceValue(place.typ, place.field, v)
	switch {
	case !v.has(MissingBar) || f.owner == "data" || f.owner == "stringData":
	case f.owner == "annotations" || v.name == "value":
		fit += 55
	default:
		fit += costMisfit
	}
	if v.has(NeedsQuotes) && v.swallowsKey(f.typ) {
		fit += costMisfit
	}
	if v.has(MissingDash) && record.untyped {
		fit += 20
	}
	st.top, st.tail, st.cost = f, after(place, v), st.cost+fit
	st.structure = mix(mix(st.structure, int(v.hash)+v.Dashes), int(v.value))
	record.misfit = record.misfit || fit >= costMisfit-50
	for _, how := range options {
		s.commit(st, index, how, record)
	}
}

// descend walks a line's further dashes and its key, and returns the innermost frame and its open value.
func (s *search) descend(f *frame, v *variant, moved, loose bool) (*frame, tail, int) {
	origin, at, cost := f.column-v.Indent, v.Indent, 0
	for dash := 1; dash < v.Dashes; dash++ {
		at += 1 + strings.IndexByte(v.Text[at+1:], '-')
		cost += priceOpening(f.elem(), true)
		f = open(f, f.owner, f.elem(), true, origin+at)
	}
	if !v.HasKey {
		return f, tail{kind: awaitsValue, item: true, column: f.column, typ: f.elem()}, cost
	}
	if f.list {
		cost += priceOpening(f.elem(), false)
		f = open(f, f.owner, f.elem(), false, origin+v.Start)
	}
	e := s.priceKey(f, v, moved, loose)
	if e.name == "items" && f.typ == schema.ListType() {
		e.typ = &schema.Type{Shape: schema.List, Elem: schema.Generic()}
	}
	return f.with(e.name, e.hash), tail{kind: awaitsValue, column: f.column, typ: e.typ, field: e.field}, cost + e.cost
}

// after returns what stays open once a line's value has filled a place.
func after(place tail, v *variant) tail {
	switch v.value {
	case noValue:
	case blockHeader:
		place.kind, place.prose = inBlock, false
		if digit := strings.IndexAny(v.Bare(), "123456789"); digit >= 0 {
			place.margin = max(place.column, 0) + int(v.Bare()[digit]-'0')
		}
	case plainValue:
		place.word = !strings.Contains(v.Bare(), " ")
		if place.kind, place.prose = inPlain, len(v.Text) > 50 && strings.Contains(v.Bare(), " "); v.Comment < len(v.Text) {
			return tail{}
		}
	default:
		return tail{}
	}
	return place
}

// commit finishes a state for one explanation of a line's indent, and records the line if it changes.
func (s *search) commit(st state, index int, how shifting, record move) {
	if st.cost += how.cost; st.cost > s.bound {
		return
	}
	st.mode, st.shift, st.shiftDepth = how.mode, how.shift, how.shiftDepth
	row, v := &s.rows[index], record.variant
	if v != nil {
		st.skip = len(v.rest)
	}
	if record.column != row.indent || row.tabs > 0 || v != nil && len(v.slips) > 0 {
		changed := record
		changed.previous, changed.index, changed.mode, changed.follows = st.moves, index, how.mode, how.follows
		st.moves = &changed
	}
	s.keep(st, index)
}

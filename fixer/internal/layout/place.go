package layout

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model/outline"
)

// placeNode tries a variant of a line under the open key, and in each open map or list.
func (s *search) placeNode(st state, index int, v *variant) {
	st.cost += v.cost
	if st.cost > s.bound {
		return
	}
	list := v.Dashes > 0
	if st.tail.kind == awaitsValue {
		s.placeChild(st, index, v)
	}
	if !list && !v.HasKey {
		return
	}
	st.cost += s.priceEnding(&st.tail) + s.priceCuttingText(&st, index, v)
	t := st.tail
	awaitsLabel := t.kind == awaitsValue && t.field == nil && !t.item && t.typ.Is(schema.String)
	if awaitsLabel && s.rows[index].indent+st.shift > t.column {
		st.cost += costMissing // moving out what stands under a key, only to leave that key as an empty label
	}
	for f := st.top; f != nil && st.cost <= s.bound; f = f.parent {
		if f.list == list {
			s.placeIn(st, index, v, f, false)
		}
		st.cost += priceClosing(f)
		row := &s.rows[index]
		if row.flat || v.inserted || row.tabs > 0 && !s.habits.allTabs {
			st.cost += costLeavingBlock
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
		step := column - t.column
		switch {
		case column == usual:
		case list && (step == 0 || step == 2):
			child.cost += costOtherListStyle
		case v.pinned:
			continue // a key that was lost stood exactly one level out
		case s.isShiftedAlone(&st, index, v, column):
			child.cost += costHabit + costMovingOffHabit
		default:
			child.cost += costHabit
		}
		if !list && !v.HasKey {
			s.placeScalar(child, index, v, column)
			continue
		}
		child.cost += priceOpening(t.typ, list)
		if child.cost <= s.bound {
			s.placeIn(child, index, v, s.arena.open(st.top, owner, t.typ, list, column), true)
		}
	}
}

// isShiftedAlone reports whether a column takes a move of a line's own, rather than that of the lines above it.
func (s *search) isShiftedAlone(st *state, index int, v *variant, column int) bool {
	row := &s.rows[index]
	written := row.indent + v.offset
	return st.top != nil && st.mode == asIs && row.tabs == 0 && column != written && column != written+st.shift
}

// placeScalar puts a value on the line below its key.
func (s *search) placeScalar(st state, index int, v *variant, column int) {
	price := priceValue(st.tail.typ, st.tail.field, v)
	depth := 0
	if st.top != nil {
		depth = st.top.depth + 1
	} else if v.value != flowMap && v.value != flowList && v.value != noValue {
		price = costAbsurd // a document is not a word
	}
	if v.value == plainValue && !st.tail.typ.Known() {
		price += costNull
	}
	record := move{column: column, variant: v, fit: untyped, typ: st.tail.typ, owner: st.top.name()}
	if price >= costMisfit {
		record.fit = misfitting
	}
	var buffer [3]shifting
	for _, how := range s.shiftings(&st, index, column, v, depth, buffer[:0]) {
		next := st
		next.cost += price
		next.tail = after(st.tail, v)
		next.structure = mix(st.structure, -index)
		s.commit(next, index, how, record)
	}
}

// placeIn puts a line's first token into a map or list, and the rest of the line under it.
// Where opens is true, the line is the first of that map or list.
func (s *search) placeIn(st state, index int, v *variant, f *frame, opens bool) {
	s.spend(1)
	var buffer [3]shifting
	options := s.shiftings(&st, index, f.column, v, f.depth, buffer[:0])
	cheapest := unreachable
	for _, how := range options {
		cheapest = min(cheapest, how.cost)
	}
	if st.cost+cheapest > s.bound || len(options) == 0 {
		return
	}
	record := move{column: f.column, variant: v, sibling: f.key, owner: f.owner}
	if f.list && !opens {
		record.sibling = "-"
	}
	came := s.arrivalOf(&st, index, v, f)
	if v.has(MissingBar) && (came.alone || st.mode != asIs) {
		return // text takes any lines, so with a move as well it would explain everything
	}
	st.structure = mix(mix(st.structure, index), f.depth)
	st.cost += s.priceNeighbours(&st, index, v, f) + s.priceRareLead(v, f, opens)
	if came.swept && isRare(f.typ.Field(v.name)) {
		st.cost += costMovingToRareField
	}
	f, price := s.descend(f, v)
	place := tail{kind: awaitsValue, item: true, column: f.column, typ: f.elem()}
	var key entry
	if v.HasKey {
		key = s.priceKey(f, index, v, came)
		place = tail{kind: awaitsValue, column: f.column, typ: key.typ, field: key.field}
	}
	price += key.cost + priceValue(place.typ, place.field, v)
	extra := priceEditInPlace(f, v)
	st.cost += price + extra
	if st.cost+cheapest > s.bound {
		return
	}
	record.fit = judgeFit(f, v, price)
	if v.has(MissingParent) && record.fit != vouched {
		return
	}
	if price+extra >= costOddKey || opens && priceOpening(st.tail.typ, v.Dashes > 0) > 0 {
		record.fit = misfitting
	}
	if v.HasKey {
		f = s.arena.withKey(f, key.name, key.hash)
	}
	record.field, record.typ, record.within = place.field, place.typ, f
	st.top, st.tail = f, after(place, v)
	st.structure = mix(mix(st.structure, int(v.hash)+v.Dashes), int(v.value))
	if len(v.slips) > 0 {
		st.structure = mix(st.structure, int(hashOf(outline.Unquote(v.Bare()))))
	}
	for _, how := range options {
		s.commit(st, index, how, record)
	}
}

// descend opens a list for each further dash of a line, and a map for the key of an item.
// It returns the innermost frame, and the price of those that the schema has no place for.
func (s *search) descend(f *frame, v *variant) (*frame, int) {
	origin, at, cost := f.column-v.Indent, v.Indent, 0
	for dash := 1; dash < v.Dashes; dash++ {
		at += 1 + strings.IndexByte(v.Text[at+1:], '-')
		cost += priceOpening(f.elem(), true)
		f = s.arena.open(f, f.owner, f.elem(), true, origin+at)
	}
	if v.HasKey && f.list {
		cost += priceOpening(f.elem(), false)
		f = s.arena.open(f, f.owner, f.elem(), false, origin+v.Start)
	}
	return f, cost
}

// longSentence is the length of a line beyond which its sentence may well go on below.
const longSentence = 50

// after returns what stays open once a line's value has filled a place.
func after(place tail, v *variant) tail {
	switch v.value {
	case noValue:
	case blockHeader:
		place.kind, place.prose = inBlock, false
		digit := strings.IndexAny(v.Bare(), "123456789")
		if digit >= 0 {
			place.margin = max(place.column, 0) + int(v.Bare()[digit]-'0')
		}
	case plainValue:
		place.word = !strings.Contains(v.Bare(), " ")
		place.kind = inPlain
		place.prose = len(v.Text) > longSentence && !place.word
		if v.Comment < len(v.Text) {
			return tail{}
		}
	default:
		return tail{}
	}
	return place
}

// commit finishes a state for one explanation of a line's indent, and records the line if it changes.
func (s *search) commit(st state, index int, how shifting, record move) {
	st.cost += how.cost
	if st.cost > s.bound {
		return
	}
	st.mode, st.shift, st.shiftDepth = how.mode, how.shift, how.shiftDepth
	st.riders++
	if !how.follows {
		st.riders = 0
	}
	row, v := &s.rows[index], record.variant
	if v != nil {
		st.skip = len(v.rest)
	}
	edited := v != nil && v.isEdited()
	if record.column != row.indent || row.tabs > 0 || edited || record.fate != placed {
		changed := s.arena.moves.put(record)
		changed.previous, changed.index, changed.mode, changed.follows = st.moves, index, how.mode, how.follows
		st.moves = changed
	}
	switch {
	case v == nil || v.next == nil:
		s.keep(st, index)
	case v.value == noValue:
		s.placeChild(st, index, v.next)
	default:
		s.placeNode(st, index, v.next)
	}
}

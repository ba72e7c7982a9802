package layout

import (
	"cmp"
	"slices"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model/outline"
)

const (
	beamWidth     = 40
	flatBeamWidth = 120
	// usualBeam is how many states there is room for at first.
	usualBeam = 8
	// A document longer than shortDocument is read with one state, and with the beam only
	// for a window of lines before and after each line that gives trouble.
	shortDocument = 400
	window        = 24
	// mostSteps bounds the search by work rather than by the clock, so that results repeat.
	mostSteps = 20_000_000
	// mostUnexplained is how many lines may fit nowhere before the text is taken for something else than a slip.
	mostUnexplained = 100
)

type search struct {
	*source
	request Request
	arena   *arena
	rows    []row
	habits  habits
	// flat is true where the whole document stands at the margin.
	flat bool
	// parses is true where the document parses as it is.
	parses bool

	parents map[parentKey][]*schema.Field
	steps   int

	// next collects the states after the current line, and places finds one by its signature.
	next   []state
	places map[uint64]int
	// bound is the highest cost with which a state can still join them. No price is negative,
	// so a try is given up as soon as it is known to pass the bound.
	bound int
	// edited holds the variants of the current line that have been made so far.
	edited editedLine
	// cheapest is the lowest cost that the state in hand has reached on this line.
	cheapest int
	// strict allows no move at all, and keeps one state.
	strict bool
}

// spend counts work, and reports whether any is still allowed.
func (s *search) spend(steps int) bool {
	s.steps += steps
	return s.steps < mostSteps
}

// run returns the cheapest way to place every line, with its rivals. It fails where the work runs
// out, or where so many lines fit nowhere that the text must be something else than a manifest with slips.
func (s *search) run() (best state, ok bool) {
	s.parents = map[parentKey][]*schema.Field{}
	s.places = map[uint64]int{}
	start := state{tail: tail{kind: awaitsValue, column: -1, typ: s.request.Type}}
	if s.flat {
		start.mode = flattened
	}
	beam := append(s.arena.states.take(usualBeam)[:0], start)
	s.next = s.arena.states.take(usualBeam)
	// history holds the one state before each of the last lines that were read strictly.
	var history [window]state
	// The beam is on for the lines before wideUntil, and cannot be taken back past settled.
	wideUntil, settled, misfits := 0, 0, 0
	if len(s.lines) <= shortDocument || s.flat {
		wideUntil = len(s.lines)
	}
	for index := 0; index < len(s.lines); index++ {
		before := beam[0].cost
		s.strict = index >= wideUntil && len(beam) == 1
		if s.strict {
			history[index%window] = beam[0]
		}
		beam = s.advance(beam, index)
		if !s.spend(1) {
			return state{}, false
		}
		troubled := len(beam) == 0 || beam[0].cost-before >= costMisspelt
		if s.strict {
			if troubled {
				// Go back some lines, and read on from there with the beam.
				again := max(settled, index-window+1)
				beam = append(beam[:0], history[again%window])
				wideUntil, index = index+window, again-1
			}
			continue
		}
		if len(beam) == 0 {
			return state{}, false
		}
		if beam[0].cost-before >= costJunk && beam[0].leftUnplaced(index, s.parses) {
			misfits++
		}
		settled = index + 1
		switch {
		case misfits > mostUnexplained:
			return state{}, false
		case troubled:
			wideUntil = max(wideUntil, index+window)
		case settled >= wideUntil && settled < len(s.lines) && decided(beam):
			beam = beam[:1]
		}
	}
	return s.conclude(beam), true
}

// leftUnplaced reports whether a state set a line aside or, in a text that parses, left it as the misfit that it was.
func (st *state) leftUnplaced(index int, parses bool) bool {
	if st.moves == nil || st.moves.index < index {
		return parses
	}
	return st.moves.fate >= commented
}

// decided reports whether no state that reads differently is still close to the best.
func decided(beam []state) bool {
	return !slices.ContainsFunc(beam[1:], func(st state) bool {
		return st.cost-beam[0].cost < clearMargin && st.structure != beam[0].structure
	})
}

// advance places one line in every way that is worth keeping, cheapest first.
func (s *search) advance(beam []state, index int) []state {
	role := s.rows[index].role
	s.next, s.bound, s.edited = s.next[:0], unreachable, editedLine{}
	clear(s.places)
	for _, st := range beam {
		switch {
		case st.skip > 0:
			st.skip--
			s.keep(st, index)
		case role == outline.Blank || role == outline.Marker:
			s.keep(st, index)
		case role == outline.Comment:
			s.placeComment(st, index)
		default:
			s.placeContent(st, index)
		}
	}
	slices.SortStableFunc(s.next, byCost)
	width := beamWidth
	if s.strict {
		width = 1
	} else if s.rows[index].flat {
		width = flatBeamWidth
	}
	kept := s.next[:min(width, len(s.next))]
	for len(kept) > 1 && kept[len(kept)-1].cost > s.bound {
		kept = kept[:len(kept)-1]
	}
	s.next = beam
	return kept
}

func byCost(a, b state) int { return cmp.Compare(a.cost, b.cost) }

// placeContent tries a line that is neither blank nor a comment in every way.
// The likeliest go first, since they lower the bound that spares the work on the others.
func (s *search) placeContent(st state, index int) {
	s.cheapest = unreachable
	if s.placeText(st, index) {
		return
	}
	written := s.asWritten(index)
	if written != nil {
		s.placeNode(st, index, written)
	}
	if s.strict {
		return
	}
	s.placeEdited(st, index)
	s.placeUnderLostParent(st, index)
	s.setAside(st, index)
}

// keep adds a state to the next beam. Of two that will read on alike, the dearer becomes a rival.
func (s *search) keep(st state, index int) {
	s.spend(1)
	if st.cost > s.bound {
		return
	}
	s.bound = min(s.bound, st.cost+beamDepth)
	s.cheapest = min(s.cheapest, st.cost)
	if s.strict {
		s.next = append(s.next, st)
		return
	}
	signature := st.signature()
	place, taken := s.places[signature]
	if taken {
		s.next[place] = merge(s.next[place], st, index)
	} else {
		s.places[signature] = len(s.next)
		s.next = append(s.next, st)
	}
}

func merge(winner, loser state, index int) state {
	if loser.cost < winner.cost {
		winner, loser = loser, winner
	}
	margin := loser.cost - winner.cost
	if margin <= rivalMargin && loser.structure != winner.structure {
		winner.rivals = &rival{winner.rivals, loser.moves, winner.moves, index, margin}
	}
	return winner
}

// conclude ends every state, and returns the best one, with the others among its rivals.
func (s *search) conclude(beam []state) state {
	for i := range beam {
		beam[i].cost += s.priceEnding(&beam[i].tail)
		for f := beam[i].top; f != nil; f = f.parent {
			beam[i].cost += priceClosing(f)
		}
	}
	slices.SortStableFunc(beam, byCost)
	best := beam[0]
	seen := map[uint64]bool{}
	for _, st := range beam[1:] {
		if !seen[st.structure] {
			seen[st.structure] = true
			best = merge(best, st, len(s.lines))
		}
	}
	return best
}

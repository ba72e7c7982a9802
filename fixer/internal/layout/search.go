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
	// beamDepth is how much dearer than the best a state may be and stay in the beam.
	beamDepth = 245
	// A document longer than shortDocument is read with one state, and with the beam only
	// for a window of lines before and after each line that gives trouble.
	shortDocument = 400
	window        = 24
	// mostSteps bounds the search by work rather than by the clock, so that results repeat.
	mostSteps = 20_000_000
	// mostUnexplained is how many lines may fit nowhere before the text is taken for something else than a slip.
	mostUnexplained = 100
	mostReadings    = 4
)

type search struct {
	*source
	rows   []row
	habits habits
	root   *schema.Type
	// flat is true where the whole document stands at the margin.
	flat bool
	// parses is true where the document parses as it is.
	parses bool

	near  map[nearKey]*schema.Field
	steps int

	// next collects the states after the current line, and places finds one by its signature.
	next   []state
	places map[uint64]int
	bound  int
	// strict allows no move at all, and keeps one state.
	strict bool
}

func newSearch(source *source, request Request) *search {
	s := &search{source: source, parses: request.whole(), near: map[nearKey]*schema.Field{}, places: map[uint64]int{}}
	s.root = request.TypeOf(Header(request.Text))
	s.survey()
	return s
}

// spend counts work, and reports whether any is still allowed.
func (s *search) spend(steps int) bool {
	s.steps += steps
	return s.steps < mostSteps
}

// path is the moves of one reading, in the order of the lines.
type path struct {
	moves  []*move
	margin int
}

// run returns the best readings, or else the line that could not be placed, or -1.
func (s *search) run() (paths []path, stuck int) {
	start := state{tail: tail{kind: awaitsValue, column: -1, typ: s.root}}
	if s.flat {
		start.mode = flattened
	}
	beam := []state{start}
	var history [window]state
	// The beam is on for the lines before wideUntil, and cannot be taken back past settled.
	wideUntil, settled, unexplained := 0, 0, 0
	if len(s.lines) <= shortDocument || s.flat {
		wideUntil = len(s.lines)
	}
	for index := 0; index < len(s.lines); index++ {
		before := beam[0].cost
		if s.strict = index >= wideUntil && len(beam) == 1; s.strict {
			history[index%window] = beam[0]
		}
		beam = s.advance(beam, index)
		troubled := len(beam) == 0 || beam[0].cost-before >= costMisspelt
		if !s.strict && len(beam) > 0 && beam[0].cost-before >= costDuplicate && (beam[0].moves == nil || beam[0].moves.index < index) {
			unexplained++
		}
		switch {
		case !s.spend(1) || s.parses && unexplained > mostUnexplained:
			return nil, -1
		case s.strict && troubled:
			wideUntil, index = index+window, max(settled, index-window+1)
			beam = append(beam[:0], history[index%window])
			index--
		case len(beam) == 0:
			return nil, index
		case troubled:
			wideUntil = max(wideUntil, index+window)
		case !s.strict && index+1 >= wideUntil && index+1 < len(s.lines) && decided(beam):
			beam = beam[:1]
		}
		if !s.strict {
			settled = index + 1
		}
	}
	return s.conclude(beam), -1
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
	var variants []*variant
	s.next, s.bound = s.next[:0], 1<<40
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
			if s.placeText(st, index) {
				continue
			}
			if s.strict {
				variants = nil
				if written := s.asWritten(index); written != nil {
					variants = []*variant{written}
				}
			} else if variants == nil {
				variants = s.variants(index)
			}
			for _, v := range variants {
				s.placeNode(st, index, v)
			}
		}
	}
	slices.SortStableFunc(s.next, func(a, b state) int { return cmp.Compare(a.cost, b.cost) })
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

// keep adds a state to the next beam. Of two that will read on alike, the dearer becomes a rival.
func (s *search) keep(st state, index int) {
	s.spend(1)
	if st.cost > s.bound {
		return
	}
	s.bound = min(s.bound, st.cost+beamDepth)
	if s.strict {
		s.next = append(s.next, st)
		return
	}
	signature := st.signature()
	if place, taken := s.places[signature]; taken {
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
	if margin := loser.cost - winner.cost; margin <= rivalMargin && loser.structure != winner.structure {
		winner.rivals = &rival{winner.rivals, loser.moves, index, margin}
	}
	return winner
}

// conclude ends every state, and returns the best one's path and those of its nearest rivals.
func (s *search) conclude(beam []state) []path {
	for i := range beam {
		beam[i].cost += s.priceEnding(&beam[i].tail)
		for f := beam[i].top; f != nil; f = f.parent {
			beam[i].cost += s.priceClosing(f)
		}
	}
	slices.SortStableFunc(beam, func(a, b state) int { return cmp.Compare(a.cost, b.cost) })
	best := beam[0]
	seen := map[uint64]bool{}
	for _, st := range beam[1:] {
		if !seen[st.structure] {
			seen[st.structure], best = true, merge(best, st, len(s.lines))
		}
	}
	var rivals []*rival
	for r := best.rivals; r != nil; r = r.previous {
		rivals = append(rivals, r)
	}
	slices.SortStableFunc(rivals, func(a, b *rival) int { return cmp.Compare(a.margin, b.margin) })
	paths := []path{{moves: best.moves.list()}}
	for _, r := range rivals[:min(len(rivals), mostReadings-1)] {
		later := slices.DeleteFunc(best.moves.list(), func(m *move) bool { return m.index <= r.index })
		paths = append(paths, path{append(r.moves.list(), later...), r.margin})
	}
	return paths
}

func (m *move) list() []*move {
	var moves []*move
	for ; m != nil; m = m.previous {
		moves = append(moves, m)
	}
	slices.Reverse(moves)
	return moves
}

package layout

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

// mostRepairs is how many repairs one damage is given: the best, and its alternatives.
const mostRepairs = 4

// result cuts a reading into damages that can be mended apart, and judges each.
func (s *search) result(found *reading, best state) *Result {
	damages := s.addRivals(s.group(found.faults), best.rivals)
	judge := s.newJudge(found)
	parses := s.mostParses()
	first := 0
	for i, damage := range damages {
		// Comments and blank lines move with the lines below them, so they go with the next damage.
		last := len(s.lines) - 1
		if i+1 < len(damages) {
			last = max(damage.last, s.previousContent(damages[i+1].first))
		}
		s.describe(damage)
		damage.Repairs = []Repair{{title(damage.Faults, nil), s.edits(found.draft, first, last)}}
		damage.Evident = judge.isEvident(damage)
		parses = s.weighRivals(damage, found, best, lineRange{first, last}, parses)
		damage.forgetMoves()
		first = last + 1
	}
	return &Result{Damages: damages, Edits: found.edits, Tree: found.tree}
}

// forgetMoves drops what points into the search's arena.
func (d *Damage) forgetMoves() {
	d.rivals = nil
	for i := range d.Faults {
		d.Faults[i].moves = nil
	}
}

// group puts faults together that depend on each other.
func (s *search) group(faults []Fault) []*Damage {
	var damages []*Damage
	for _, fault := range faults {
		if len(damages) == 0 || !s.dependsOn(fault, damages[len(damages)-1]) {
			damages = append(damages, &Damage{first: fault.first})
		}
		damage := damages[len(damages)-1]
		damage.Faults = append(damage.Faults, fault)
		damage.last = max(damage.last, fault.last)
		if fault.Cause == MissingParent && s.rows[fault.last].role == outline.Comment {
			damage.last = max(damage.last, s.nextContent(fault.last))
		}
	}
	return damages
}

// dependsOn reports whether a fault shares a line with the damage above it, or stands next to it while
// one of the two gives a line its place. The tabs of a document that has only tabs are one slip too.
func (s *search) dependsOn(fault Fault, above *Damage) bool {
	previous := above.Faults[len(above.Faults)-1]
	if fault.first <= above.last || s.habits.allTabs && fault.Cause == Tab && previous.Cause == Tab {
		return true
	}
	return s.nextContent(above.last) >= fault.first && (placesLines(fault.Cause) || placesLines(previous.Cause))
}

func placesLines(cause Cause) bool {
	switch cause {
	case Indentation, MissingDash, ExtraDash, MissingBar,
		JoinedLines, WrappedLine, StrayText, MissingParent, Unexplained:
		return true
	}
	return false
}

// addRivals gives each rival to the damage that it reads otherwise. Damages that a close rival spans become one.
func (s *search) addRivals(damages []*Damage, rivals *rival) []*Damage {
	for r := rivals; r != nil; r = r.previous {
		first, last := r.differs()
		at := sort.Search(len(damages), func(i int) bool { return damages[i].last >= first })
		if at == len(damages) || damages[at].first > last {
			continue
		}
		spansSeveral := at+1 < len(damages) && damages[at+1].first <= last
		if !spansSeveral || r.margin < clearMargin {
			damages[at].rivals = append(damages[at].rivals, r)
		}
	}
	var joinedUp []*Damage
	for _, damage := range damages {
		for _, r := range damage.rivals {
			first, last := r.differs()
			damage.first, damage.last = min(damage.first, first), max(damage.last, last)
		}
		for len(joinedUp) > 0 && joinedUp[len(joinedUp)-1].last >= damage.first {
			above := joinedUp[len(joinedUp)-1]
			joinedUp = joinedUp[:len(joinedUp)-1]
			above.Faults = append(above.Faults, damage.Faults...)
			above.rivals = append(above.rivals, damage.rivals...)
			above.first, above.last = min(above.first, damage.first), max(above.last, damage.last)
			damage = above
		}
		joinedUp = append(joinedUp, damage)
	}
	return joinedUp
}

// differs returns the first and the last line that a rival moves otherwise than the state which beat it.
func (r *rival) differs() (first, last int) {
	first, last = r.index, 0
	for own, other := r.moves, r.beaten; own != other; {
		if own == nil || other != nil && other.index > own.index {
			own, other = other, own
		}
		first, last = min(first, own.index), max(last, own.lastLine())
		own = own.previous
	}
	return first, last
}

// describe fills in what a damage's faults say of it.
func (s *search) describe(damage *Damage) {
	last := 0
	for i := range damage.Faults {
		fault := &damage.Faults[i]
		fault.Span = s.span(fault.first, fault.last)
		last = max(last, fault.last)
		damage.Regroups = damage.Regroups || fault.regroups
		if fault.unlikely && !damage.Unexplained {
			damage.Unexplained, damage.Stuck = true, s.span(fault.first, fault.first)
		}
	}
	damage.Span = s.span(damage.Faults[0].first, last)
}

// weighRivals offers each rival that parses and gives other data, and lets a close one take away the evidence.
// The lines are those that belong to the damage. It returns how many trial parses are left.
func (s *search) weighRivals(damage *Damage, found *reading, best state, lines lineRange, parses int) int {
	slices.SortStableFunc(damage.rivals, func(a, b *rival) int { return cmp.Compare(a.margin, b.margin) })
	seen := []*tree.Node{found.tree.Root}
	for _, r := range damage.rivals {
		if parses <= 0 || len(damage.Repairs) == mostRepairs || damage.Unexplained {
			damage.Evident = damage.Evident && r.margin >= clearMargin
			break
		}
		parses--
		other := s.readRival(r, found, best, lines)
		isSame := func(root *tree.Node) bool { return tree.Equal(root, other.tree.Root) }
		if other == nil || slices.ContainsFunc(seen, isSame) {
			continue
		}
		seen = append(seen, other.tree.Root)
		damage.Evident = damage.Evident && r.margin >= clearMargin
		repair := Repair{title(other.faults, damage.Faults), s.edits(other.draft, lines.first, lines.last)}
		damage.Repairs = append(damage.Repairs, repair)
	}
	return parses
}

// readRival returns the best reading with some lines as a rival has them, or nil if that is no repair.
func (s *search) readRival(r *rival, found *reading, best state, lines lineRange) *reading {
	later := slices.DeleteFunc(best.moves.list(), func(m *move) bool { return m.index <= r.index })
	rendered, faults := s.render(append(r.moves.list(), later...))
	first, last := r.differs()
	faults = slices.DeleteFunc(faults, func(fault Fault) bool { return fault.last < first || fault.first > last })
	if len(faults) == 0 || slices.ContainsFunc(faults, func(fault Fault) bool { return fault.unlikely }) {
		return nil
	}
	for first > lines.first && s.rows[first-1].role != outline.Content {
		first--
	}
	text := found.draft.clone()
	text.take(rendered, first, min(last, lines.last))
	other := s.parse(text, faults)
	if other == nil || !s.improves(other) {
		return nil
	}
	return other
}

// title says what the repair of some faults does. An alternative is named for where it differs from the best.
func title(faults, best []Fault) string {
	name := faults[0].Remedy + ", in another way"
	for i, fault := range faults {
		if i >= len(best) || best[i].Remedy != fault.Remedy {
			name = fault.Remedy
			break
		}
	}
	more := len(faults) - 1
	switch more {
	case 0:
		return name
	case 1:
		return name + ", and mend one more slip"
	default:
		return fmt.Sprintf("%s, and mend %d more slips", name, more)
	}
}

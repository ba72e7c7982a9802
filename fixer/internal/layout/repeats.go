package layout

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// doubtSplits marks the moves that only take repeated keys apart, in a document that parses.
//
// Lines that move together cost one slip, while each repeated key has its own price. So with two such keys some
// move is always the cheaper reading, if no schema objects to it. They are left to the rule for repeated keys,
// unless something else speaks for the move.
func (s *search) doubtSplits(faults []Fault) {
	if !s.parses {
		return
	}
	stretches := s.repeatStretches()
	if len(stretches) == 0 {
		return
	}
	hollow := s.linesOf(s.request.Tree, offsets.Map{}, isHollow)
	for i := range faults {
		fault := &faults[i]
		splits := func(m *move) bool {
			stretch, found := stretches[m.index]
			return found && (stretch.first < fault.first || stretch.last > fault.last)
		}
		if slices.ContainsFunc(fault.moves, splits) && !s.hasOtherReason(fault.moves[0], hollow) {
			fault.unlikely = true
		}
	}
}

// repeatStretches finds in each map the lines from its first repeated key to its last, and files them under
// the line of each entry among them. It leaves out the objects of a schema, whose fields have other evidence.
func (s *search) repeatStretches() map[int]lineRange {
	stretches := map[int]lineRange{}
	for _, n := range s.request.Tree.Nodes {
		if n.Kind != tree.Map || n.Type.Closed() {
			continue
		}
		stretch := lineRange{first: len(s.lines)}
		for earlier, later := range n.Duplicates {
			stretch.first = min(stretch.first, s.lineOf(earlier.Key.Start))
			stretch.last = s.lineOf(later.Key.Start)
		}
		for _, entry := range n.Children {
			line := s.lineOf(entry.Key.Start)
			if stretch.first <= line && line <= stretch.last {
				stretches[line] = stretch
			}
		}
	}
	return stretches
}

// hasOtherReason reports whether the schema, a key with nothing under it, or a habit speaks for moving a line.
func (s *search) hasOtherReason(m *move, hollow map[int]bool) bool {
	if m.fit == vouched || hollow[m.index] || hollow[s.previousContent(m.index)] {
		return true
	}
	keepsParent := m.owner == s.rows[m.index].parent
	return m.variant != nil && !keepsParent && s.standsElsewhereUnder(m.owner, m.variant.name, m.index)
}

package layout

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

// judge weighs whole damages, in the light of the repaired document.
type judge struct {
	*search
	// uneasy holds the lines that still misfit after the repair, and hollow those of keys with nothing under them.
	uneasy, hollow map[int]bool
	// body says of each line whether it stands within a block scalar after the repair.
	body []bool
}

func (s *search) newJudge(found *reading) judge {
	j := judge{search: s, body: found.draft.bodyLines()}
	j.uneasy = s.linesOf(found.tree, found.through, isUneasy)
	j.hollow = s.linesOf(found.tree, found.through, isHollow)
	for _, n := range found.tree.Nodes {
		for _, later := range n.Duplicates {
			j.uneasy[s.lineOf(found.through.Back(found.tree.Head(later).Start))] = true
		}
	}
	return j
}

// isUneasy reports whether a node misfits, or has a key that starts with the sign of a diff.
func isUneasy(doc *tree.Tree, n *tree.Node) bool {
	fromDiff := n.Key != nil && n.Key.Style == tree.Plain && strings.IndexAny(n.Key.Value, "+-") == 0
	return fromDiff && n.Parent.Parent == nil || misfit(doc, n, true) > 0
}

func isHollow(_ *tree.Tree, n *tree.Node) bool { return n.IsNull() && n.Value == "" }

// isEvident reports whether a damage is one slip, or several of a kind, with evidence for each and nothing odd
// left around them. Two kinds of slip in one place are more likely a third that the search does not know.
func (j judge) isEvident(damage *Damage) bool {
	for i, fault := range damage.Faults {
		if !fault.evident || fault.unlikely || !j.leavesAllSound(fault) {
			return false
		}
		if i > 0 && j.looksLikeAnotherSlip(damage.Faults[i-1], fault) {
			return false
		}
	}
	return true
}

func (j judge) looksLikeAnotherSlip(above, fault Fault) bool {
	if j.nextContent(above.last) < fault.first {
		return false
	}
	regroups := fault.Cause == Indentation || fault.Cause == MissingDash || fault.Cause == ExtraDash
	return regroups || fault.Cause != above.Cause
}

// leavesAllSound reports whether a fault's lines and their neighbours fit after the repair, and whether
// no text has gone into or out of a block scalar, but with a header that the repair mended.
func (j judge) leavesAllSound(fault Fault) bool {
	above, below := j.previousContent(fault.first), j.nextContent(fault.last)
	givesPlace := placesLines(fault.Cause) || fault.Cause == MissingColon || fault.Cause == LeftoverBrackets
	for _, index := range []int{above, fault.first, fault.last, below} {
		if j.uneasy[index] && fault.Cause != PastedCharacter || givesPlace && j.hollow[index] {
			return false
		}
	}
	movesText := len(fault.moves) > 0 && (fault.moves[0].variant == nil || fault.moves[0].mode == staircase)
	if movesText || fault.Cause == Tab && j.habits.allTabs {
		return true
	}
	if len(fault.moves) > 0 && j.mayBeMoreText(fault.moves[0]) {
		return false
	}
	next := j.nextFilled(fault.last)
	if next < len(j.body) && j.body[fault.last] && j.body[next] {
		return false // only a part of the text has moved
	}
	headerMended := false
	for index := fault.first; index <= min(below, len(j.rows)-1); index++ {
		if j.rows[index].role != outline.Blank && j.rows[index].body != j.body[index] && !headerMended {
			return false
		}
		headerMended = headerMended || index <= fault.last && j.opensText(index)
	}
	return true
}

// mayBeMoreText reports whether a line that moves may as well be the next line of a block scalar above it.
func (j judge) mayBeMoreText(m *move) bool {
	if m.fit == vouched || m.variant.value == blockHeader {
		return false
	}
	return slices.Contains(j.body[max(0, j.previousContent(m.index)):m.index], true)
}

// opensText reports whether a line is the header of a block scalar, after the repair or as it is written.
func (j judge) opensText(index int) bool {
	next := j.nextFilled(index)
	return j.lineAt(index).OpensBlock() || next < len(j.body) && j.body[next] && !j.body[index]
}

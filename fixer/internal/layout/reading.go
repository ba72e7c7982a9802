package layout

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// reading is a repair of the whole document that a real parser has taken.
type reading struct {
	draft  draft
	faults []Fault
	edits  []model.Edit
	tree   *tree.Tree
	// through relates the written text to the repaired one.
	through offsets.Map
}

// parse puts a draft to the parser. It returns nil where that refuses it, or drops a part of it.
func (s *search) parse(text draft, faults []Fault) *reading {
	edits := s.edits(text, 0, len(s.lines)-1)
	repaired, err := model.Apply(s.request.Text, edits)
	if err != nil {
		return nil
	}
	parsed, err := tree.Parse(repaired)
	if err != nil || parsed.Dropped || parsed.Root == nil {
		return nil
	}
	s.request.Bind(parsed)
	slices.SortStableFunc(faults, func(a, b Fault) int { return a.first - b.first })
	return &reading{text, faults, edits, parsed, offsets.Through(edits)}
}

// mostParses is how many trial parses a document may cost, besides those that the result needs.
// A short document may have more, since each is cheap.
func (s *search) mostParses() int {
	const fewest, bytesInAll = 6, 2 << 20
	return fewest + bytesInAll/(len(s.request.Text)+bytesInAll/50)
}

// dropNeedless takes back from a draft each regrouping that the text parses without, as long as another
// fault remains. Such a move needs a person's eye, so it is offered by itself once the rest is mended.
// In a text that parses, it also takes back each repair that is unlikely.
func (s *search) dropNeedless(text draft, faults []Fault, othersRemain bool) []Fault {
	written := newDraft(s.lines)
	if s.parses {
		faults = slices.DeleteFunc(faults, func(fault Fault) bool {
			if fault.unlikely {
				text.take(written, fault.first, fault.last)
			}
			return fault.unlikely
		})
	}
	onlyRegroups := !othersRemain && !slices.ContainsFunc(faults, func(fault Fault) bool { return !fault.regroups })
	if s.parses && onlyRegroups {
		return faults
	}
	parses := s.mostParses()
	for i := len(faults) - 1; i >= 0 && (len(faults) > 1 || othersRemain); i-- {
		fault := &faults[i]
		if !fault.regroups && !fault.unlikely {
			continue
		}
		parses--
		if parses < 0 {
			// Where it cannot be tried, a move by whole levels may be one that the text parses without.
			fault.evident = fault.evident && s.isOffGrid(fault.moves)
			continue
		}
		without := text.clone()
		without.take(written, fault.first, fault.last)
		if s.parse(without, nil) != nil {
			text.take(written, fault.first, fault.last)
			faults = slices.Delete(faults, i, i+1)
		}
	}
	return faults
}

// improves guards a document that parses against a search that merely misread it.
func (s *search) improves(found *reading) bool {
	if !s.parses {
		return true
	}
	request := s.request
	if slices.ContainsFunc(found.faults, func(f Fault) bool { return f.regroups }) {
		if s.hidesField(found) {
			return false
		}
		if !request.Partial && (s.spoilsLine(found) || s.joinsInVain(found)) {
			return false
		}
	}
	return Misfits(found.tree, request.Partial) < Misfits(request.Tree, request.Partial)
}

// hidesField reports whether a reading takes a field and its block to where nothing is checked.
// Its faults are then out of sight, but none is mended.
func (s *search) hidesField(found *reading) bool {
	fields := s.linesOf(s.request.Tree, offsets.Map{}, opensField)
	for line := range s.linesOf(found.tree, found.through, opensUnchecked) {
		if fields[line] {
			return true
		}
	}
	return false
}

// spoilsLine reports whether a reading mends one line by making another misfit.
func (s *search) spoilsLine(found *reading) bool {
	before := s.linesOf(s.request.Tree, offsets.Map{}, isMisfit)
	for line := range s.linesOf(found.tree, found.through, isMisfit) {
		if !before[line] {
			return true
		}
	}
	return false
}

// joinsInVain reports whether a reading makes one item of two, and that still lacks a required field.
// Two items with no name are one misfit fewer as one, but are no nearer to right.
func (s *search) joinsInVain(found *reading) bool {
	inIncomplete := s.linesOf(found.tree, found.through, func(_ *tree.Tree, n *tree.Node) bool {
		return n.Key != nil && n.Parent.Type != nil && !n.Parent.InFlow() && missing(n.Parent) > 0
	})
	return slices.ContainsFunc(found.faults, func(fault Fault) bool {
		return fault.Cause == ExtraDash && fault.regroups && inIncomplete[fault.first]
	})
}

// setsMostAside reports whether a reading takes most of the lines for no data. Then the text is no YAML with slips.
func (s *search) setsMostAside(faults []Fault) bool {
	aside := 0
	for _, fault := range faults {
		if fault.Cause == StrayText || fault.Cause == Unexplained {
			aside += fault.last - fault.first + 1
		}
	}
	content := 0
	for i := range s.rows {
		if s.rows[i].role == outline.Content {
			content++
		}
	}
	return 2*aside > content
}

// linesOf returns the written lines on which some nodes start, given the map of the edits that made their tree.
func (s *search) linesOf(doc *tree.Tree, through offsets.Map, chosen func(*tree.Tree, *tree.Node) bool) map[int]bool {
	lines := map[int]bool{}
	for _, n := range doc.Nodes {
		if chosen(doc, n) {
			lines[s.lineOf(through.Back(doc.Head(n).Start))] = true
		}
	}
	return lines
}

func isMisfit(doc *tree.Tree, n *tree.Node) bool { return misfit(doc, n, false) > 0 }

func opensField(_ *tree.Tree, n *tree.Node) bool { return n.Field != nil && len(n.Children) > 0 }

// opensUnchecked reports whether a node has a block, and is an unknown key or stands right under one.
func opensUnchecked(_ *tree.Tree, n *tree.Node) bool {
	return n.Key != nil && len(n.Children) > 0 && (isUnknownKey(n) || isUnknownKey(n.Parent))
}

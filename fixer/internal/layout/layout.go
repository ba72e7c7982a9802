// Package layout repairs text that does not parse, or that parses into the wrong shape.
//
// It reads the lines in order and keeps a beam of the cheapest ways to place each one in the
// tree. The schema and the document's own habits set the prices; docs/repair.md has the method.
package layout

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Cause is a kind of damage.
type Cause uint8

// The causes.
const (
	none Cause = iota
	Indentation
	Tab
	MissingColon
	MissingSpace
	MissingDash
	ExtraDash
	MissingBar
	UnclosedQuote
	UnclosedBracket
	MissingComma
	BadEscape
	NeedsQuotes
	StraySpace
	PastedCharacter
)

// Fault is one slip of the hand or of a paste.
type Fault struct {
	Cause Cause
	model.Span
	Message string
	// Remedy says in the imperative what the repair does.
	Remedy string

	first, last int
	// guess is true where the repair is one of several, whatever the prices say.
	guess bool
	// reshapes is true where the repair regroups data, rather than respelling it.
	reshapes bool
}

// Reading is one way to repair a whole document.
type Reading struct {
	Faults []Fault
	Edits  []model.Edit
	Tree   *tree.Tree
}

// Result is what the search found.
type Result struct {
	// Readings are ranked, and every one parses. There may be none.
	Readings []Reading
	// Clear is true where the first reading has no close rival and holds no guess.
	Clear bool
	// Reshapes is true where the first reading regroups data.
	Reshapes bool
	// Stuck is the line that no reading could place, where there is none.
	Stuck model.Span
}

// Request is a document to repair.
type Request struct {
	Text string
	// Tree is the parsed and bound document, or nil where it does not parse.
	Tree *tree.Tree
	// TypeOf returns the schema for a document's header, or nil. Both words may be empty.
	TypeOf func(apiVersion, kind string) *schema.Type
	// Bind gives a repaired tree its schema types.
	Bind func(*tree.Tree)
	// Partial is true where required fields may be absent.
	Partial bool
}

// Wanted reports whether a parsed document shows signs of damage that is worth a search.
func Wanted(doc *tree.Tree, partial bool) bool {
	return doc.Dropped || hasPastedCharacters(doc.Text) || Misfits(doc, partial) > 0
}

// Repair searches for what the author meant. It returns nil for a parsed document that it would leave alone.
func Repair(request Request) *Result {
	source := newSource(request.Text)
	if slices.ContainsFunc(source.lines, func(line string) bool { return len(line) > longestLine }) {
		return request.givenUp(model.Span{})
	}
	pasted := source.replacePastedCharacters()
	if len(pasted) > 0 {
		// Those alone often explain everything, and then the search has nothing to add.
		if reading, ok := request.read(source, source.lines, pasted); ok && Misfits(reading.Tree, request.Partial) == 0 {
			return conclude([]Reading{reading}, true)
		}
	}
	if request.whole() && len(pasted) == 0 && Misfits(request.Tree, request.Partial) == 0 {
		return nil
	}
	s := newSearch(source, request)
	paths, stuck := s.run()
	var readings []Reading
	certain := true
	for rank, path := range paths {
		lines, faults, plausible := s.render(path)
		lines, faults = request.essential(source, lines, faults)
		reading, ok := request.read(source, lines, append(faults, pasted...))
		ok = ok && plausible && len(reading.Edits) > 0 && (len(faults) == 0 || request.improvedBy(reading))
		if rank == 0 && !ok {
			break
		}
		if ok && !slices.ContainsFunc(readings, func(r Reading) bool { return tree.Equal(r.Tree.Root, reading.Tree.Root) }) {
			readings = append(readings, reading)
			certain = certain && (rank == 0 || path.margin >= clearMargin)
		}
	}
	if len(readings) == 0 && len(pasted) > 0 {
		if reading, ok := request.read(source, source.lines, pasted); ok {
			readings = append(readings, reading)
		}
	}
	switch {
	case len(readings) > 0:
		return conclude(readings, certain)
	case stuck < 0:
		return request.givenUp(model.Span{})
	}
	return request.givenUp(source.span(stuck, stuck))
}

// longestLine bounds the work: each way to read a line is a copy of it.
const longestLine = 1 << 20

func (r Request) givenUp(stuck model.Span) *Result {
	if r.whole() {
		return nil
	}
	return &Result{Stuck: stuck}
}

func conclude(readings []Reading, certain bool) *Result {
	result := &Result{Readings: readings, Clear: certain}
	for _, fault := range readings[0].Faults {
		result.Clear = result.Clear && !fault.guess
		result.Reshapes = result.Reshapes || fault.reshapes
	}
	return result
}

// whole reports whether the document parses to its end as it is.
func (r Request) whole() bool { return r.Tree != nil && !r.Tree.Dropped }

// improvedBy guards a document that parses against a search that merely misread it.
func (r Request) improvedBy(reading Reading) bool {
	if !r.whole() {
		return true
	}
	if slices.ContainsFunc(reading.Faults, func(f Fault) bool { return f.reshapes }) {
		// A regrouping must not buy its gain with a fault elsewhere.
		before := misfitLines(r.Tree, false)
		for line := range misfitLines(reading.Tree, false) {
			if !before[line] && !r.Partial {
				return false
			}
		}
	}
	return Misfits(reading.Tree, r.Partial) < Misfits(r.Tree, r.Partial)
}

func (r Request) read(source *source, lines []string, faults []Fault) (Reading, bool) {
	edits := source.edits(lines)
	text, err := model.Apply(r.Text, edits)
	if err != nil {
		return Reading{}, false
	}
	repaired, err := tree.Parse(text)
	if err != nil || repaired.Dropped || repaired.Root == nil {
		return Reading{}, false
	}
	r.Bind(repaired)
	slices.SortStableFunc(faults, func(a, b Fault) int { return a.first - b.first })
	for i := range faults {
		faults[i].Span = source.span(faults[i].first, faults[i].last)
	}
	return Reading{faults, edits, repaired}, true
}

// essential leaves out each regrouping that the text parses without, as long as another fault
// remains. Such a move needs a person's eye, so it is offered by itself once the rest is mended.
func (r Request) essential(source *source, lines []string, faults []Fault) ([]string, []Fault) {
	const mostTried = 6 // each try is a parse
	if len(faults) > mostTried || r.whole() && !slices.ContainsFunc(faults, func(f Fault) bool { return !f.reshapes }) {
		return lines, faults
	}
	for i := len(faults) - 1; i >= 0 && len(faults) > 1; i-- {
		if fault := faults[i]; fault.reshapes {
			without := slices.Clone(lines)
			copy(without[fault.first:fault.last+1], source.lines[fault.first:])
			if _, ok := r.read(source, without, nil); ok {
				lines, faults = without, slices.Delete(faults, i, i+1)
			}
		}
	}
	return lines, faults
}

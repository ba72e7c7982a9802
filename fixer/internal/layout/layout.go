// Package layout repairs text that does not parse, or that parses into the wrong shape.
//
// It reads the lines in order and keeps a beam of the cheapest ways to place each one in the
// tree. The schema and the document's own habits set the prices. The cheapest reading is then
// cut into independent repairs, and each is weighed against the chance that something else
// happened there. docs/repair.md has the method.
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
	StrayCharacter
	JoinedLines
	WrappedLine
	StrayText
	KeyTwice
	MissingParent
	LeftoverBrackets
	// Unexplained is a line for which no repair is likely.
	Unexplained
)

// Fault is one slip of the hand or of a paste.
type Fault struct {
	Cause Cause
	model.Span
	Message string
	// Remedy says in the imperative what the repair does.
	Remedy string

	// first and last are the indexes of the fault's lines.
	first, last int
	// moves are those lines, where the fault is their indentation.
	moves []*move
	// evident is true where something shows that the repair is what the author meant.
	evident bool
	// regroups is true where the repair gives data another place, rather than another spelling.
	regroups bool
	// unlikely is true where the repair leaves a line that the schema has no place for.
	unlikely bool
}

// Damage is one or more faults that can only be judged and mended together.
type Damage struct {
	Faults []Fault
	// Span covers the lines of the faults.
	model.Span
	// Repairs are alternatives, best first. The text parses with any one of them and the best
	// of every other damage. There is always one, but it is not for offering if Unexplained is true.
	Repairs     []Repair
	Unexplained bool
	// Stuck is the first line that no likely repair places, where there is one.
	Stuck model.Span
	// Evident is true where evidence shows that the first repair is what the author meant.
	Evident bool
	// Regroups is true where the first repair gives data another place.
	Regroups bool

	// first and last are the indexes of the lines that the faults and their rivals touch.
	first, last int
	rivals      []*rival
}

// Repair is one way to mend a damage.
type Repair struct {
	Title string
	Edits []model.Edit
}

// Result is what the search found.
type Result struct {
	// Damages are in the order of the text. There are none where the search gave up.
	Damages []*Damage
	// Edits are those of every damage's best repair, and Tree is the document that they give.
	Edits []model.Edit
	Tree  *tree.Tree
}

// Explained reports whether every damage has a likely repair, so that Tree is the document as it was most likely meant.
func (r *Result) Explained() bool {
	isUnexplained := func(damage *Damage) bool { return damage.Unexplained }
	return len(r.Damages) > 0 && !slices.ContainsFunc(r.Damages, isUnexplained)
}

// Request is a document to repair.
type Request struct {
	Text string
	// Tree is the parsed and bound document, or nil where it does not parse.
	Tree *tree.Tree
	// Type is the schema of the document, or nil.
	Type *schema.Type
	// Bind gives a repaired tree its schema types.
	Bind func(*tree.Tree)
	// Partial is true where required fields may be absent.
	Partial bool
	// Custom is true where the schema is that of a custom kind, so that the cluster's may have more fields.
	Custom bool
}

// Wanted reports whether a parsed document shows signs of damage that is worth a search.
func Wanted(doc *tree.Tree, partial bool) bool {
	return doc.Dropped || hasPastedCharacters(doc.Text) || Misfits(doc, partial) > 0
}

// longestLine bounds the work: each way to read a line is a copy of it.
const longestLine = 1 << 20

// Search looks for what the author meant. It returns nil for a parsed document that it would leave alone.
func Search(request Request) *Result {
	s := &search{source: newSource(request.Text), request: request, parses: request.whole()}
	s.arena = arenas.Get().(*arena)
	defer s.arena.release()
	result := s.find()
	if result != nil || s.parses {
		return result
	}
	return &Result{}
}

// find returns nil where it has no account of the text.
func (s *search) find() *Result {
	if slices.ContainsFunc(s.lines, func(line string) bool { return len(line) > longestLine }) {
		return nil
	}
	pasted := s.replacePastedCharacters()
	if len(pasted) == 0 && s.parses && Misfits(s.request.Tree, s.request.Partial) == 0 {
		return nil
	}
	s.survey()
	var plain *reading
	if len(pasted) > 0 {
		plain = s.parse(newDraft(s.lines), pasted)
	}
	// Pasted characters often explain everything, and then the search has nothing to add.
	if plain == nil || Misfits(plain.tree, s.request.Partial) > 0 {
		result := s.searchLines(pasted)
		if result != nil {
			return result
		}
	}
	if plain == nil {
		return nil
	}
	return s.result(plain, state{})
}

func (s *search) searchLines(pasted []Fault) *Result {
	best, ok := s.run()
	if !ok {
		return nil
	}
	text, faults := s.render(best.moves.list())
	s.doubtHidings(faults)
	s.doubtSplits(faults)
	faults = s.dropNeedless(text, faults, len(pasted) > 0)
	if len(faults) == 0 {
		return nil
	}
	found := s.parse(text, append(faults, pasted...))
	if found == nil || len(found.edits) == 0 || !s.improves(found) || s.setsMostAside(faults) {
		return nil
	}
	return s.result(found, best)
}

// whole reports whether the document parses to its end as it is.
func (r Request) whole() bool { return r.Tree != nil && !r.Tree.Dropped }

package tree

import (
	"slices"

	"github.com/yamend/yamend/model"
)

// Change is some edits, with the claim that the engine proves: the data changes only
// at the Touched nodes, and only the Grown collections and the parents of those gain entries.
// Its text ends lines with LF; the engine gives them the file's own line end.
type Change struct {
	Edits          []model.Edit
	Touched, Grown []*Node
}

// Join makes one change of several.
func Join(changes ...Change) Change {
	var joined Change
	for _, change := range changes {
		joined.Edits = append(joined.Edits, change.Edits...)
		joined.Touched = append(joined.Touched, change.Touched...)
		joined.Grown = append(joined.Grown, change.Grown...)
	}
	return joined
}

// Splice replaces bytes, and claims that no data changes.
func Splice(start, end int, text string) Change {
	return Change{Edits: []model.Edit{{Span: model.Span{Start: start, End: end}, Text: text}}}
}

// Touching adds nodes to those whose data may change.
func (c Change) Touching(nodes ...*Node) Change {
	c.Touched = append(slices.Clone(c.Touched), nodes...)
	return c
}

// Shifted returns the change for a text in which the document starts at an offset.
func (c Change) Shifted(offset int) Change {
	edits := make([]model.Edit, len(c.Edits))
	for i, edit := range c.Edits {
		edits[i] = model.Edit{Span: model.Span{Start: edit.Start + offset, End: edit.End + offset}, Text: edit.Text}
	}
	return Change{Edits: edits}
}

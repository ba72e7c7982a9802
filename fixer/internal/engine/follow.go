package engine

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/source"
	"github.com/yamend/yamend/model"
)

// Follow returns what the reference on a line points at: an object of the same folder or a part of that, or a file
// that a kustomization names. It fails where the line has no reference, or its other end is not here.
func (w *Workspace) Follow(r *Result, line int) (model.Related, bool) {
	name := r.context.Name
	// The result's own view has its questions recorded, and must not gain any.
	others := w.index.ViewFrom(name)
	lines := model.IndexLines(r.File.Text)
	span := model.Span{Start: lines.Start(line), End: lines.Start(line + 1)}

	own := link.NewSet(w.firstPassOf(name, others).objects)
	group := link.Group{Own: own, Others: w.neighboursOf(name, others), Source: name}
	if end, isFound := group.Follow(span); isFound {
		if end.Source != name {
			lines = model.IndexLines(others.Text(end.Source))
		}
		return model.Related{
			Path:    beside(r.File.Path, name, end.Source),
			Line:    lines.At(end.InSource().Start),
			Message: end.Kind + " " + end.Name.Text,
		}, true
	}

	named := r.namedOn(line)
	if others.Stat(named) == source.Folder {
		named = others.KustomizationIn(named)
	}
	if named == name || !slices.Contains(w.index.Reached(name), named) {
		return model.Related{}, false
	}
	return model.Related{Path: beside(r.File.Path, name, named), Line: 1, Message: "the file"}, true
}

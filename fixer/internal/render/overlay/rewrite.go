package overlay

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Translate turns a fix of the object's text into a repair of the text that a person wrote.
// It can do that for a fix that changes one key or one value, and fails for any other.
func (o *Object) Translate(fix *model.Fix) (Slip, bool) {
	edited, err := model.Apply(o.Text, fix.Edits)
	if err != nil {
		return Slip{}, false
	}
	after, err := tree.Parse(edited)
	if err != nil || len(after.Nodes) != len(o.Tree().Nodes) {
		return Slip{}, false
	}
	var was, now *tree.Node
	for i, n := range o.Tree().Nodes {
		other := after.Nodes[i]
		if n.Name() == other.Name() && n.Value == other.Value && n.Class == other.Class && n.Kind == other.Kind {
			continue
		}
		if was != nil {
			return Slip{}, false
		}
		was, now = n, other
	}
	from := o.Origin(was)
	if was == nil || was.Kind != now.Kind || from.Node == nil || !from.IsExact && from.Node.Text() != was.Text() {
		return Slip{}, false
	}
	slip := Slip{Place: from.At(from.Node)}
	slip.offer(from.Document, fix.Title, from.change(was, now))
	return slip, slip.Repairs != nil
}

// change makes at an origin what has been made of a built node. It has no edits where that cannot be done.
func (from Origin) change(was, now *tree.Node) tree.Change {
	pointer, isRenamed := from.pointer(), was.Name() != now.Name()
	switch {
	case isRenamed && pointer != nil:
		return from.SetString(pointer, strings.TrimSuffix(pointer.Text(), escaper.Replace(was.Name()))+escaper.Replace(now.Name()))
	case isRenamed && from.Node.Name() == was.Name():
		return from.Rename(from.Node, now.Name())
	case isRenamed || from.Node.Kind != tree.Scalar || !isSameValue(from.Node, was):
		return tree.Change{}
	case !now.IsString():
		return from.SetRaw(from.Node, now.Value)
	case was.Value == now.Value:
		// The build may have respelt the number that is to be quoted.
		return from.SetString(from.Node, from.Node.Value)
	}
	return from.SetString(from.Node, now.Value)
}

// mostCompared is the size of the largest collection whose children are looked up one by one.
const mostCompared = 500

// Unused lists the places of the object's source and patches that do not reach the cluster as they are written:
// values that the build replaces, entries that it removes, and the header of a patch that has a target.
func (o *Object) Unused() []Place {
	var places []Place
	for _, applied := range o.Patches() {
		if applied.Patch.Target != nil {
			places = append(places, applied.Header()...)
		}
		for _, n := range applied.Nodes {
			if o.plan.HasVar(n.Value) {
				places = append(places, applied.PlaceOf(applied.Span(n)))
			}
		}
	}
	if o.IsAbridged() {
		return places
	}
	source := o.Source()
	if source == nil || source.Root == nil {
		return places
	}
	var compare func(written, built *tree.Node)
	compare = func(written, built *tree.Node) {
		isText := written.Kind == tree.Scalar && written.IsString()
		if isText && (written.Value != built.Text() || o.plan.HasVar(written.Value)) {
			places = append(places, source.PlaceOf(source.Span(written)))
		}
		if len(written.Children) > mostCompared || written.Kind != built.Kind {
			return
		}
		for _, child := range written.Children {
			if other := counterpart(built, child); other != nil {
				compare(child, other)
			} else if child.Key != nil && !child.IsMerge() && !child.IsEmpty() {
				places = append(places, source.PlaceOf(source.Entry(child)))
			}
		}
	}
	if o.Tree().Root != nil {
		compare(source.Root, o.Tree().Root)
	}
	return places
}

// Header returns the places of the values by which a patch names its object.
func (d *Document) Header() []Place {
	var places []Place
	for _, path := range [][]string{{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "namespace"}} {
		if n := d.Root.Get(path...); n != nil {
			places = append(places, d.PlaceOf(d.Span(n)))
		}
	}
	return places
}

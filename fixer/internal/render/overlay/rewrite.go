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

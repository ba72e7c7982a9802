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

// Follow returns the edits after which a patch still applies to an object whose header has changed.
// They are of the patch's own header, or else of its target, and the document says of which file.
// Where it widens, a target loses its group and version, and so still selects the objects that have not changed.
func (a Applied) Follow(old, changed *tree.Node, widens bool) (*Document, []model.Edit) {
	// field is a part of the header as the patch names it, and what the object had and has there.
	type field struct {
		node     *tree.Node
		was, now string
	}
	was, now := headerOf(old), headerOf(changed)
	d := a.Document
	fields := []field{
		{a.Root.Get("apiVersion"), was.apiVersion, now.apiVersion},
		{a.Root.Get("kind"), was.kind, now.kind},
		{a.Root.Get("metadata", "name"), was.name, now.name},
	}
	if a.Patch.Target != nil {
		var entry *tree.Node
		d, entry = a.Patch.plan.Entry(a.Patch.Step)
		fields = []field{
			{entry.Get("target", "group"), was.gvk().Group, now.gvk().Group},
			{entry.Get("target", "version"), was.gvk().Version, now.gvk().Version},
			{entry.Get("target", "kind"), was.kind, now.kind},
			{entry.Get("target", "name"), was.name, now.name},
		}
	}
	var edits []model.Edit
	var gone []*tree.Node
	for _, each := range fields {
		switch n := each.node; {
		case n == nil || n.Text() != each.was || each.was == each.now:
		case widens && (n.Name() == "group" || n.Name() == "version"):
			gone = append(gone, n)
		default:
			edits = append(edits, d.SetString(n, each.now).Edits...)
		}
	}
	if gone != nil {
		edits = append(edits, d.Remove(gone...).Edits...)
	}
	return d, edits
}

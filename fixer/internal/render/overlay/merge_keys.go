package overlay

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// namedLists are the lists of a pod whose every item has a name.
var namedLists = []string{"containers", "initContainers", "env", "volumes", "volumeMounts", "imagePullSecrets", "webhooks"}

// MergeKeySlips finds the items of a patch that lack their name, and looks for that in the object which it patches.
func MergeKeySlips(d *Document, o *Object) []Slip {
	var slips []Slip
	for _, item := range d.Nodes {
		isItem := item.Key == nil && item.Parent != nil &&
			slices.Contains(namedLists, listName(item.Parent)) && !item.Within("metadata")
		isDirective := len(item.Children) == 1 && item.Get("$patch") != nil
		if !isItem || item.Get("name") != nil || isDirective || item.Kind != tree.Map && !item.IsNull() {
			continue
		}
		place := d.At(item)
		if !item.InFlow() {
			place = d.PlaceOf(model.Span{Start: d.Dash(item), End: d.Dash(item) + 1})
		}
		slip := Slip{Cause: NoMergeKey, Place: place}
		slip.Message = "this item of " + show(listName(item.Parent)) + " has no `name`"
		// Mounts are merged by their paths.
		slip.IsCertain = d.Root.Is(tree.Map) && item.Get("mountPath") == nil
		if slip.IsCertain {
			slip.Message += ", by which kustomize would merge it"
		}
		for _, name := range lostNames(item, d.Root, o.unpatched()) {
			slip.offer(d, "name it "+show(name), addName(d, item, name))
		}
		slips = append(slips, slip)
	}
	return slips
}

// unpatched returns the object's root as it was written, where there is one: a patch may have spoilt the built one.
func (o *Object) unpatched() *tree.Node {
	if source := o.Source(); source != nil {
		return source.Root
	}
	return o.Tree().Root
}

// listName returns the key of a list. That of an operation's value ends its pointer.
func listName(list *tree.Node) string {
	if pointer := list.Parent.Get("path"); pointer != nil && list.Name() == "value" {
		return path.Base(pointer.Text())
	}
	return list.Name()
}

func addName(d *Document, item *tree.Node, name string) tree.Change {
	if !item.InFlow() {
		after := d.Dash(item) + 1
		if end := tree.LineEnd(d.Text, after); strings.TrimSpace(d.Text[after:end]) == "" {
			gap := 1
			if len(item.Children) > 0 {
				gap = max(1, d.Column(item.Children[0].Begin())-d.Column(after))
			}
			return tree.Splice(after, end, strings.Repeat(" ", gap)+"name: "+tree.Spell(name))
		}
	}
	if len(item.Children) == 0 {
		return d.Append(item, tree.Pair("name", tree.Spell(name)))
	}
	return d.InsertBefore(item.Children[0], tree.Pair("name", tree.Spell(name)))
}

// lostNames returns the name that something shows an item to have had, or nothing.
// The root is that of its patch, and the target that of the patched object.
func lostNames(item, root, target *tree.Node) []string {
	way := wayTo(item.Parent)
	var others []*tree.Node
	if list, depth := follow(target, way); depth == len(way) {
		others = list.Items()
	}
	taken := namesUnder(item.Parent, listName(item.Parent))
	var free, alike []string
	bestLikeness := 1
	for _, other := range others {
		name := other.Get("name").Text()
		if name == "" || slices.Contains(taken, name) {
			continue
		}
		free = append(free, name)
		if likeness := likenessOf(item, other); likeness > bestLikeness {
			alike, bestLikeness = []string{name}, likeness
		} else if likeness == bestLikeness {
			alike = append(alike, name)
		}
	}
	unpaired := func(in, without string) []string {
		paired := slices.Concat(namesUnder(root, without), namesUnder(target, without))
		return slices.DeleteFunc(namesUnder(root, in), func(name string) bool { return slices.Contains(paired, name) })
	}
	var paired []string
	switch listName(item.Parent) {
	case "volumes":
		paired = unpaired("volumeMounts", "volumes")
	case "volumeMounts":
		paired = unpaired("volumes", "volumeMounts")
	case "containers", "webhooks":
		if len(free) == 1 {
			return free
		}
	}
	for _, names := range [][]string{paired, alike} {
		if len(names) == 1 {
			return names
		}
	}
	return nil
}

// namesUnder lists the names of the items of all lists with some key, each once.
func namesUnder(root *tree.Node, list string) []string {
	var names []string
	for n := range root.Walk() {
		if name := n.Get("name").Text(); name != "" && n.Key == nil && n.Parent != nil && listName(n.Parent) == list {
			names = append(names, name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// likenessOf counts the values that two items share. An image counts without its tag.
func likenessOf(item, other *tree.Node) int {
	count := 0
	for _, child := range item.Children {
		twin := counterpart(other, child)
		switch {
		case twin == nil:
		case child.Kind != tree.Scalar:
			count += likenessOf(child, twin)
		case child.Name() == "value" || child.Class != tree.String:
			// Many variables are "true", and many mounts are read-only.
		case child.Name() == "image" && strings.Split(child.Text(), ":")[0] == strings.Split(twin.Text(), ":")[0],
			child.Text() == twin.Text():
			count++
		}
	}
	return count
}

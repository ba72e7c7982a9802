package fields

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// relocate finds a map near an unknown entry that has a field of its name, and offers to move the entry there.
// The layout search has already tried every move that indentation alone can make.
func relocate(d *rule.Shape, n *tree.Node) (home string, fixes []*rule.Fix) {
	if len(n.Parent.Children) > 200 {
		return "", nil
	}
	if n.Parent.Type.Name == "LabelSelector" && n.Is(tree.Scalar) {
		return "under `matchLabels`", wrapLabels(d, n.Parent)
	}
	moved := d.Move(d.RawKey(n), n)
	for _, place := range placesFor(n) {
		if place.path == nil && place.in.Own(n.Name()) != nil {
			continue
		}
		name := strings.TrimPrefix(strings.Join(append([]string{place.in.Path()}, place.path...), "."), ".")
		if name = "in " + rule.Show(name); name == "in ``" {
			name = "at the top level"
		}
		home = cmp.Or(home, name)
		change := tree.Join(d.RemoveMoved(n, moved), d.Put(place.in, place.path, moved))
		if place.in == n.Parent {
			change = d.Replace(n, tree.Under(place.path, d.Carry(d.RawKey(n), n))...)
		}
		if fixes = append(fixes, rule.Review("move it to stand "+name, change)...); len(fixes) == 3 {
			break
		}
	}
	return home, fixes
}

// place is a map, and the keys that are still to be written under it.
type place struct {
	in   *tree.Node
	path []string
}

// placesFor lists the maps that could hold an entry, the nearest first: those around it, those beside it, and those not yet written.
func placesFor(n *tree.Node) []place {
	takes := func(typ *schema.Type) bool {
		field := typ.Field(n.Name())
		return field != nil && field.To == 0 && roughlyFits(n, field.Type())
	}
	var places []place
	for outer, levels := n.Parent.Parent, 0; outer != nil && levels < 4; outer, levels = outer.Parent, levels+1 {
		if outer.Kind == tree.Map && takes(outer.Type) {
			places = append(places, place{in: outer})
		}
	}
	level := n.Parent.Children
	for depth := 0; depth < 4 && places == nil && len(level) < 500; depth++ {
		var next []*tree.Node
		for _, inner := range level {
			if inner != n && inner.Type.Known() && !ignored(inner) {
				if next = append(next, inner.Children...); (inner.Kind == tree.Map || inner.IsNull()) && takes(inner.Type) {
					places = append(places, place{in: inner})
				}
			}
		}
		level = next
	}
	if places != nil {
		return places
	}
	for _, field := range n.Parent.Type.Fields {
		quantities := field.Type().Is(schema.Map) && field.Type().Elem.Is(schema.Quantity) && slices.Contains([]string{"cpu", "memory", "storage"}, n.Name())
		if field.Name != "status" && n.Parent.Own(field.Name) == nil && (takes(field.Type()) || quantities) {
			places = append(places, place{n.Parent, []string{field.Name}})
		}
	}
	slices.SortStableFunc(places, func(a, b place) int {
		return strings.Count(b.path[0], "requests") - strings.Count(a.path[0], "requests")
	})
	if len(places) > 2 {
		return nil // a name as common as that says nothing of where it belongs
	}
	return places
}

// wrapLabels puts a selector's bare labels under matchLabels.
func wrapLabels(d *rule.Shape, selector *tree.Node) []*rule.Fix {
	if selector.Key == nil || slices.ContainsFunc(selector.Children, func(n *tree.Node) bool { return n.Field != nil }) {
		return nil
	}
	d.Claim(selector)
	return rule.Review("put the labels under `matchLabels`", d.Replace(selector, tree.Nest(d.RawKey(selector), d.Carry("matchLabels", selector))))
}

package fields

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// These bound only the search for a place to suggest. The unknown key itself is always reported.
const (
	mostSiblings = 200
	mostLevels   = 4
	widestLevel  = 500
	mostMoves    = 3
	// A name that more new maps than this could hold says nothing of where it belongs.
	mostNewPlaces = 2
)

// relocate finds a map near an unknown entry that has a field of its name, and offers to move the entry there.
// The layout search has already tried every move that indentation alone can make.
func relocate(d *rule.Shape, n *tree.Node) (home string, fixes []*rule.Fix) {
	if len(n.Parent.Children) > mostSiblings {
		return "", nil
	}
	if n.Parent.Type.Name == "LabelSelector" && n.Is(tree.Scalar) {
		return "under `matchLabels`", wrapLabels(d, n.Parent)
	}
	for _, to := range placesFor(n) {
		isTaken := to.path == nil && to.in.Own(n.Name()) != nil
		if isTaken || len(fixes) == mostMoves {
			continue
		}
		home = cmp.Or(home, to.String())
		fixes = append(fixes, rule.Review("move it to stand "+to.String(), moveTo(d, n, to))...)
	}
	return home, fixes
}

// place is a map, and the keys that are still to be written under it.
type place struct {
	in   *tree.Node
	path []string
}

func (p place) String() string {
	keys := append([]string{p.in.Path()}, p.path...)
	path := strings.TrimPrefix(strings.Join(keys, "."), ".")
	if path == "" {
		return "at the top level"
	}
	return "in " + rule.Show(path)
}

func moveTo(d *rule.Shape, n *tree.Node, to place) tree.Change {
	if to.in == n.Parent {
		return d.Replace(n, tree.Under(to.path, d.Carry(d.RawKey(n), n))...)
	}
	moved := d.Move(d.RawKey(n), n)
	return tree.Join(d.RemoveMoved(n, moved), d.Put(to.in, to.path, moved))
}

// placesFor lists the maps that could hold an entry: those around it, or else those beside it,
// or else those that are not yet written.
func placesFor(n *tree.Node) []place {
	for _, search := range []func(*tree.Node) []place{placesAround, placesBeside, newPlaces} {
		places := search(n)
		if places != nil {
			return places
		}
	}
	return nil
}

// takes reports whether a type has a field for an entry, in the newest release.
func takes(typ *schema.Type, n *tree.Node) bool {
	field := typ.Field(n.Name())
	return field != nil && field.To == 0 && roughlyFits(n, field.Type())
}

func placesAround(n *tree.Node) []place {
	var places []place
	outer := n.Parent.Parent
	for level := 0; outer != nil && level < mostLevels; level++ {
		if outer.Kind == tree.Map && takes(outer.Type, n) {
			places = append(places, place{in: outer})
		}
		outer = outer.Parent
	}
	return places
}

// placesBeside looks down into an entry's siblings, and stops at the first level that has a place.
func placesBeside(n *tree.Node) []place {
	var places []place
	level := n.Parent.Children
	for depth := 0; depth < mostLevels && places == nil && len(level) < widestLevel; depth++ {
		var next []*tree.Node
		for _, inner := range level {
			if inner == n || !inner.Type.Known() || rule.IsIgnoredByServer(inner) {
				continue
			}
			next = append(next, inner.Children...)
			if (inner.Kind == tree.Map || inner.IsNull()) && takes(inner.Type, n) {
				places = append(places, place{in: inner})
			}
		}
		level = next
	}
	return places
}

// newPlaces lists the fields that an entry's own map lacks, and that could hold the entry.
func newPlaces(n *tree.Node) []place {
	isResource := slices.Contains([]string{"cpu", "memory", "storage"}, n.Name())
	var places []place
	for _, field := range n.Parent.Type.Fields {
		if field.Name == "status" || n.Parent.Own(field.Name) != nil {
			continue
		}
		holdsQuantities := field.Type().Is(schema.Map) && field.Type().Elem.Is(schema.Quantity)
		if !takes(field.Type(), n) && (!isResource || !holdsQuantities) {
			continue
		}
		found := place{n.Parent, []string{field.Name}}
		if field.Name == "requests" {
			places = slices.Insert(places, 0, found) // a request is the likelier of the two
		} else {
			places = append(places, found)
		}
	}
	if len(places) > mostNewPlaces {
		return nil
	}
	return places
}

// wrapLabels puts a selector's bare labels under matchLabels.
func wrapLabels(d *rule.Shape, selector *tree.Node) []*rule.Fix {
	hasFields := slices.ContainsFunc(selector.Children, func(n *tree.Node) bool { return n.Field != nil })
	if selector.Key == nil || hasFields {
		return nil
	}
	d.Claim(selector)
	wrapped := tree.Nest(d.RawKey(selector), d.Carry("matchLabels", selector))
	return rule.Review("put the labels under `matchLabels`", d.Replace(selector, wrapped))
}

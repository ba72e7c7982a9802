package link

import (
	"slices"
	"strings"
)

// Group is the objects that are applied together, as one source sees them.
type Group struct {
	// Own holds that source's objects as they now are. Others may be nil. Its objects of the same Source are out of
	// date, and are passed over.
	Own, Others *Set
	Source      string
}

// mostCompared bounds the objects that one look-up goes through. A name or a label that more share than this
// tells nothing, and whatever asks for it is taken to be satisfied.
const mostCompared = 200

// lookUp returns the objects under a key of one of the tables. It fails where there are too many.
func lookUp[K comparable](g Group, table func(*Set) map[K][]int32, key K) ([]Placed, bool) {
	return g.objectsAt(table(g.Own)[key], filedIn(g.Others, table)[key])
}

// objectsAt returns the objects with some indexes, of the group's own and of the others.
func (g Group) objectsAt(own, others []int32) ([]Placed, bool) {
	if len(own) > mostCompared || len(others) > mostCompared {
		return nil, false
	}
	found := slices.Grow([]Placed(nil), len(own)+len(others))
	for _, index := range own {
		found = append(found, g.Own.Objects[index])
	}
	for _, index := range others {
		if other := g.Others.Objects[index]; other.Source != g.Source {
			found = append(found, other)
		}
	}
	return found, true
}

// isIn reports whether an object may be in a namespace. Whoever applies a file may give it any.
func (o *Object) isIn(namespace string) bool {
	isOfCluster := strings.HasPrefix(o.Kind, "Cluster")
	return o.Namespace == namespace || o.Namespace == "" || namespace == "" || namespace == AnyNamespace || isOfCluster
}

// Named returns the objects that a reference may mean, whatever the case of its kind. It fails where there are too many.
func (g Group) Named(reference Reference) ([]Placed, bool) {
	found, isKnown := lookUp(g, byName, reference.Name.Text)
	return slices.DeleteFunc(found, func(o Placed) bool {
		return !strings.EqualFold(o.Kind, reference.Kind) || !o.isIn(reference.Namespace)
	}), isKnown
}

// IsMentioned reports whether an object of another kind names a name, and so may use or make what has it.
func (g Group) IsMentioned(name string) bool {
	found, isKnown := lookUp(g, byUse, "mention "+name)
	return !isKnown || len(found) > 0
}

// IsUsed reports whether anything refers to an object.
func (g Group) IsUsed(object Placed) bool {
	found, isKnown := lookUp(g, byUse, object.Kind+" "+object.Name.Text)
	return !isKnown || len(found) > 0 || g.IsMentioned(object.Name.Text)
}

// Nearest returns the object that a reference to nothing was most likely meant for, if there is evidence of one.
func (g Group) Nearest(reference Reference) (Placed, bool) {
	var best Placed
	bestLikeness := Unlike
	own, others := filedIn(g.Own, byNearName(reference.Kind)), filedIn(g.Others, byNearName(reference.Kind))
	for _, key := range nearKeys(reference.Kind, reference.Name.Text) {
		found, _ := g.objectsAt(own[key], others[key])
		for _, object := range found {
			likeness := Compare(reference.Kind, reference.Name.Text, object.Name.Text)
			isBetter := likeness > bestLikeness && object.isIn(reference.Namespace)
			if isBetter && (likeness == Slip || !g.IsUsed(object)) {
				best, bestLikeness = object, likeness
			}
		}
	}
	return best, bestLikeness != Unlike
}

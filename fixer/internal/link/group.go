package link

import (
	"slices"
	"strings"
	"sync"
)

// Set is some objects, filed for look-up. It never changes, and is safe for concurrent use.
type Set struct {
	Objects []Placed
	// The files are made on first use. Most checks need only the first.
	byName, byLabel, byUse file[string]
	// byNearName has a file for each kind, since it is many times as large as the others, and only a fault needs it.
	byNearName func() map[string]file[uint64]
}

// file returns the indexes of some objects by their keys.
type file[K comparable] func() map[K][]int32

// NewSet files some objects.
func NewSet(objects []Placed) *Set {
	all := make([]int32, len(objects))
	for i := range all {
		all[i] = int32(i)
	}
	byNearName := func() map[string]file[uint64] {
		files := map[string]file[uint64]{}
		for kind, indexes := range fileBy(objects, all, func(o Placed) []string { return []string{o.Kind} })() {
			files[kind] = fileBy(objects, indexes, func(o Placed) []uint64 { return nearKeys(o.Kind, o.Name.Text) })
		}
		return files
	}
	return &Set{
		Objects:    objects,
		byName:     fileBy(objects, all, func(o Placed) []string { return []string{o.Name.Text} }),
		byLabel:    fileBy(objects, all, labelKeys),
		byUse:      fileBy(objects, all, useKeys),
		byNearName: sync.OnceValue(byNearName),
	}
}

// fileBy files the objects that have some indexes.
func fileBy[K comparable](objects []Placed, indexes []int32, keysOf func(Placed) []K) file[K] {
	return sync.OnceValue(func() map[K][]int32 {
		filed := make(map[K][]int32, len(indexes))
		for i, index := range indexes {
			for _, key := range keysOf(objects[index]) {
				if earlier := filed[key]; earlier != nil {
					filed[key] = append(earlier, index)
				} else {
					filed[key] = indexes[i : i+1 : i+1] // most keys have one object, and so need no slice of their own
				}
			}
		}
		return filed
	})
}

func prefixed(prefix string, keys []string) []string {
	for i := range keys {
		keys[i] = prefix + " " + keys[i]
	}
	return keys
}

func (l Label) String() string { return l.Key.Text + "=" + l.Value.Text }

// labelKeys files an object under each of its labels, and under each value whatever its key.
func labelKeys(o Placed) []string {
	var keys []string
	for _, label := range o.Labels {
		keys = append(keys, label.String(), "="+label.Value.Text)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// useKeys files an object under what it refers to, what it mentions, and the first label that it selects by.
func useKeys(o Placed) []string {
	keys := prefixed("mention", slices.Clone(o.Mentions))
	for _, reference := range o.References {
		keys = append(keys, reference.Kind+" "+reference.Name.Text)
	}
	if o.Selector != nil {
		for _, label := range o.Selector.Labels {
			keys = append(keys, o.Kind+" selects "+label.String())
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Group is the objects that are applied together, as one source sees them.
type Group struct {
	// Own holds that source's objects as they now are. Others may be nil, and what it holds of Source is out of date.
	Own, Others *Set
	Source      string
}

// mostCompared bounds the objects that one look-up goes through. A name or a label that more share than this
// tells nothing, and whatever asks for it is taken to be satisfied.
const mostCompared = 200

// lookUp returns the objects under a key of one of the files. It fails where there are too many.
func lookUp[K comparable](g Group, file func(*Set) map[K][]int32, key K) ([]Placed, bool) {
	return g.objectsAt(file(g.Own)[key], filedIn(g.Others, file)[key])
}

// filedIn returns one of the files of a set that may be nil.
func filedIn[K comparable](s *Set, file func(*Set) map[K][]int32) map[K][]int32 {
	if s == nil {
		return nil
	}
	return file(s)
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

func byName(s *Set) map[string][]int32  { return s.byName() }
func byLabel(s *Set) map[string][]int32 { return s.byLabel() }
func byUse(s *Set) map[string][]int32   { return s.byUse() }

func byNearName(kind string) func(*Set) map[uint64][]int32 {
	return func(s *Set) map[uint64][]int32 {
		if ofKind := s.byNearName()[kind]; ofKind != nil {
			return ofKind()
		}
		return nil
	}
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
			if likeness > bestLikeness && object.isIn(reference.Namespace) && (likeness == Slip || !g.IsUsed(object)) {
				best, bestLikeness = object, likeness
			}
		}
	}
	return best, bestLikeness != Unlike
}

// mayPick reports whether an object is of the sort that an owner's selector picks, and in a namespace where it looks.
func mayPick(owner, object Placed) bool {
	isOfSort := object.HasPods
	if owner.Selector.OfServices {
		isOfSort = object.Kind == "Service"
	}
	if owner.Selector.Namespaces == nil {
		return isOfSort && object.isIn(owner.Namespace)
	}
	return isOfSort && slices.ContainsFunc(owner.Selector.Namespaces, object.isIn)
}

// Lacking returns the labels of a selector that an object does not have.
func (s *Selector) Lacking(object *Object) []Label {
	has := make(map[[2]string]bool, len(object.Labels))
	for _, label := range object.Labels {
		has[[2]string{label.Key.Text, label.Value.Text}] = true
	}
	return slices.DeleteFunc(slices.Clone(s.Labels), func(label Label) bool { return has[[2]string{label.Key.Text, label.Value.Text}] })
}

// Selected returns the objects that an owner's selector picks. It fails where too many share each of its labels.
func (g Group) Selected(owner Placed) ([]Placed, bool) {
	for _, label := range owner.Selector.Labels {
		if found, isKnown := lookUp(g, byLabel, label.String()); isKnown {
			return slices.DeleteFunc(found, func(o Placed) bool {
				return !mayPick(owner, o) || len(owner.Selector.Lacking(o.Object)) > 0
			}), true
		}
	}
	return nil, false
}

// Akin returns the objects that an owner's selector could pick, and that share its name or a value with it.
func (g Group) Akin(owner Placed) []Placed {
	akin, _ := lookUp(g, byName, owner.Name.Text)
	// A selector seldom has more labels than this, and the first few are enough to find what is akin.
	const mostLabels = 8
	for _, label := range owner.Selector.Labels[:min(len(owner.Selector.Labels), mostLabels)] {
		found, _ := lookUp(g, byLabel, "="+label.Value.Text)
		akin = append(akin, found...)
		for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Pod", "Service"} {
			if near, isFound := g.Nearest(Reference{Kind: kind, Name: label.Value}); isFound {
				akin = append(akin, near)
			}
		}
	}
	return slices.DeleteFunc(akin, func(o Placed) bool { return !mayPick(owner, o) || o.Object == owner.Object })
}

// IsPicked reports whether any selector of some kind of owner picks an object.
func (g Group) IsPicked(object Placed, ownerKind string) bool {
	for _, label := range object.Labels {
		owners, _ := lookUp(g, byUse, ownerKind+" selects "+label.String())
		picks := func(owner Placed) bool {
			return mayPick(owner, object) && len(owner.Selector.Lacking(object.Object)) == 0
		}
		if slices.ContainsFunc(owners, picks) {
			return true
		}
	}
	return false
}

package index

import (
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/yamend/yamend/fixer/internal/schema"
)

// View is what the check of one file sees of the others. It records each question whose answer an edit
// could change. The check's result then stands for any snapshot that gives the same answers.
//
// A view is safe for concurrent use.
type View struct {
	index *Index
	// name is the file that is being checked.
	name string

	lock sync.Mutex
	// asked holds, for each question, a function that asks it of another index and compares.
	asked              map[question]func(*Index) bool
	hasAskedAboutKinds bool
}

type question struct{ about, name string }

// ViewFrom starts the view of a file.
func (x *Index) ViewFrom(name string) *View {
	return &View{index: x, name: name, asked: map[question]func(*Index) bool{}}
}

// ask puts a question to the index, and records the answer.
func ask[T any](v *View, q question, answer func(*Index) T, equal func(a, b T) bool) T {
	got := answer(v.index)
	v.lock.Lock()
	defer v.lock.Unlock()
	v.hasAskedAboutKinds = v.hasAskedAboutKinds || q.about == aboutKind
	if v.asked[q] == nil {
		v.asked[q] = func(other *Index) bool { return equal(answer(other), got) }
	}
	return got
}

func same[T comparable](a, b T) bool { return a == b }

// HoldsIn reports whether another index gives every answer that this view has given.
func (v *View) HoldsIn(other *Index) bool { return v.holdsIn(other, "") }

// HasKindsOf reports whether this view would give an earlier one's answers about kinds. The check of a single
// document sees nothing else of other files.
func (v *View) HasKindsOf(earlier *View) bool { return earlier.holdsIn(v.index, aboutKind) }

// holdsIn asks the questions about one subject again, or all of them for "".
func (v *View) holdsIn(other *Index, about string) bool {
	// An answer may need a build that asks this very view, so the lock is not held meanwhile.
	v.lock.Lock()
	asked := maps.Clone(v.asked)
	v.lock.Unlock()
	for q, holds := range asked {
		if (about == "" || q.about == about) && !holds(other) {
			return false
		}
	}
	return true
}

// InheritKinds takes on the questions about kinds of an earlier view, whose documents' results are to be reused.
func (v *View) InheritKinds(earlier *View) {
	earlier.lock.Lock()
	defer earlier.lock.Unlock()
	for q, holds := range earlier.asked {
		if q.about == aboutKind {
			v.asked[q] = holds
		}
	}
}

// HasAskedAboutKinds reports whether the check of any document has looked beyond the built-in kinds.
func (v *View) HasAskedAboutKinds() bool {
	v.lock.Lock()
	defer v.lock.Unlock()
	return v.hasAskedAboutKinds
}

const aboutKind = "kind"

// Kinds returns the registry of the kinds that the file's documents may name.
func (v *View) Kinds() schema.Registry {
	custom := func(group, kind string) []*schema.Kind {
		nearest := func(x *Index) []*schema.Kind { return x.versionsOf(group, kind, v.name) }
		return ask(v, question{aboutKind, group + "/" + kind}, nearest, slices.Equal)
	}
	isPatched := func(kind string) bool {
		return ask(v, question{aboutKind, "patched " + kind}, func(x *Index) bool { return x.patchedKinds()[kind] }, same)
	}
	isPatchedByFlux := func(kind string) bool {
		selects := func(x *Index) bool { return slices.Contains(x.deliveryTo(v.name).Patched, kind) }
		return ask(v, question{aboutKind, "patched by Flux " + kind}, selects, same)
	}
	return schema.Registry{Custom: custom, Patched: isPatched, PatchedByFlux: isPatchedByFlux}
}

// IsTrusted reports whether a kind's schema is known to be the cluster's. A CRD is if it was given, or lies in the
// file's folder or one next to it. One that merely lies somewhere in the same tree may be of another version than
// the cluster has.
func (v *View) IsTrusted(kind *schema.Kind) bool {
	if kind.Origin == schema.BuiltIn || kind.Origin == schema.Bundled {
		return kind.Origin == schema.BuiltIn
	}
	home, folder := path.Dir(kind.Source), path.Dir(v.name)
	isNear := path.Dir(home) == path.Dir(folder) || path.Dir(home) == folder || home == path.Dir(folder)
	return isNear || v.index.isGiven(kind.Source)
}

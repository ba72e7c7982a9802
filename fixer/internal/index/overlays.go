package index

import (
	"slices"
	"sync"

	"github.com/yamend/yamend/fixer/internal/classify"
)

// This file says which kustomizations are built, and which of those builds a file goes into.

// Role is the part that a kustomization plays among those that are known.
type Role uint8

// The roles.
const (
	// An Unbuilt kustomization cannot be built by itself: it is a component, or leads back to itself.
	Unbuilt Role = iota
	// A Base has objects that other kustomizations change further.
	Base
	// An Overlay has objects that reach the cluster as it builds them.
	Overlay
	// A List only gathers resources, and passes them on to the cluster as they are.
	// It needs no build, so a large tree of applications is built one application at a time.
	List
)

// destiny is where the objects of a file end up.
type destiny struct {
	// overlays are the kustomizations with the role Overlay that take the file in, in order.
	overlays []string
	// isBare is true where the file also reaches the cluster through no overlay.
	isBare bool
}

// destinies finds each destiny once.
type destinies struct {
	lock   sync.Mutex
	byName map[string]destiny
}

func (x *Index) destinyOf(name string) destiny {
	u := x.uses()
	u.destinies.lock.Lock()
	defer u.destinies.lock.Unlock()
	return x.findDestiny(u, name)
}

func (x *Index) findDestiny(u *usage, name string) destiny {
	found, isKnown := u.destinies.byName[name]
	if isKnown {
		return found
	}
	found.isBare = len(u.namedBy[name]) == 0
	for _, parent := range u.namedBy[name] {
		if u.cycles[parent] == u.cycles[name] {
			return destiny{}
		}
		above := x.findDestiny(u, parent)
		found.overlays = append(found.overlays, above.overlays...)
		switch x.roleBy(parent, above) {
		case Overlay:
			found.overlays = append(found.overlays, parent)
		case List:
			found.isBare = true
		}
	}
	found.overlays = sorted(found.overlays)
	u.destinies.byName[name] = found
	return found
}

func (x *Index) roleBy(name string, its destiny) Role {
	read := x.kustomization(name)
	reachesCluster := its.isBare || its.overlays != nil
	switch {
	case read.isComponent || !reachesCluster:
		return Unbuilt
	case !its.isBare:
		return Base
	case read.onlyGathers:
		return List
	}
	return Overlay
}

// RoleOf returns the role of a kustomization.
func (v *View) RoleOf(name string) Role {
	role := func(x *Index) Role {
		if !classify.IsKustomization(name) || x.uses().cycles[name] == 0 {
			return Unbuilt
		}
		return x.roleBy(name, x.destinyOf(name))
	}
	return ask(v, question{"role", name}, role, same)
}

// LeadsTo reports whether a kustomization leads to a file, or is that file itself.
func (v *View) LeadsTo(kustomization, name string) bool {
	leads := func(x *Index) bool { return kustomization == name || slices.Contains(x.Reached(kustomization), name) }
	return ask(v, question{"leads from " + kustomization, name}, leads, same)
}

// Overlays returns the overlays that build the file into their objects, and whether it also reaches the cluster as it is.
func (v *View) Overlays() (overlays []string, isBare bool) {
	equal := func(a, b destiny) bool { return a.isBare == b.isBare && slices.Equal(a.overlays, b.overlays) }
	its := ask(v, question{"destiny", v.name}, func(x *Index) destiny { return x.destinyOf(v.name) }, equal)
	return its.overlays, its.isBare
}

package index

import (
	"maps"
	"slices"
)

// StartOf returns the kustomization to build in order to try the named one. That is mostly the named one itself.
// For a Component it is the nearest user that is no Component. Where it has no such user, isComponent is true.
func (x *Index) StartOf(name string) (start string, isComponent bool) {
	if !x.kustomization(name).isComponent {
		return name, false
	}
	named := x.uses().named
	all := slices.Sorted(maps.Keys(named))
	for components := []string{name}; len(components) > 0; components = components[1:] {
		for i, user := range all {
			if !slices.Contains(named[user], components[0]) {
				continue
			}
			if !x.kustomization(user).isComponent {
				return user, false
			}
			components = append(components, user)
			all[i] = "" // so that a cycle ends
		}
	}
	return name, true
}

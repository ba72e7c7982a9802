package schema

import "slices"

// Registry knows every kind that a document may name. A custom kind is a Kind like a built-in one, but for its Origin.
type Registry struct {
	// Custom returns the versions of a kind that the project defines, or nil. Those win over bundled ones.
	// It may itself be nil.
	Custom func(group, name string) []*Kind
	// Patched reports whether a patch somewhere in the project selects objects of a kind. It may be nil.
	Patched func(name string) bool
	// PatchedByFlux is the same for the patches of the Flux Kustomizations that apply the file. It may be nil.
	PatchedByFlux func(name string) bool
}

// IsPatchedByFlux reports whether the file's objects of a kind get a patch that no kustomization shows.
func (r Registry) IsPatchedByFlux(name string) bool {
	return r.PatchedByFlux != nil && r.PatchedByFlux(name)
}

// IsPatched reports whether objects of a kind may get more fields on their way to the cluster.
func (r Registry) IsPatched(name string) bool { return r.Patched != nil && r.Patched(name) }

// Versions returns the versions that a kind has in the group of an apiVersion.
func (r Registry) Versions(apiVersion, name string) []*Kind {
	group := Group(apiVersion)
	if !IsCustomGroup(group) {
		inOtherGroup := func(kind *Kind) bool { return Group(kind.APIVersion) != group }
		return slices.DeleteFunc(slices.Clone(Versions(name)), inOtherGroup)
	}
	if r.Custom != nil {
		if own := r.Custom(group, name); own != nil {
			return own
		}
	}
	return BundledVersions(group, name)
}

// Lookup returns a kind in one version, or nil.
func (r Registry) Lookup(apiVersion, name string) *Kind {
	if kind := Lookup(apiVersion, name); kind != nil {
		return kind
	}
	for _, kind := range r.Versions(apiVersion, name) {
		if kind.APIVersion == apiVersion && kind.GoesBy(name) {
			return kind
		}
	}
	return nil
}

// Served returns the versions of a kind if they are known to be all that a cluster serves, or else nil.
func (r Registry) Served(apiVersion, name string) []*Kind {
	versions := r.Versions(apiVersion, name)
	if len(versions) == 0 || versions[0].Origin != FromCRD {
		return nil
	}
	return versions
}

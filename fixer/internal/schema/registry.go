package schema

import (
	"slices"
	"strings"
)

// Registry knows every kind that a document may name. A custom kind is a Kind like a built-in one, but for its Source.
type Registry struct {
	// Custom returns the served versions of a kind that a CRD defines, or nil. It may itself be nil.
	Custom func(group, name string) []*Kind
}

// Versions returns the versions that a kind has in the group of an apiVersion.
func (r Registry) Versions(apiVersion, name string) []*Kind {
	group := Group(apiVersion)
	if !IsCustomGroup(group) {
		inOtherGroup := func(kind *Kind) bool { return Group(kind.APIVersion) != group }
		return slices.DeleteFunc(slices.Clone(Versions(name)), inOtherGroup)
	}
	if r.Custom == nil {
		return nil
	}
	return r.Custom(group, name)
}

// Lookup returns a kind in one version, or nil.
func (r Registry) Lookup(apiVersion, name string) *Kind {
	if kind := Lookup(apiVersion, name); kind != nil {
		return kind
	}
	for _, kind := range r.Versions(apiVersion, name) {
		if kind.APIVersion == apiVersion {
			return kind
		}
	}
	return nil
}

// IsCustomGroup reports whether a CRD could define the kinds of a group. Its name must have a dot.
func IsCustomGroup(group string) bool { return strings.Contains(group, ".") && !BuiltinGroup(group) }

// NewCustomKind makes one version of a kind that the CRD in a file defines.
func NewCustomKind(apiVersion, name, source string, typ *Type) *Kind {
	return &Kind{APIVersion: apiVersion, Name: name, Source: source, custom: typ}
}

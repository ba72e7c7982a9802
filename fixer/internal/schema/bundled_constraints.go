package schema

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/constraint"
)

// withOwnConstraints adds to a bundled kind's type the constraints that yamend has written for it.
func withOwnConstraints(root *Type, group, kind string) *Type {
	for _, place := range constraint.OfBundled(group, kind) {
		root = withConstraints(root, place.Path, place.Constraints)
	}
	return root
}

// withConstraints returns a type that has more constraints at a path, where a list stands for its items.
// Bundled types are shared between kinds, so those on the way are copied. A version may lack the path.
func withConstraints(typ *Type, path constraint.Path, more []*constraint.Constraint) *Type {
	made := *typ
	switch {
	case typ.Is(List):
		made.Elem = withConstraints(typ.Elem, path, more)
	case len(path) == 0:
		made.Constraints = slices.Concat(typ.Constraints, more)
	case typ.Field(path[0]) != nil:
		old := typ.Field(path[0])
		field := NewField(old.Name, withConstraints(old.Type(), path[1:], more))
		field.Need, field.Enum = old.Need, old.Enum
		fields := slices.Clone(typ.Fields)
		fields[slices.Index(fields, old)] = field
		made = *NewObject("", fields)
		made.Open, made.Constraints = typ.Open, typ.Constraints
	}
	return &made
}

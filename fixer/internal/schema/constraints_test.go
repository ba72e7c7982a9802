package schema

import (
	"slices"
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/constraint"
)

// A misspelt name in a table would otherwise be a check that never fails.
func TestEveryConstraintNamesFieldsThatExist(t *testing.T) {
	versions := map[string][]*Type{}
	for line := range strings.Lines(typeTable) {
		typ := Named(strings.Fields(line)[0])
		versions[typ.Family()] = append(versions[typ.Family()], typ)
	}
	for _, family := range constraint.Families() {
		if versions[family] == nil {
			t.Errorf("there is no type %s", family)
			continue
		}
		for _, each := range constraint.Of(family) {
			for _, path := range pathsOf(each) {
				leads := func(typ *Type) bool { return hasPath(typ, path) }
				if !slices.ContainsFunc(versions[family], leads) {
					t.Errorf("%s has no %s", family, path)
				}
			}
		}
	}
}

// pathsOf leaves out the paths that start further out, since a type does not know what holds it.
func pathsOf(c *constraint.Constraint) []constraint.Path {
	paths := slices.Clone(c.Paths)
	if test, ok := c.Test.(constraint.Uniqueness); ok {
		for _, key := range test.Keys {
			paths = append(paths, slices.Concat(c.Paths[0], key))
		}
	}
	for _, condition := range c.Conditions {
		paths = append(paths, condition.Path)
	}
	return slices.DeleteFunc(paths, func(path constraint.Path) bool {
		return len(path) > 0 && (path[0] == constraint.Parent || path[0] == constraint.Root)
	})
}

func hasPath(typ *Type, path constraint.Path) bool {
	for _, key := range path {
		for typ.Is(List) {
			typ = typ.Elem
		}
		typ = typ.Child(key)
	}
	return typ != nil
}

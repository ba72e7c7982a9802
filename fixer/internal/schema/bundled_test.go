package schema

import (
	"slices"
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/constraint"
)

func TestEveryBundledTypeIsWholeAndTheyStayWithinTheirBudget(t *testing.T) {
	const budget = 3 << 20
	if size := len(bundledKindTable) + len(bundledTypeTable); size > budget {
		t.Errorf("the bundled schemas take %d bytes", size)
	}
	for line := range strings.Lines(bundledTypeTable) {
		typ := Named(strings.Fields(line)[0])
		if (typ.Is(List) || typ.Is(Map)) && typ.Elem == nil {
			t.Errorf("no type for the items of %s", line)
		}
		for _, field := range typ.Fields {
			isBundled := strings.HasPrefix(field.expression, bundledMark)
			if isBundled && !strings.HasPrefix(linesFrom(bundledTypeTable, field.expression), field.expression+" ") {
				t.Errorf("no type for %s in %s", field.Name, line)
			}
		}
	}
}

func TestEveryConstraintOnABundledKindNamesFieldsThatExist(t *testing.T) {
	const group = "gateway.networking.k8s.io"
	for _, name := range []string{"Gateway", "HTTPRoute"} {
		root := Registry{}.Lookup(group+"/v1", name).Type()
		for _, place := range constraint.OfBundled(group, name) {
			for _, each := range place.Constraints {
				for _, path := range pathsOf(each) {
					if !hasPath(root, slices.Concat(place.Path, path)) {
						t.Errorf("%s has no %s in %s", name, path, place.Path)
					}
				}
			}
		}
	}
}

package constraint

import (
	"slices"
	"strings"
	"testing"
)

func TestEachShelfNamesTheGroupsOfItsRows(t *testing.T) {
	for _, each := range shelves {
		for family := range each.rows() {
			if group, _, _ := strings.Cut(family, "."); !slices.Contains(each.groups, group) {
				t.Errorf("the rows of %s stand on the shelf of %q, where nothing looks for them", family, each.groups)
			}
		}
	}
}

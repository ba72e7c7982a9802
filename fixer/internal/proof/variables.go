package proof

import (
	"slices"
	"sort"
	"strings"

	"github.com/yamend/yamend/fixer/internal/envsubst"
	"github.com/yamend/yamend/model"
)

// keepsVariables reports whether some edits leave each `${NAME}` as it is. What that will be is not known, so no
// other spelling is better. A variable may be quoted or moved, or go with the whole of its line.
func (p *prover) keepsVariables(edits []model.Edit) bool {
	variables := p.variables()
	for _, edit := range edits {
		first := sort.Search(len(variables), func(i int) bool { return variables[i].End > edit.Start })
		for _, variable := range variables[first:] {
			if variable.Start >= edit.End {
				break
			}
			if !p.keepsVariable(variable, edit, edits) {
				return false
			}
		}
	}
	return true
}

// keepsVariable judges an edit that reaches into a variable, as one of some edits.
func (p *prover) keepsVariable(variable envsubst.Variable, edit model.Edit, edits []model.Edit) bool {
	if edit.Start > variable.Start || edit.End < variable.End || edit.End > len(p.Text) {
		return false
	}
	writesIt := func(other model.Edit) bool { return strings.Contains(other.Text, p.Text[variable.Start:variable.End]) }
	return strings.Contains(p.Text[edit.Start:edit.End], "\n") || slices.ContainsFunc(edits, writesIt)
}

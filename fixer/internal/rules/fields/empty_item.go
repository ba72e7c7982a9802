package fields

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// checkEmptyItem finds a dash with nothing after it, which the server reads as a map with no fields.
// It belongs to the rule missing-field.
func checkEmptyItem(d *rule.Shape, n *tree.Node) {
	isEmptyItem := n.Kind == tree.Scalar && n.IsNull() && n.Parent != nil && n.Parent.Kind == tree.List
	if !isEmptyItem || !needsAField(n.Type) || rule.IsIgnoredByServer(n) || d.Claimed(n) {
		return
	}
	problem := rule.Problem{
		Span:    d.Place(n),
		Message: "this item of " + rule.Show(n.Label()) + " is empty, and so lacks its required fields",
		Help:    "fill it in or remove it",
		Effects: []rule.Effect{rule.Rejects(model.Kubectl, requiredValue)},
	}
	if len(n.Parent.Children) > 1 {
		problem.Fixes = rule.Review("remove the empty item", d.Remove(n))
	}
	d.Report(problem)
}

// needsAField reports whether every release refuses an empty map of a type.
func needsAField(typ *schema.Type) bool {
	if !typ.Is(schema.Object) {
		return false
	}
	// A toleration needs a key or the operator `Exists`, which no row says without a condition.
	return len(typ.Demands) > 0 || typ.Name == "Toleration" || slices.ContainsFunc(typ.Constraints, alwaysDemands)
}

func alwaysDemands(row *constraint.Constraint) bool {
	isFirm := row.Reader == model.Kubectl && !row.OnlyWarns && row.Conditions == nil && row.From == 0 && row.To == 0
	switch test := row.Test.(type) {
	case constraint.Presence:
		return isFirm
	case constraint.Alternatives:
		return isFirm && test.AtLeastOne
	}
	return false
}

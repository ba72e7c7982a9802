package constraints

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// MismatchedValues finds two fields that say the same thing differently.
var MismatchedValues = &rule.Rule{
	Name:    "mismatched-values",
	Summary: "Two fields must have the same value, and do not.",
	Explanation: "An Ingress may name its class in a field and in an annotation, and a Service its address in " +
		"`clusterIP` and `clusterIPs`. Either may be the stale one, so the fix offers both ways.",
	Effects:   []rule.Effect{rule.Rejects(model.Kubectl, "must match")},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations:
    kubernetes.io/ingress.class: traefik
spec:
  ingressClassName: nginx
  rules: [{host: example.com}]
`,
		Was:     "traefik",
		Becomes: "nginx",
	},
	Checks: []rule.Check{checkOf(checkAgreement)},
}

func checkAgreement(c demand, _ constraint.Agreement) {
	first, second := c.firstAt(c.Paths[0]), c.firstAt(c.Paths[1])
	if !first.IsString() || !second.IsString() || c.isUnset(first) || first.Text() == second.Text() {
		return
	}
	c.report(rule.Problem{
		Span:    c.Place(second),
		Message: rule.Show(second.Label()) + " must agree with " + rule.Show(c.Paths[0].String()),
		Askable: true,
		Fixes: slices.Concat(
			rule.OfferValues(c.Document, second, first.Text()),
			rule.Review("write "+rule.Show(second.Text())+" there instead", c.SetString(first, second.Text())),
		),
	}, "must match")
}

// firstAt returns the value that the holder has written at a path, or the first item of a list there.
func (c demand) firstAt(path constraint.Path) *tree.Node {
	var first *tree.Node
	c.descend(c.holder, path, true, func(n *tree.Node) bool {
		first = n
		return false
	})
	isLaterItem := first != nil && first.Key == nil && first.Index() > 0
	if isLaterItem {
		return nil
	}
	return first
}

// SeparationCheck finds two items of a list that exclude each other. It belongs to the rule conflicting-items.
var SeparationCheck = checkOf(checkSeparation)

func checkSeparation(c demand, test constraint.Separation) {
	for _, path := range c.Paths {
		var marked, other *tree.Node
		c.descend(c.holder, path, true, func(n *tree.Node) bool {
			switch {
			case marked == nil && n.Text() == test.Value:
				marked = n
			case other == nil && (test.Others == nil || slices.Contains(test.Others, n.Text())):
				other = n
			}
			return marked == nil || other == nil
		})
		if marked == nil || other == nil {
			continue
		}
		problem := rule.Problem{
			Span:    c.Place(other),
			Message: rule.Show(other.Text()) + " cannot go with " + rule.Show(test.Value) + " in " + rule.Show(path[0]),
			Help:    "keep one of the two",
		}
		if test.Others == nil {
			problem.Help = rule.Show(test.Value) + " must be the only item"
		}
		if marked.Key == nil {
			problem.Fixes = c.separations(test, marked, other)
		}
		c.report(problem, "Invalid value")
	}
}

// separations offers to remove either side.
func (c demand) separations(test constraint.Separation, marked, other *tree.Node) []*rule.Fix {
	if other.Parent != marked.Parent {
		return nil
	}
	var others []*tree.Node
	for _, item := range marked.Parent.Children {
		if item != marked && (test.Others == nil || slices.Contains(test.Others, item.Text())) {
			others = append(others, item)
		}
	}
	return slices.Concat(
		rule.Review("keep only "+rule.Show(test.Value), c.Remove(others...)),
		rule.Review("remove "+rule.Show(test.Value), c.Remove(marked)),
	)
}

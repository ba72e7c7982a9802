package constraints

import (
	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// DanglingName finds a name that points at nothing in its own object.
var DanglingName = &rule.Rule{
	Name:    "dangling-name",
	Summary: "A field names a part of its own object that is not there.",
	Explanation: "A container's claim must be among its pod's `resourceClaims`, and a Job's rule must name one of " +
		"its containers. The fix offers the nearest name, or the only one.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, "must be one of the names in", "must be one of the container"),
	},
	Validates: true,
	Example: rule.Example{
		For: "kubectl@1.34",
		Bad: sample.Container + `    resources:
      claims: [{name: gpus}]
  resourceClaims:
  - {name: gpu, resourceClaimName: shared}
`,
		Was:     "gpus",
		Becomes: "gpu",
	},
	Checks: []rule.Check{checkOf(checkReference), deviceRequestCheck},
}

// mostSuggestions is for how many faults of one row a near name is sought. It keeps the time linear.
const mostSuggestions = 20

func checkReference(c demand, test constraint.Reference) {
	references := c.scalarsAt(c.holder, c.Paths[0])
	if len(references) == 0 || !c.isWhole() {
		return
	}
	var names []string
	exists := map[string]bool{}
	for _, path := range c.Paths[1:] {
		for _, name := range c.scalarsAt(c.holder, path) {
			names = append(names, name.Text())
			exists[name.Text()] = true
		}
	}
	faults := 0
	for _, n := range references {
		if exists[n.Text()] {
			continue
		}
		// A name that an anchor gives to several is reported once.
		exists[n.Text()] = true
		problem := rule.Problem{
			Span:    c.Place(n),
			Message: "there is no " + test.Noun + " " + rule.Show(n.Text()),
			Help:    "add it under " + rule.Show(c.Paths[1][:len(c.Paths[1])-1].String()),
			Askable: true,
		}
		faults++
		if faults <= mostSuggestions {
			problem.Fixes = nearNames(c, n, names)
		}
		c.report(problem, "Not found")
	}
}

func nearNames(c demand, n *tree.Node, names []string) []*rule.Fix {
	if len(names) > 1 {
		names = spell.Near(n.Text(), names)
	}
	return rule.OfferValues(c.Document, n, names...)
}

// scalarsAt returns the values at a path that are not empty. Unlike targets, it follows aliases and merges,
// for a test that holds several values against each other.
func (c demand) scalarsAt(start *tree.Node, path constraint.Path) []*tree.Node {
	level := []*tree.Node{start}
	for _, key := range path {
		var next []*tree.Node
		// Each list is read once, however many aliases lead to it.
		isRead := map[*tree.Node]bool{}
		for _, n := range level {
			child := c.Need(n, key)
			switch {
			case child.Is(tree.List) && !isRead[child.Resolve()]:
				isRead[child.Resolve()] = true
				next = append(next, child.Items()...)
			case !child.IsEmpty() && !child.Is(tree.List):
				next = append(next, child)
			}
		}
		level = next
	}
	var scalars []*tree.Node
	for _, n := range level {
		if n.Text() != "" {
			scalars = append(scalars, n)
		}
	}
	return scalars
}

package flux

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/envsubst"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UnsetVariable finds a variable that Flux fills in, and has no value for.
var UnsetVariable = &rule.Rule{
	Name:    "unset-variable",
	Summary: "Flux fills in a file's variables, and no `postBuild` gives this one a value.",
	Explanation: "Flux puts nothing in its place, or with `StrictPostBuildSubstitutions` fails the build. " +
		"That goes for a shell's variable in a script too, unless it is written `$${NAME}`. " +
		"It is reported only where every ConfigMap and Secret under `substituteFrom` is among the files being checked, " +
		"and so is the Kustomization that applies this one.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubectl, "variable not set (strict mode)")},
	Example: rule.Example{
		Path: "cluster/apps.yaml",
		Bad: kustomization("cluster", "./cluster") + `  postBuild:
    substitute:
      REGION: north
---
` + sample.ConfigMap + `data:
  region: ${REGOIN}
`,
	},
	Checks: []rule.Check{rule.ProjectCheck{Run: checkVariables}},
}

// mostSuggestions bounds the search for near names in one file.
const mostSuggestions = 100

func checkVariables(f *rule.Project) {
	if !f.Substituted || f.Kustomization {
		return
	}
	delivery := f.Others.Flux()
	// With no variable at all, Flux skips the step.
	if !delivery.KnowsAll || len(delivery.Variables) == 0 {
		return
	}
	reported := 0
	for _, piece := range f.Pieces {
		if !envsubst.Holds(f.Text[piece.Start:piece.End]) {
			continue
		}
		for _, variable := range unsetIn(f.Open(piece), delivery.Variables) {
			problem := rule.Problem{
				Span:    piece.At(variable.Span),
				Message: "the Flux Kustomization " + rule.Show(delivery.By) + " has no value for " + rule.Show(variable.Name),
				Help:    "set it under `postBuild`, or write `$${` to keep it from Flux",
			}
			if reported < mostSuggestions {
				if near := spell.Near(variable.Name, delivery.Variables); len(near) > 0 {
					problem.Help = "it has one for " + rule.Show(near[0])
				}
			}
			reported++
			f.Report(problem)
		}
	}
}

// unsetIn returns the variables of a document's values that have no default and none of some sorted names.
func unsetIn(d *rule.Document, names []string) []envsubst.Variable {
	for _, field := range []string{"labels", "annotations"} {
		if d.Root.Get("metadata", field, index.NoSubstitution).Text() == "disabled" {
			return nil
		}
	}
	var unset []envsubst.Variable
	for _, n := range d.Nodes {
		// Flux's own CRDs speak of `${var}`.
		isProse := n.Name() == "description" && n.Within("openAPIV3Schema")
		if n.Kind != tree.Scalar || !envsubst.Holds(n.Value) || isProse {
			continue
		}
		span := d.Span(n)
		for _, variable := range envsubst.Find(d.Text[span.Start:span.End]) {
			_, isSet := slices.BinarySearch(names, variable.Name)
			if !isSet && !variable.HasDefault {
				variable.Start += span.Start
				variable.End += span.Start
				unset = append(unset, variable)
			}
		}
	}
	return unset
}

package pods

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// ShadowedVariable finds an environment variable that a later one of the same name replaces.
var ShadowedVariable = &rule.Rule{
	Name:    "shadowed-variable",
	Summary: "A container sets an environment variable twice.",
	Explanation: "The later one wins. `kubectl apply` merges variables by name, " +
		"and may drop both when one is removed. " +
		"A value that extends the earlier one, as `$(PATH):/opt/bin` does, is not reported.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubectl, "hides previous definition of")},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    env:
    - {name: MODE, value: test}
    - {name: MODE, value: live}
`,
		Was: "    - {name: MODE, value: test}\n",
	},
	Checks: []rule.Check{onMapsOf(checkVariables, "Container")},
}

func checkVariables(d *rule.Document, container *tree.Node) {
	latest := map[string]*tree.Node{}
	// usedSince holds the variables that a value has named since they were last set.
	usedSince := map[string]bool{}
	for variable := range d.Children(container.Own("env")) {
		name, value := variable.Get("name").Text(), variable.Get("value").Text()
		reference := "$(" + name + ")"
		extends := value != reference && strings.Contains(value, reference)
		earlier := latest[name]
		noteUses(usedSince, value)
		if name != "" && earlier != nil && !extends {
			problem := rule.Problem{
				Span:    d.Head(variable),
				Message: "the variable " + rule.Show(name) + " is already set above, and this hides it",
				Help:    "keep one of the two",
			}
			if !usedSince[name] {
				problem.Fixes = rule.Review("remove the earlier one", d.Remove(earlier))
			}
			d.Report(problem)
		}
		latest[name] = variable
		delete(usedSince, name)
	}
}

// noteUses records each name that a value has as `$(NAME)`.
func noteUses(used map[string]bool, value string) {
	_, references, hasAny := strings.Cut(value, "$(")
	if !hasAny {
		return
	}
	for reference := range strings.SplitSeq(references, "$(") {
		name, _, _ := strings.Cut(reference, ")")
		used[name] = true
	}
}

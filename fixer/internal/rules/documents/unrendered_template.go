package documents

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// UnrenderedTemplate finds template actions in a file for a consumer that renders none.
var UnrenderedTemplate = &rule.Rule{
	Name:    "unrendered-template",
	Summary: "A template's action, such as `{{ }}`, is left in a file whose consumer renders no templates.",
	Explanation: "YAML reads `{{ name }}` as a map within a map, and cannot read `{% if %}` or `<% end %>` at all. " +
		"Without `--for`, such a file counts as a template and is not checked. " +
		"A template is never repaired: render it, or put the value in.",
	Effects: allRefuse("invalid map key", "did not find expected key", "could not find expected ':'",
		"only strings are allowed as mapping keys"),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `data:
  region: {{ region }}
`,
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findUnrenderedTemplate}},
	SelfContained: true,
}

func findUnrenderedTemplate(d *rule.Shape) {
	for _, action := range d.Actions {
		d.Report(rule.Problem{
			Span:    action,
			Message: "a template action was never rendered",
			Help:    "render the template first, or put the value in",
			Askable: true,
		})
	}
}

package sample

import "github.com/yamend/yamend/fixer/internal/rule"

// ChartMetadata is a Chart.yaml.
const ChartMetadata = "apiVersion: v2\nname: shop\nversion: 1.0.0\n"

// InChart makes the example of a template, in a chart whose values are `relay: {host: mail}`.
func InChart(template, was, becomes string) rule.Example {
	return rule.Example{
		Path:    "templates/example.yaml",
		Bad:     template,
		Was:     was,
		Becomes: becomes,
		Beside: map[string]string{
			"Chart.yaml":  ChartMetadata,
			"values.yaml": "relay: {host: mail}\n",
		},
	}
}

package helm

import (
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// The rules of this file lend their names to faults in the values that a chart is given. The engine finds those.

// InvalidChartValue reports a value that the chart's schema refuses.
var InvalidChartValue = &rule.Rule{
	Name:    "invalid-chart-value",
	Summary: "A value does not fit the chart's values.schema.json.",
	Explanation: "The finding stands in the file that has the last word on the value: one under `-f`, or a values.yaml. " +
		"A value that the schema demands and that nobody has set is no fault, and is shown as not checked. " +
		"So is any part of a schema that lies in another file, or on the network.",
	Effects: []rule.Effect{rule.Refuses(model.Helm, "values don't meet the specifications of the schema")},
	Example: rule.Example{
		Path:    "values.yaml",
		Bad:     "version: 1.10\n",
		Was:     "1.10",
		Becomes: `"1.10"`,
		Beside: map[string]string{
			"Chart.yaml":         sample.ChartMetadata,
			"values.schema.json": `{"properties": {"version": {"type": "string"}}}`,
		},
	},
	Checks: rendering(mend.AgainstSchema),
}

// UnreadValue reports a key under -f that has no effect.
var UnreadValue = &rule.Rule{
	Name:    "unread-value",
	Summary: "A file under `-f` has a key that the chart never reads.",
	Explanation: "Helm says nothing, and the default stays in force. No branch of any template names the key, and the " +
		"chart renders the same without it. Within a map that the chart hands on as a whole, a key is reported only " +
		"where the near one changes what is rendered.",
	Effects: []rule.Effect{rule.Misreads(model.Helm)},
	Example: rule.Example{
		Path:     "production.yaml",
		IsValues: true,
		Bad: `relay:
  hots: smtp
`,
		Was:     "hots",
		Becomes: "host",
		Beside: map[string]string{
			"Chart.yaml":           sample.ChartMetadata,
			"values.yaml":          "relay: {host: mail}\n",
			"templates/relay.yaml": sample.ConfigMap + "data:\n  host: {{ .Values.relay.host }}\n",
		},
	},
	Checks: rendering(mend.Unread),
}

package syntax

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// MissingBar finds an embedded file that is read as YAML.
var MissingBar = &rule.Rule{
	Name:    "missing-block-indicator",
	Summary: "An embedded file has no `|` before it.",
	Explanation: "Text under a key is read as YAML unless `|` says otherwise. " +
		"It then becomes a map where a string belongs, or its lines are folded into one.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, "cannot unmarshal object into Go struct field … of type string"),
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `data:
  app.yaml:
    port: 80
    debug: false
`,
		Was:     "app.yaml:",
		Becomes: "app.yaml: |",
	},
	Checks: []rule.Check{
		rule.DamageCheck{Cause: layout.MissingBar},
		rule.ValueCheck{Of: rule.Kinds("ConfigMap", "Secret"), Visit: findFoldedFiles},
	},
}

func findFoldedFiles(d *rule.Document, root *tree.Node) {
	for _, field := range []string{"data", "stringData"} {
		for entry := range d.Children(root.Own(field)) {
			// A file's name has a dot. Any other value may have been folded on purpose.
			if strings.Contains(entry.Name(), ".") && isFolded(d, entry) {
				reportFoldedFile(d, entry)
			}
		}
	}
}

// isFolded reports whether an entry's value is plain text of several lines, which starts under its key.
func isFolded(d *rule.Document, entry *tree.Node) bool {
	if entry.Kind != tree.Scalar || entry.Style != tree.Plain || entry.InFlow() {
		return false
	}
	afterColon := d.Span(entry.Key).End + 1
	restOfLine := d.Text[afterColon:tree.LineEnd(d.Text, afterColon)]
	return strings.Contains(d.Raw(entry), "\n") && strings.TrimSpace(restOfLine) == ""
}

func reportFoldedFile(d *rule.Document, entry *tree.Node) {
	afterColon := d.Span(entry.Key).End + 1
	addBar := tree.Splice(afterColon, afterColon, " |").Touching(entry)
	d.Report(rule.Problem{
		Span: d.Head(entry),
		Message: "the text under " + rule.Show(entry.Name()) +
			" has no `|` before it, so its lines are joined into one",
		Effects: []rule.Effect{rule.Tolerates(model.Kubectl)},
		Fixes:   rule.Review("add `|` to keep the lines", addBar),
	})
}

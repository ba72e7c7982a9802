package values

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// DecimalFileMode finds an octal file mode that lacks its zero.
var DecimalFileMode = &rule.Rule{
	Name:    "decimal-file-mode",
	Summary: "A file mode has no leading zero, so it is read as a decimal number.",
	Explanation: "`400` is mode 0620, which lets the group write, and `644` is out of range. Decimal modes that are meant, such as 420 and 256, are left alone. " +
		"JSON and Terraform have no octal form, so there the fix writes the decimal value.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "must be a number between 0 and 0777 (octal)")},
	Example: rule.Example{For: "kubectl", Bad: sample.Container + "  volumes:\n  - name: key\n    secret: {secretName: key, defaultMode: 400}\n", Was: "400", Becomes: "0400"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findDecimalFileMode}},
}

func findDecimalFileMode(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if n.Class != tree.Int || n.Field == nil || n.Name() != "defaultMode" && n.Name() != "mode" || !strings.HasPrefix(n.Parent.Type.ID, "core.") {
			continue
		}
		value, _ := n.Int()
		problem := rule.Problem{Span: d.Place(n), Message: fmt.Sprintf("%s has no leading zero, so it is the mode %#o", rule.Show(n.Value), value), Askable: true}
		if value <= 0o777 {
			if !slices.Contains([]string{"400", "404", "440", "444", "500"}, n.Value) {
				continue
			}
			problem.Effects = []rule.Effect{rule.Tolerates(model.Kubectl)}
		}
		if meant, err := strconv.ParseUint(n.Value, 8, 9); err == nil {
			text := "0" + n.Value
			if d.Habits().JSON || d.Target.Consumer == model.Terraform || d.Target.Consumer == model.TerraformSplit {
				text = strconv.FormatUint(meant, 10)
			}
			problem.Fixes = rule.Review("write "+rule.Show(text), d.SetRaw(n, text))
		} else {
			problem.Message = "a file mode must be between 0 and 0777"
		}
		d.Report(problem)
	}
}

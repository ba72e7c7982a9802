package values

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// DecimalFileMode finds an octal file mode that lacks its zero.
var DecimalFileMode = &rule.Rule{
	Name:    "decimal-file-mode",
	Summary: "A file mode has no leading zero, so it is read as a decimal number.",
	Explanation: "`400` is mode 0620, which lets the group write, and `644` is out of range. " +
		"Decimal modes that are meant, such as 420 and 256, are left alone. " +
		"JSON and Terraform have no octal form, so there the fix writes the decimal value.",
	Effects:   []rule.Effect{rule.Rejects(model.Kubectl, "must be a number between 0 and 0777 (octal)")},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `  volumes:
  - name: key
    secret: {secretName: key, defaultMode: 400}
`,
		Was:     "400",
		Becomes: "0400",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Fields("defaultMode", "mode"), Visit: checkFileMode}},
}

const (
	highestMode = 0o777
	modeBits    = 9
)

// likelyOctal holds the modes that are in range as decimal numbers, but make sense only as octal ones.
var likelyOctal = []string{"400", "404", "440", "444", "500"}

func checkFileMode(d *rule.Document, n *tree.Node) {
	if n.Class != tree.Int || !strings.HasPrefix(n.Parent.Type.ID, "core.") {
		return
	}
	mode, _ := n.Int()
	inRange := mode <= highestMode
	if inRange && !slices.Contains(likelyOctal, n.Value) {
		return
	}
	problem := rule.Problem{
		Span:    d.Place(n),
		Message: "a file mode must be between 0 and 0777",
		Askable: true,
	}
	if inRange {
		problem.Effects = []rule.Effect{rule.Tolerates(model.Kubectl)}
	}
	meant, err := strconv.ParseUint(n.Value, 8, modeBits)
	if err == nil {
		text := "0" + n.Value
		if lacksOctal(d) {
			text = strconv.FormatUint(meant, 10)
		}
		problem.Message = fmt.Sprintf("%s has no leading zero, so it is the mode %#o", rule.Show(n.Value), mode)
		problem.Fixes = rule.Review("write "+rule.Show(text), d.SetRaw(n, text))
	}
	d.Report(problem)
}

// lacksOctal reports whether a leading zero would not make a number octal in the document.
func lacksOctal(d *rule.Document) bool {
	return d.Habits().JSON || consumer.Named(d.Target.Consumer).HasNoOctal
}

package terraform

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// firstWithoutUnderscores is the first Terraform that reads 1_000 as text.
const firstWithoutUnderscores = 110

// NumberMisread finds scalars that yamldecode reads otherwise than kubectl.
var NumberMisread = &rule.Rule{
	Name:    "yamldecode-misreads",
	Summary: "`yamldecode` gives a scalar another value than kubectl does.",
	Explanation: "It reads `0440` as decimal 440, where kubectl reads octal. From 1.10 it reads `86_400` as text, and `0b11` always. " +
		"It turns an id such as `00813e4` into a number. The fix writes the value so that both read it alike.",
	Effects: both(rule.Misreads),
	Example: rule.Example{For: "terraform@1.14", Bad: sample.Container + "  activeDeadlineSeconds: 86_400\n", Was: "_"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findNumberMisread}},
}

func findNumberMisread(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if n.Kind != tree.Scalar || n.Style != tree.Plain || n.Class != tree.Int && n.Class != tree.Float || n.Type.Known() && n.Type.Shape.IsText() {
			continue
		}
		reading, digits := tree.Reading(n.Value), strings.TrimLeft(n.Value, "+-")
		var problem rule.Problem
		quote, rewrite := false, true
		switch decimal, err := strconv.ParseUint(digits, 10, 64); {
		case strings.HasPrefix(digits, "0b"):
			problem.Message = "`yamldecode` reads " + rule.Show(n.Value) + " as text"
		case strings.Contains(digits, "_"):
			problem.Message = "`yamldecode` reads " + rule.Show(n.Value) + " as text"
			if n.Class == tree.Int {
				problem.Effects = []rule.Effect{rule.Misreads(model.Terraform).Between(firstWithoutUnderscores, 0), rule.Misreads(model.TerraformSplit).Between(firstWithoutUnderscores, 0)}
			}
		case err == nil && digits[0] == '0' && decimal > 7 && n.Class == tree.Int:
			problem.Message = fmt.Sprintf("`yamldecode` reads %s as %d, where kubectl reads octal and gets %s", rule.Show(n.Value), decimal, reading)
			quote = !n.Type.Known() && !strings.Contains(strings.ToLower(n.Label()), "mode")
		case !n.Type.Known() && n.Class == tree.Float && digits[0] == '0' && !strings.Contains(digits, "."):
			problem.Message, quote, rewrite = "`yamldecode` turns "+rule.Show(n.Value)+" into the number "+reading, true, false
		default:
			continue
		}
		problem.Span = d.Place(n)
		if quote {
			problem.Fixes = rule.Review("put it in quotes", d.SetRaw(n, `"`+n.Value+`"`))
		}
		if rewrite {
			problem.Fixes = append(problem.Fixes, rule.Review("write "+rule.Show(reading), d.SetRaw(n, reading))...)
		}
		d.Report(problem)
	}
}

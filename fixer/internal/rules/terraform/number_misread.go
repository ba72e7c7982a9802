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

// NumberMisread finds scalars that yamldecode reads otherwise than kubectl.
var NumberMisread = &rule.Rule{
	Name:    "yamldecode-misreads",
	Summary: "`yamldecode` gives a scalar another value than kubectl does.",
	Explanation: "It reads `0440` as decimal 440, where kubectl reads octal. " +
		"From 1.10 it reads `86_400` as text, and `0b11` always. " +
		"It turns an id such as `00813e4` into a number. The fix writes the value so that both read it alike.",
	Effects: inBothModes(rule.Misreads),
	Example: rule.Example{
		For: "terraform@1.14",
		Bad: sample.Container + "  activeDeadlineSeconds: 86_400\n",
		Was: "_",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Classed(tree.Int, tree.Float), Visit: checkNumber}},
}

const (
	// firstWithoutUnderscores is the first Terraform that reads 1_000 as text.
	firstWithoutUnderscores = 110
	// highestOctalDigit is the greatest number that is written alike in octal and in decimal.
	highestOctalDigit = 7
)

func checkNumber(d *rule.Document, n *tree.Node) {
	if n.Style != tree.Plain || n.Type.Known() && n.Type.Shape.IsText() {
		return
	}
	digits := strings.TrimLeft(n.Value, "+-")
	hasLeadingZero := strings.HasPrefix(digits, "0")
	switch {
	case strings.HasPrefix(digits, "0b"):
		d.Report(readAsText(d, n))
	case strings.Contains(digits, "_"):
		reportUnderscores(d, n)
	case hasLeadingZero && n.Class == tree.Int:
		checkOctal(d, n, digits)
	case hasLeadingZero && !n.Type.Known() && !strings.Contains(digits, "."):
		d.Report(rule.Problem{
			Span:    d.Place(n),
			Message: "`yamldecode` turns " + rule.Show(n.Value) + " into the number " + tree.Reading(n.Value),
			Fixes:   putInQuotes(d, n),
		})
	}
}

func readAsText(d *rule.Document, n *tree.Node) rule.Problem {
	return rule.Problem{
		Span:    d.Place(n),
		Message: "`yamldecode` reads " + rule.Show(n.Value) + " as text",
		Fixes:   writeInDecimal(d, n),
	}
}

func reportUnderscores(d *rule.Document, n *tree.Node) {
	problem := readAsText(d, n)
	if n.Class == tree.Int {
		problem.Effects = []rule.Effect{
			rule.Misreads(model.Terraform).Between(firstWithoutUnderscores, 0),
			rule.Misreads(model.TerraformSplit).Between(firstWithoutUnderscores, 0),
		}
	}
	d.Report(problem)
}

func checkOctal(d *rule.Document, n *tree.Node, digits string) {
	decimal, err := strconv.ParseUint(digits, 10, 64)
	if err != nil || decimal <= highestOctalDigit {
		return
	}
	var fixes []*rule.Fix
	mayBeText := !n.Type.Known() && !strings.Contains(strings.ToLower(n.Label()), "mode")
	if mayBeText {
		fixes = putInQuotes(d, n)
	}
	const format = "`yamldecode` reads %s as %d, where kubectl reads octal and gets %s"
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: fmt.Sprintf(format, rule.Show(n.Value), decimal, tree.Reading(n.Value)),
		Fixes:   append(fixes, writeInDecimal(d, n)...),
	})
}

func putInQuotes(d *rule.Document, n *tree.Node) []*rule.Fix {
	return rule.Review("put it in quotes", d.SetRaw(n, `"`+n.Value+`"`))
}

// writeInDecimal offers the number that kubectl reads, in plain digits.
func writeInDecimal(d *rule.Document, n *tree.Node) []*rule.Fix {
	reading := tree.Reading(n.Value)
	return rule.Review("write "+rule.Show(reading), d.SetRaw(n, reading))
}

package values

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidQuantity finds a unit that Kubernetes does not have.
var InvalidQuantity = &rule.Rule{
	Name:    "invalid-quantity",
	Summary: "A quantity has a unit that does not exist.",
	Explanation: "`512MB`, `512mi` and `512 Mi` are refused, and the message names no field. " +
		"The fix writes the unit as Kubernetes spells it. " +
		"`MB` could be `Mi` or `M`, so both are offered for review.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl,
			"quantities must match the regular expression",
			"unable to parse quantity's suffix",
		),
		rule.Rejects(model.Kubeadm, "quantities must match the regular expression"),
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    resources:
      limits: {memory: 512mi}
`,
		Was:     "mi}",
		Becomes: "Mi}",
	},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.Shaped(schema.Quantity), Visit: checkQuantity}},
	SelfContained: true,
}

// factors holds what each unit of a quantity stands for.
var factors = map[string]float64{
	"": 1, "n": 1e-9, "u": 1e-6, "m": 1e-3,
	"k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "P": 1e15, "E": 1e18,
	"Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40, "Pi": 1 << 50, "Ei": 1 << 60,
}

func checkQuantity(d *rule.Document, n *tree.Node) {
	if !isWrittenString(n) {
		return
	}
	_, valid := parseQuantity(n.Value)
	if valid {
		return
	}
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: rule.Show(n.Value) + " is not a quantity",
		Help:    "write a number with a unit such as `m`, `Mi` or `Gi`",
		Askable: true,
		Fixes:   quantityFixes(d, n),
	})
}

func parseQuantity(text string) (float64, bool) {
	number, unit := splitQuantity(strings.TrimSpace(text))
	value, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return 0, false
	}
	factor, known := factors[unit]
	if known {
		return value * factor, true
	}
	// All that is left is an exponent, as in 1e3.
	value, err = strconv.ParseFloat(number+unit, 64)
	return value, err == nil && strings.Trim(unit[1:], "+-0123456789") == ""
}

func splitQuantity(text string) (number, unit string) {
	unit = strings.TrimLeft(text, "+-0123456789.")
	return text[:len(text)-len(unit)], unit
}

func quantityFixes(d *rule.Document, n *tree.Node) []*rule.Fix {
	number, written := splitQuantity(strings.ReplaceAll(n.Value, " ", ""))
	_, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return nil
	}
	units, sure := unitsMeant(n.Name(), written)
	// Digits that a space parts may be two values.
	safe := sure && strings.HasPrefix(n.Value, number)
	var fixes []*rule.Fix
	for _, unit := range units {
		text := number + unit
		fixes = append(fixes, rule.Offer(safe, "write "+rule.Show(text), d.SetString(n, text))...)
	}
	return fixes
}

// unitsMeant returns the units that a written one may stand for, and whether there is no doubt of it.
func unitsMeant(resource, written string) (units []string, sure bool) {
	_, known := factors[written]
	if known {
		return []string{written}, suitsResource(resource, written)
	}
	lower := strings.ToLower(written)
	if resource == "cpu" && strings.HasPrefix(lower, "m") {
		return []string{"m"}, false
	}
	if resource == "cpu" && slices.Contains([]string{"core", "cores", "cpu", "vcpu"}, lower) {
		return []string{""}, false
	}
	if !strings.Contains("kmgtp", lower[:1]) {
		return nil, false
	}
	prefix := strings.ToUpper(lower[:1])
	binary := prefix + "i"
	decimal := strings.Replace(prefix, "K", "k", 1)
	switch lower[1:] {
	case "i", "ib":
		return []string{binary}, suitsResource(resource, binary)
	case "b", "":
		return []string{binary, decimal}, false
	}
	return nil, false
}

// suitsResource reports whether people measure a resource in a unit. Any other letter may be a stray one.
func suitsResource(resource, unit string) bool {
	if strings.HasSuffix(resource, "cpu") {
		return unit == "m"
	}
	return slices.Contains([]string{"Ki", "Mi", "Gi", "Ti", "M", "G", "T"}, unit)
}

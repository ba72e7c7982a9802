package values

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

var suffixes = []string{"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei", "n", "u", "m", "k", "M", "G", "T", "P", "E"}

// InvalidQuantity finds a unit that Kubernetes does not have.
var InvalidQuantity = &rule.Rule{
	Name:    "invalid-quantity",
	Summary: "A quantity has a unit that does not exist.",
	Explanation: "`512MB`, `512mi` and `512 Mi` are refused, and the message names no field. The fix writes the unit as Kubernetes spells it. " +
		"`MB` could be `Mi` or `M`, so both are offered for review.",
	Effects:       []rule.Effect{rule.Rejects(model.Kubectl, "quantities must match the regular expression", "unable to parse quantity's suffix"), rule.Rejects(model.Kubeadm, "quantities must match the regular expression")},
	Example:       rule.Example{For: "kubectl", Bad: sample.Container + "    resources:\n      limits: {memory: 512mi}\n", Was: "mi}", Becomes: "Mi}"},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findInvalidQuantity}},
	SelfContained: true,
}

func findInvalidQuantity(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if !n.Type.Is(schema.Quantity) || n.Kind != tree.Scalar || !n.IsString() || d.Claimed(n) {
			continue
		}
		if _, ok := parseQuantity(n.Value); !ok {
			d.Report(rule.Problem{Span: d.Place(n), Message: rule.Show(n.Value) + " is not a quantity", Help: "write a number with a unit such as `m`, `Mi` or `Gi`",
				Askable: true, Fixes: quantityFixes(d, n)})
		}
	}
}

func splitQuantity(text string) (number, unit string) {
	unit = strings.TrimLeft(text, "+-0123456789.")
	return text[:len(text)-len(unit)], unit
}

func parseQuantity(text string) (float64, bool) {
	number, unit := splitQuantity(strings.TrimSpace(text))
	value, err := strconv.ParseFloat(number, 64)
	index := slices.Index(suffixes, unit)
	switch {
	case err != nil:
		return 0, false
	case index < 0:
		value, err = strconv.ParseFloat(number+unit, 64)
		return value, err == nil && strings.Trim(unit[1:], "+-0123456789") == ""
	case index <= 6:
		return value * math.Pow(1024, float64(index)), true
	}
	return value * math.Pow(10, []float64{-9, -6, -3, 3, 6, 9, 12, 15, 18}[index-7]), true
}

func quantityFixes(d *rule.Document, n *tree.Node) []*rule.Fix {
	number, unit := splitQuantity(strings.ReplaceAll(n.Value, " ", ""))
	_, err := strconv.ParseFloat(number, 64)
	var units []string
	safe := false
	switch lower := strings.ToLower(unit); {
	case err != nil:
	case slices.Contains(suffixes, unit):
		units, safe = []string{unit}, suitsResource(n, unit)
	case n.Name() == "cpu" && strings.HasPrefix(lower, "m"):
		units = []string{"m"}
	case n.Name() == "cpu" && slices.Contains([]string{"core", "cores", "cpu", "vcpu"}, lower):
		units = []string{""}
	case !strings.Contains("kmgtp", lower[:1]):
	case lower[1:] == "i" || lower[1:] == "ib":
		units = []string{strings.ToUpper(lower[:1]) + "i"}
		safe = suitsResource(n, units[0])
	case lower[1:] == "b" || lower[1:] == "":
		units = []string{strings.ToUpper(lower[:1]) + "i", strings.Replace(strings.ToUpper(lower[:1]), "K", "k", 1)}
	}
	// Digits that a space parts may be two values.
	safe = safe && strings.HasPrefix(n.Value, number)
	var fixes []*rule.Fix
	for _, unit := range units {
		fixes = append(fixes, rule.Offer(safe, "write "+rule.Show(number+unit), d.SetString(n, number+unit))...)
	}
	return fixes
}

// suitsResource reports whether people measure a resource in a unit. Any other letter may be a stray one.
func suitsResource(n *tree.Node, unit string) bool {
	if strings.HasSuffix(n.Name(), "cpu") {
		return unit == "m"
	}
	return slices.Contains([]string{"Ki", "Mi", "Gi", "Ti", "M", "G", "T"}, unit)
}

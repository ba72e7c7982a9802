package values

import (
	"fmt"
	"strings"

	"github.com/yamend/yamend/fixer/internal/quantity"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// TinyMemory finds memory that is counted in bytes or thousandths of a byte.
var TinyMemory = &rule.Rule{
	Name:    "memory-in-millibytes",
	Summary: "Memory or storage is given in millibytes, or as a few bytes.",
	Explanation: "`m` is a thousandth, as for CPU, so `100m` of memory is a tenth of a byte, " +
		"and a bare `512` is 512 bytes. " +
		"The server accepts both, and the container cannot start.",
	Effects:   []rule.Effect{rule.Tolerates(model.Kubectl, "fractional byte value")},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    resources:
      limits: {memory: 100m}
`,
		Was:     "100m",
		Becomes: "100Mi",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Shaped(schema.Quantity), Visit: checkMemorySize}},
}

func checkMemorySize(d *rule.Document, n *tree.Node) {
	if n.Kind != tree.Scalar || !countsBytes(n) || !quantity.LacksByteUnit(n.Value) {
		return
	}
	size, _ := quantity.Parse(n.Value)
	number, _ := quantity.Split(n.Value)
	problem := rule.Problem{
		Span:    d.Place(n),
		Message: fmt.Sprintf("%s is %.6g bytes", rule.Show(n.Value), size),
		Askable: true,
		Fixes:   rule.OfferValues(d, n, number+"Mi"),
	}
	if n.Name() == "memory" && n.Parent.In("ResourceRequirements") && n.Parent.Name() == "limits" {
		request, _ := quantity.Parse(n.Parent.Parent.Get("requests", "memory").Text())
		if request > size {
			problem.Message += ", which is less than the request"
			problem.Effects = []rule.Effect{rule.Rejects(model.Kubectl, "must be less than or equal to memory limit")}
		}
	}
	d.Report(problem)
}

func countsBytes(n *tree.Node) bool {
	if n.Parent.Name() == "maxLimitRequestRatio" {
		return false
	}
	name := n.Name()
	return strings.HasSuffix(name, "memory") || strings.HasSuffix(name, "storage") || name == "sizeLimit"
}

package values

import (
	"fmt"
	"strconv"
	"strings"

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
	Explanation: "`m` is a thousandth, as for CPU, so `100m` of memory is a tenth of a byte, and a bare `512` is 512 bytes. " +
		"The server accepts both, and the container cannot start.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubectl, "fractional byte value")},
	Example: rule.Example{For: "kubectl", Bad: sample.Container + "    resources:\n      limits: {memory: 100m}\n", Was: "100m", Becomes: "100Mi"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findTinyMemory}},
}

func findTinyMemory(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if !n.Type.Is(schema.Quantity) || n.Kind != tree.Scalar || !strings.HasSuffix(n.Name(), "memory") && !strings.HasSuffix(n.Name(), "storage") && n.Name() != "sizeLimit" {
			continue
		}
		number, unit := splitQuantity(n.Value)
		// The server itself writes 1.1Gi back in millibytes, so only a small result is a slip.
		if bytes, ok := parseQuantity(n.Value); ok && bytes > 0 && bytes <= 16384 && (unit == "m" || unit == "" && bytes >= 16) && n.Parent.Name() != "maxLimitRequestRatio" {
			d.Report(rule.Problem{Span: d.Place(n), Message: fmt.Sprintf("%s is %s bytes", rule.Show(n.Value), strconv.FormatFloat(bytes, 'g', 6, 64)), Askable: true,
				Fixes: rule.Review("write "+rule.Show(number+"Mi"), d.SetString(n, number+"Mi"))})
		}
	}
}

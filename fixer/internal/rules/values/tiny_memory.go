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
	Effects: []rule.Effect{rule.Tolerates(model.Kubectl, "fractional byte value")},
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

const (
	// mostTinyBytes bounds what counts as a slip. The server itself writes 1.1Gi back in millibytes.
	mostTinyBytes = 16384
	// fewestMebibytes is the least bare number that is likely to be mebibytes which have lost their unit.
	fewestMebibytes = 16
)

func checkMemorySize(d *rule.Document, n *tree.Node) {
	if n.Kind != tree.Scalar || !countsBytes(n) {
		return
	}
	size, valid := quantity.Parse(n.Value)
	number, unit := quantity.Split(n.Value)
	isTiny := valid && size > 0 && size <= mostTinyBytes
	lacksUnit := unit == "" && size >= fewestMebibytes
	if isTiny && (unit == "m" || lacksUnit) {
		refuse(d, n, fmt.Sprintf("%s is %.6g bytes", rule.Show(n.Value), size), number+"Mi")
	}
}

func countsBytes(n *tree.Node) bool {
	if n.Parent.Name() == "maxLimitRequestRatio" {
		return false
	}
	name := n.Name()
	return strings.HasSuffix(name, "memory") || strings.HasSuffix(name, "storage") || name == "sizeLimit"
}

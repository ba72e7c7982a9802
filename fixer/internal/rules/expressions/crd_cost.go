package expressions

import (
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// The server's limits on the estimated cost of one expression, and of all those in one version's schema.
const (
	mostForExpression = 10_000_000
	mostForSchema     = 100_000_000
)

// costs sums up the expressions of a schema that are each within their own limit.
type costs struct {
	total, highest uint64
	dearest        *tree.Node
}

// times multiplies, and stops at the highest number that there is.
func times(a, b uint64) uint64 {
	overflow, product := bits.Mul64(a, b)
	if overflow != 0 {
		return math.MaxUint64
	}
	return product
}

func (v *version) checkCost(n *tree.Node, cost uint64) {
	if cost > mostForExpression {
		v.reportCost(n, "the estimated cost of this "+rule.Show(n.Name())+" is "+excess(cost, mostForExpression))
		return
	}
	v.costs.total += cost
	if cost > v.costs.highest {
		v.costs.highest, v.costs.dearest = cost, n
	}
}

func (v *version) checkTotalCost() {
	if v.costs.total > mostForSchema {
		sum := "the estimated cost of all this version's rules is " + excess(v.costs.total, mostForSchema)
		v.reportCost(v.costs.dearest, sum+", and this one costs most")
	}
}

func excess(cost, limit uint64) string {
	const mostShown = 100
	factor := float64(cost) / float64(limit)
	if factor > mostShown {
		return fmt.Sprintf("more than %d times the limit", mostShown)
	}
	// Rounding up keeps a cost just past the limit from reading as 1.0 times.
	const tenths = 10
	return fmt.Sprintf("%.1f times the limit", math.Ceil(factor*tenths)/tenths)
}

func (v *version) reportCost(n *tree.Node, message string) {
	help := "set `maxItems`, `maxProperties` and `maxLength` on what it reads, and on the lists and maps around it"
	if n.Name() == "messageExpression" && strings.Contains(n.Text(), "string(") {
		help = "the result of `string()` has no known length: build the message with `'%d'.format([…])`"
	}
	v.Report(rule.Problem{
		Span:    v.Place(n),
		Message: message,
		Help:    help,
		Effects: refusal("exceeds budget by factor of"),
	})
}

package values

import (
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidPort finds port numbers out of range, and numbers that quotes turn into names.
var InvalidPort = &rule.Rule{
	Name:    "invalid-port",
	Summary: "A port is out of range, or is a number in quotes.",
	Explanation: "A port is 1 to 65535. " +
		"Where a field also takes a port's name, `\"80\"` is read as a name, and refused as one. " +
		"A `nodePort` outside 30000 to 32767 is a warning. The range is the cluster's own setting, " +
		"and only a real create checks it: a dry run passes.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl,
			"must be between 1 and 65535",
			"must contain at least one letter",
			"provided port is not in the valid range",
			"must contain only alpha-numeric characters",
		),
		rule.Rejects(model.Kubeadm, "must be between 1 and 65535", "bindPort"),
	},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Service + `  - port: 80
    targetPort: "8080"
`,
		Was:     `"8080"`,
		Becomes: "8080",
	},
	Checks: []rule.Check{
		rule.ValueCheck{
			Of:    rule.Fields(schema.PortFields...),
			Visit: checkPort,
		},
	},
}

const (
	highestPort     = 65535
	lowestNodePort  = 30000
	highestNodePort = 32767
)

func checkPort(d *rule.Document, n *tree.Node) {
	if !n.Parent.Type.BoundsPorts() || n.Within("status") || n.Kind != tree.Scalar || n.IsNull() {
		return
	}
	number, isNumber := n.Int()
	if isNumber {
		checkPortNumber(d, n, number)
	} else if n.Type.Is(schema.IntOrString) && n.Value != "" {
		checkPortName(d, n)
	}
}

func checkPortNumber(d *rule.Document, n *tree.Node, number int64) {
	isUnset := number == 0
	// A network policy can tell a zero from a port that is left out.
	if isUnset && n.Field.Need != schema.Demanded && !n.In("NetworkPolicyPort") {
		return
	}
	// Only the allocator looks at a node port, so a dry run passes even one that is no port at all.
	if n.Name() == "nodePort" && (number < lowestNodePort || number > highestNodePort) {
		d.Report(rule.Problem{
			Span: d.Place(n),
			Message: "`nodePort` is outside the default range, 30000 to 32767; " +
				"a real create refuses it, although a dry run passes",
			Help:        "choose a port in that range, unless the cluster has its own `--service-node-port-range`",
			Askable:     true,
			Unconfirmed: true,
			Effects:     []rule.Effect{rule.Rejects(model.Kubectl, "provided port is not in the valid range")},
		})
		return
	}
	if number < 1 || number > highestPort {
		reportPortRange(d, n)
	}
}

func checkPortName(d *rule.Document, n *tree.Node) {
	number, err := strconv.ParseUint(n.Value, 10, 16)
	isNumber := err == nil
	switch {
	case isNumber && number == 0:
		reportPortRange(d, n)
	case isNumber:
		digits := strconv.FormatUint(number, 10)
		// A leading zero may be what is left of another number, as with 080 of 8080.
		safe := digits == n.Value
		d.Report(rule.Problem{
			Span:    d.Place(n),
			Message: rule.Show(n.Name()) + " is in quotes, so it is read as the name of a port",
			Askable: true,
			Effects: []rule.Effect{rule.Rejects(model.Kubectl, "must contain at least one letter")},
			Fixes:   rule.Offer(safe, "remove the quotes", d.SetRaw(n, digits)),
		})
	default:
		checkPortNameForm(d, n)
	}
}

func checkPortNameForm(d *rule.Document, n *tree.Node) {
	complaints := validation.IsValidPortName(n.Value)
	if len(complaints) == 0 {
		return
	}
	problem := rule.Problem{
		Span:    d.Place(n),
		Message: "the port name " + rule.Show(n.Value) + " " + complaints[0],
		Askable: true,
		Effects: []rule.Effect{rule.Rejects(model.Kubectl, complaints[0])},
	}
	nearest := names.PortName.Nearest(n.Value)
	if len(validation.IsValidPortName(nearest)) == 0 {
		problem.Fixes = rule.OfferValues(d, n, nearest)
	}
	d.Report(problem)
}

func reportPortRange(d *rule.Document, n *tree.Node) {
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: rule.Show(n.Name()) + " must be between 1 and 65535",
		Askable: true,
	})
}

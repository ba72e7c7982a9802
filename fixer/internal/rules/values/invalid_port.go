package values

import (
	"strconv"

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
		"A `nodePort` outside 30000 to 32767 is refused unless the cluster was set up for it.",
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
			Of:    rule.Fields("port", "containerPort", "targetPort", "hostPort", "nodePort", "bindPort", "endPort"),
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
	// A CRD's types have no ID. Neither there, nor in a status or the kubelet's settings, do these limits hold.
	hasOtherLimits := n.Parent.Type.ID == "" || n.In("KubeletConfiguration") || n.Within("status")
	if hasOtherLimits || n.Kind != tree.Scalar || n.IsNull() {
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
	if isUnset && n.Field.Need != schema.Demanded {
		return
	}
	if number < 1 || number > highestPort {
		reportPortRange(d, n)
		return
	}
	if n.Name() == "nodePort" && (number < lowestNodePort || number > highestNodePort) {
		d.Report(rule.Problem{
			Span:      d.Place(n),
			Message:   "`nodePort` is outside 30000 to 32767, the range that a cluster allows by default",
			Askable:   true,
			Tentative: true,
		})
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
			Fixes:   rule.Offer(safe, "remove the quotes", d.SetRaw(n, digits)),
		})
	case !names.PortName.Allows(n.Value):
		refuse(d, n, "the port name "+rule.Show(n.Value)+" "+names.PortName.Fault(n.Value))
	}
}

func reportPortRange(d *rule.Document, n *tree.Node) {
	refuse(d, n, rule.Show(n.Name())+" must be between 1 and 65535")
}

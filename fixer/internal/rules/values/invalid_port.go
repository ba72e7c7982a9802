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
	Explanation: "A port is 1 to 65535. Where a field also takes a port's name, `\"80\"` is read as a name, and refused as one. " +
		"A `nodePort` outside 30000 to 32767 is refused unless the cluster was set up for it.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "must be between 1 and 65535", "must contain at least one letter", "provided port is not in the valid range", "must contain only alpha-numeric characters"),
		rule.Rejects(model.Kubeadm, "must be between 1 and 65535", "bindPort")},
	Example: rule.Example{For: "kubectl", Bad: sample.Service + "  - port: 80\n    targetPort: \"8080\"\n", Was: "\"8080\"", Becomes: "8080"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findInvalidPort}},
}

func findInvalidPort(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if n.Field == nil || n.Kind != tree.Scalar || n.Parent.Type.ID == "" || n.IsNull() {
			continue
		}
		switch n.Field.Name {
		case "port", "containerPort", "targetPort", "hostPort", "nodePort", "bindPort", "endPort":
			if !d.Claimed(n) && !n.In("KubeletConfiguration") && !n.Within("status") {
				checkPort(d, n)
			}
		}
	}
}

func checkPort(d *rule.Document, n *tree.Node) {
	problem := rule.Problem{Span: d.Place(n), Askable: true}
	number, isNumber := n.Int()
	quoted, err := strconv.ParseUint(n.Value, 10, 16)
	switch {
	case isNumber && (number > 65535 || number < 0 || number == 0 && n.Field.Need == schema.Demanded):
		problem.Message = rule.Show(n.Name()) + " must be between 1 and 65535"
	case isNumber && n.Name() == "nodePort" && number != 0 && (number < 30000 || number > 32767):
		problem.Message, problem.Tentative = "`nodePort` is outside 30000 to 32767, the range that a cluster allows by default", true
	case isNumber || !n.Type.Is(schema.IntOrString) || n.Value == "":
		return
	case err == nil && quoted == 0:
		problem.Message = rule.Show(n.Name()) + " must be between 1 and 65535"
	case err == nil:
		problem.Message = rule.Show(n.Name()) + " is in quotes, so it is read as the name of a port"
		// A leading zero may be what is left of another number, as with 080 of 8080.
		digits := strconv.FormatUint(quoted, 10)
		problem.Fixes = rule.Offer(digits == n.Value, "remove the quotes", d.SetRaw(n, digits))
	case !names.PortName.Allows(n.Value):
		problem.Message = "the port name " + rule.Show(n.Value) + " " + names.PortName.Fault(n.Value)
	default:
		return
	}
	d.Report(problem)
}

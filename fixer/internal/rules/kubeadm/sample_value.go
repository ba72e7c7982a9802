package kubeadm

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const publicToken = "abcdef.0123456789abcdef"

// SampleValue finds what `kubeadm config print` wrote, and nobody changed.
var SampleValue = &rule.Rule{
	Name:    "sample-value",
	Summary: "A sample value from `kubeadm config print` is still in the file.",
	Explanation: "kubeadm accepts them all. With the address 1.2.3.4 the control plane never comes up, every node is called `node`, and anyone can join with the published token. " +
		"Without these fields `kubeadm init` detects the address and the name, and makes a token.",
	Effects: silently,
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Init + "localAPIEndpoint:\n  advertiseAddress: 1.2.3.4\n  bindPort: 6443\n", Was: "  advertiseAddress: 1.2.3.4\n"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root().ReadBy(model.Kubeadm), Visit: findSampleValue}},
}

func findSampleValue(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		problem := rule.Problem{Askable: true, Help: "put this cluster's own value in"}
		switch {
		case n.Value == "1.2.3.4" && n.In("APIEndpoint"):
			problem.Message, problem.Fixes = "this is the sample address, not this node's", rule.Review("remove it, so that kubeadm detects the address", d.Remove(tree.Outermost(n)))
		case n.Value == "node" && n.In("NodeRegistrationOptions"):
			problem.Message, problem.Fixes = "this is the sample node name", rule.Review("remove it, so that kubeadm takes the host name", d.Remove(tree.Outermost(n)))
		case n.Value == publicToken && n.Field != nil:
			if problem.Message = "this is the sample token, which everyone knows"; n.In("BootstrapToken") {
				problem.Fixes = rule.Review("remove it, so that kubeadm makes a token", d.Remove(n))
			}
		case n.Value == "kube-apiserver:6443" && n.In("BootstrapTokenDiscovery"):
			problem.Message = "this is the sample endpoint"
		case n.Name() == "unsafeSkipCAVerification" && n.True() && n.Parent.Get("token").Text() == publicToken:
			problem.Message, problem.Help = "as in the sample, the node would trust any server", "give `caCertHashes` instead"
		default:
			continue
		}
		problem.Span = d.Place(n)
		d.Report(problem)
	}
}

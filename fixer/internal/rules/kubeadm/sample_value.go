package kubeadm

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// SampleValue finds what `kubeadm config print` wrote, and nobody changed.
var SampleValue = &rule.Rule{
	Name:    "sample-value",
	Summary: "A sample value from `kubeadm config print` is still in the file.",
	Explanation: "kubeadm accepts them all. With the address 1.2.3.4 the control plane never comes up, " +
		"every node is called `node`, and anyone can join with the published token. " +
		"Without these fields `kubeadm init` detects the address and the name, and makes a token.",
	Effects: toleratedByKubeadm,
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Init + `localAPIEndpoint:
  advertiseAddress: 1.2.3.4
  bindPort: 6443
`,
		Was: "  advertiseAddress: 1.2.3.4\n",
	},
	Checks: []rule.Check{
		valueCheck(rule.Fields("advertiseAddress"), findSampleAddress),
		valueCheck(rule.Fields("name"), findSampleNodeName),
		valueCheck(rule.Fields("token", "tlsBootstrapToken"), findSampleToken),
		valueCheck(rule.Fields("apiServerEndpoint"), findSampleEndpoint),
		valueCheck(rule.Fields("unsafeSkipCAVerification"), findSampleTrust),
	},
}

// The values that `kubeadm config print` writes.
const (
	sampleAddress  = "1.2.3.4"
	sampleNodeName = "node"
	sampleToken    = "abcdef.0123456789abcdef"
	sampleEndpoint = "kube-apiserver:6443"
)

func findSampleAddress(d *rule.Document, n *tree.Node) {
	if n.Value == sampleAddress && n.In("APIEndpoint") {
		fixes := rule.Review("remove it, so that kubeadm detects the address", d.Remove(tree.Outermost(n)))
		reportSample(d, n, "this is the sample address, not this node's", fixes)
	}
}

func findSampleNodeName(d *rule.Document, n *tree.Node) {
	if n.Value == sampleNodeName && n.In("NodeRegistrationOptions") {
		fixes := rule.Review("remove it, so that kubeadm takes the host name", d.Remove(tree.Outermost(n)))
		reportSample(d, n, "this is the sample node name", fixes)
	}
}

func findSampleToken(d *rule.Document, n *tree.Node) {
	if n.Value != sampleToken {
		return
	}
	var fixes []*rule.Fix
	if n.In("BootstrapToken") {
		fixes = rule.Review("remove it, so that kubeadm makes a token", d.Remove(n))
	}
	reportSample(d, n, "this is the sample token, which everyone knows", fixes)
}

func findSampleEndpoint(d *rule.Document, n *tree.Node) {
	if n.Value == sampleEndpoint && n.In("BootstrapTokenDiscovery") {
		reportSample(d, n, "this is the sample endpoint", nil)
	}
}

func findSampleTrust(d *rule.Document, n *tree.Node) {
	if n.True() && n.Parent.Get("token").Text() == sampleToken {
		problem := badValue(d, n, "as in the sample, the node would trust any server")
		problem.Help = "give `caCertHashes` instead"
		d.Report(problem)
	}
}

func reportSample(d *rule.Document, n *tree.Node, message string, fixes []*rule.Fix) {
	problem := badValue(d, n, message)
	problem.Help = "put this cluster's own value in"
	problem.Fixes = fixes
	d.Report(problem)
}

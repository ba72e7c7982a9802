package kubeadm

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// gates holds kubeadm's own feature gates, from cmd/kubeadm/app/features.
var gates = map[string]schema.Life{
	"RootlessControlPlane":             {},
	"UnversionedKubeletConfigMap":      {To: 125},
	"PublicKeysECDSA":                  {To: 136},
	"EtcdLearnerMode":                  {From: 127, To: 132},
	"UpgradeAddonsBeforeControlPlane":  {From: 128, To: 130},
	"WaitForAllControlPlaneComponents": {From: 130, To: 134},
	"ControlPlaneKubeletLocalMode":     {From: 131, To: 135},
	"NodeLocalCRISocket":               {From: 132, To: 136},
}

var notAFeature = rule.Rejects(model.Kubeadm, "is not a valid feature name")

// UnknownFeatureGate finds a gate that kubeadm itself does not have.
var UnknownFeatureGate = &rule.Rule{
	Name:    "unknown-feature-gate",
	Summary: "ClusterConfiguration's `featureGates` names a gate that this kubeadm lacks.",
	Explanation: "That field takes only kubeadm's own few gates, and each lives for a few releases. A Kubernetes gate goes in the `feature-gates` argument " +
		"of each component that it concerns, or in the KubeletConfiguration; which those are, only the author knows.",
	Effects: []rule.Effect{notAFeature},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "featureGates:\n  EtcdLearnerMode: true\n", Was: "featureGates:\n  EtcdLearnerMode: true\n"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root().ReadBy(model.Kubeadm), Visit: findUnknownFeatureGate}},
}

func findUnknownFeatureGate(d *rule.Document, _ *tree.Node) {
	for _, gate := range root(d, clusterKind).Own("featureGates").Entries() {
		problem := rule.Problem{Span: d.Head(gate), Message: rule.Show(gate.Name()) + " is not one of kubeadm's own feature gates",
			Help: "give a Kubernetes gate to each component, as its `feature-gates` argument or in the KubeletConfiguration"}
		life, known := gates[gate.Name()]
		for _, near := range spell.Near(gate.Name(), slices.Sorted(maps.Keys(gates))) {
			problem.Fixes = rule.Offer(strings.EqualFold(near, gate.Name()), "write "+rule.Show(near), d.Rename(gate, near))
		}
		switch {
		case known && life.To > 0 && life.To < d.Range(model.Kubeadm).To:
			problem.Message, problem.Help = fmt.Sprintf("kubeadm dropped the gate %s after %s", rule.Show(gate.Name()), life.To), ""
			problem.Effects, problem.Fixes = []rule.Effect{notAFeature.Between(life.To+1, 0)}, retire(d, gate)
		case known && life.From > 0:
			problem.Message, problem.Help = fmt.Sprintf("kubeadm has the gate %s only from %s on", rule.Show(gate.Name()), life.From), ""
			problem.Effects, problem.Fixes = []rule.Effect{notAFeature.Between(0, life.From-1)}, nil
		case known:
			continue
		}
		d.Report(problem)
	}
}

func retire(d *rule.Document, gate *tree.Node) []*rule.Fix {
	removal := d.Remove(tree.Outermost(gate))
	if gate.Name() != "PublicKeysECDSA" || !gate.True() {
		return rule.Review("remove it", removal)
	}
	if algorithm := d.Root.Own("encryptionAlgorithm"); algorithm != nil {
		return rule.Review("keep ECDSA keys with `encryptionAlgorithm`", tree.Join(removal, d.SetString(algorithm, "ECDSA-P256")))
	}
	return rule.Review("keep ECDSA keys with `encryptionAlgorithm`", tree.Join(removal, d.InsertBefore(gate.Parent, tree.Pair("encryptionAlgorithm", "ECDSA-P256"))))
}

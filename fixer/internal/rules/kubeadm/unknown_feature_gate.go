package kubeadm

import (
	"cmp"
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

// UnknownFeatureGate finds a gate that kubeadm itself does not have.
var UnknownFeatureGate = &rule.Rule{
	Name:    "unknown-feature-gate",
	Summary: "ClusterConfiguration's `featureGates` names a gate that this kubeadm lacks.",
	Explanation: "That field takes only kubeadm's own few gates, and each lives for a few releases. " +
		"A Kubernetes gate goes in the `feature-gates` argument of each component that it concerns, " +
		"or in the KubeletConfiguration; which those are, only the author knows.",
	Effects: []rule.Effect{notAFeature},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `featureGates:
  EtcdLearnerMode: true
`,
		Was: `featureGates:
  EtcdLearnerMode: true
`,
	},
	Checks: []rule.Check{valueCheck(rule.Kinds(clusterKind), checkFeatureGates)},
}

var notAFeature = rule.Rejects(model.Kubeadm, "is not a valid feature name")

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

func checkFeatureGates(d *rule.Document, cluster *tree.Node) {
	for gate := range d.Entries(cluster.Own("featureGates")) {
		releases, known := gates[gate.Name()]
		switch {
		case !known:
			reportUnknownGate(d, gate)
		case releases.To > 0 && releases.To < d.Range(model.Kubeadm).To:
			d.Report(rule.Problem{
				Span:    d.Head(gate),
				Message: fmt.Sprintf("kubeadm dropped the gate %s after %s", rule.Show(gate.Name()), releases.To),
				Effects: []rule.Effect{notAFeature.Between(releases.To+1, 0)},
				Fixes:   removeGate(d, cluster, gate),
			})
		case releases.From > 0:
			d.Report(rule.Problem{
				Span:    d.Head(gate),
				Message: fmt.Sprintf("kubeadm has the gate %s only from %s on", rule.Show(gate.Name()), releases.From),
				Effects: []rule.Effect{notAFeature.Between(0, releases.From-1)},
			})
		}
	}
}

func reportUnknownGate(d *rule.Document, gate *tree.Node) {
	problem := rule.Problem{
		Span:    d.Head(gate),
		Message: rule.Show(gate.Name()) + " is not one of kubeadm's own feature gates",
		Help: "give a Kubernetes gate to each component, " +
			"as its `feature-gates` argument or in the KubeletConfiguration",
	}
	near := cmp.Or(spell.Near(gate.Name(), slices.Sorted(maps.Keys(gates)))...)
	if near != "" {
		safe := strings.EqualFold(near, gate.Name())
		problem.Fixes = rule.Offer(safe, "write "+rule.Show(near), d.Rename(gate, near))
	}
	d.Report(problem)
}

// removeGate offers to remove a gate, and to keep its effect where a field has taken its place.
func removeGate(d *rule.Document, cluster, gate *tree.Node) []*rule.Fix {
	removal := d.Remove(tree.Outermost(gate))
	if gate.Name() != "PublicKeysECDSA" || !gate.True() {
		return rule.Review("remove it", removal)
	}
	const title = "keep ECDSA keys with `encryptionAlgorithm`"
	algorithm := cluster.Own("encryptionAlgorithm")
	if algorithm != nil {
		return rule.Review(title, tree.Join(removal, d.SetString(algorithm, "ECDSA-P256")))
	}
	addition := d.InsertBefore(gate.Parent, tree.Pair("encryptionAlgorithm", "ECDSA-P256"))
	return rule.Review(title, tree.Join(removal, addition))
}

package node

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const mayNotReference = "static pods may not reference"

// StaticPodReference finds a static pod that needs an object of the cluster.
var StaticPodReference = &rule.Rule{
	Name:    "static-pod-reference",
	Summary: "A static pod uses a ConfigMap, a Secret, a volume claim or a service account.",
	Explanation: "The kubelet runs such a pod from a file, with or without an API server, and may not read those " +
		"objects for it. From 1.34 it refuses the pod. " +
		"Before, the pod gets none of them, and never shows in the cluster.",
	Effects: []rule.Effect{
		rule.Misreads(model.Kubelet),
		rule.Refuses(model.Kubelet, mayNotReference).Between(firstToRefuseReferences, 0),
	},
	Example: rule.Example{
		Path: "etc/kubernetes/manifests/web.yaml",
		Bad:  sample.Container + "  serviceAccountName: web\n",
	},
	Checks: []rule.Check{rule.ProjectCheck{Run: findStaticPodReferences}},
}

const firstToRefuseReferences = 134

var (
	referringFields = []string{"serviceAccountName", "serviceAccount", "imagePullSecrets"}
	referringTypes  = []string{
		"ConfigMapEnvSource", "ConfigMapKeySelector", "ConfigMapProjection", "ConfigMapVolumeSource",
		"SecretEnvSource", "SecretKeySelector", "SecretProjection", "SecretVolumeSource",
		"PersistentVolumeClaimVolumeSource", "ServiceAccountTokenProjection",
	}
)

func findStaticPodReferences(f *rule.Project) {
	if !f.Others.HoldsStaticPods() {
		return
	}
	cluster := f.Range(consumer.Cluster)
	for _, piece := range f.Pieces {
		if piece.Kind != "Pod" {
			continue
		}
		d := f.Open(piece)
		for _, n := range d.Nodes {
			if refersToCluster(n) {
				f.Report(rule.Problem{
					Span: piece.At(d.Head(n)),
					Message: "a static pod cannot use " + rule.Show(n.Name()) +
						", which needs an object of the cluster",
					Help:     "write the value into the pod, or mount a file of the host",
					PassedTo: model.Target{Consumer: model.Kubelet, From: cluster.From, To: cluster.To},
				})
			}
		}
	}
}

func refersToCluster(n *tree.Node) bool {
	if n.In("PodSpec") && slices.Contains(referringFields, n.Name()) {
		return !n.IsEmpty()
	}
	return slices.Contains(referringTypes, n.TypeName())
}

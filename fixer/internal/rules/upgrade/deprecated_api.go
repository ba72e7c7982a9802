package upgrade

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// DeprecatedAPI finds a version that the target still serves, but a later release drops.
var DeprecatedAPI = &rule.Rule{
	Name:    "deprecated-api",
	Summary: "The `apiVersion` is still served, but a later release drops it.",
	Explanation: "The finding names that release. The fix is the conversion of `removed-api`, and always for " +
		"review, since the file works as it is.",
	Effects: []rule.Effect{
		rule.Tolerates(model.Kubectl, "is deprecated in"),
		rule.Tolerates(model.Kubeadm, "uses a deprecated API spec"),
	},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: `apiVersion: kubeadm.k8s.io/v1beta3
kind: ClusterConfiguration
`,
		Was:     "v1beta3",
		Becomes: "v1beta4",
	},
	Checks: []rule.Check{
		rule.ShapeCheck{Step: rule.Version, Run: findDeprecatedVersions},
		rule.FileCheck{Run: findDeprecatedKubeadmVersions},
	},
	SelfContained: true,
}

func findDeprecatedVersions(d *rule.Shape) { reportOld(d.Document, deprecated) }

func findDeprecatedKubeadmVersions(f *rule.File) { reportOldKubeadm(f, deprecated) }

package kubeadm

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

var versionForms = sync.OnceValues(func() (full, label *regexp.Regexp) {
	return regexp.MustCompile(`^v?(\d+\.\d+\.\d+)([-+][-0-9a-zA-Z_.+]*)?$`), regexp.MustCompile(`^((ci|release)/.+|(latest|stable)+(-[1-9](\.[1-9](\d)?)?)?)$`)
})

// InvalidVersion finds a `kubernetesVersion` that kubeadm cannot read, or cannot install.
var InvalidVersion = &rule.Rule{
	Name:    "invalid-kubernetes-version",
	Summary: "`kubernetesVersion` is malformed, or too far from kubeadm's own release.",
	Explanation: "It is three numbers, or a label such as `stable-1.34`, and may be at most one minor release older than kubeadm. " +
		"A package version such as `1.34.1-1.1` is accepted, and becomes an image tag that does not exist.",
	Effects: []rule.Effect{rule.Rejects(model.Kubeadm, "doesn't match patterns for neither semantic version nor labels", "only supports deploying clusters with the control plane version >=", "kubernetesVersion of type string")},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "kubernetesVersion: v1.34\n", Was: "v1.34", Becomes: "v1.34.0"},
	Checks: []rule.Check{
		rule.ShapeCheck{Step: rule.Literals, Run: findInvalidVersion},
		rule.ValueCheck{Of: rule.Root().ReadBy(model.Kubeadm), Visit: findInvalidVersionForRelease},
	},
	SelfContained: true,
}

func findInvalidVersion(d *rule.Shape) {
	if d.Root == nil || d.Reader() != model.Kubeadm {
		return
	}
	n := root(d.Document, clusterKind).Own("kubernetesVersion")
	if n.Text() == "" || n.Kind != tree.Scalar || strings.ContainsAny(n.Value, "$<{") {
		return
	}
	full, label := versionForms()
	match := full.FindStringSubmatch(n.Value)
	switch {
	case match == nil && label.MatchString(n.Value):
	case match == nil:
		better := strings.ToLower(strings.TrimSpace(n.Value))
		safe := full.MatchString(better)
		if better = strings.TrimSuffix(better, ".x"); !safe {
			better += ".0"
		}
		if !full.MatchString(better) {
			better = ""
		}
		d.Claim(n)
		d.Report(value(d.Document, n, "`kubernetesVersion` needs three numbers, as in `v1.34.0`", better, safe))
	case len(match[2]) > 1 && match[2][0] == '-' && unicode.IsDigit(rune(match[2][1])):
		d.Report(accepted(value(d.Document, n, rule.Show(match[2])+" is a package's revision, and no image has such a tag", strings.TrimSuffix(n.Value, match[2]), false)))
	}
}

func findInvalidVersionForRelease(d *rule.Document, _ *tree.Node) {
	for n := range at(d, clusterKind, "kubernetesVersion") {
		release, ok := model.ParseRelease(n.Value)
		if !ok || !d.Exact {
			continue
		}
		problem := value(d, n, fmt.Sprintf("only kubeadm %s or %s can install Kubernetes %s", release, release+1, release), "", false)
		problem.Help = "use that kubeadm, or change the version"
		problem.Effects = []rule.Effect{rule.Rejects(model.Kubeadm, "only supports deploying clusters with the control plane version >=").Between(release+2, 0),
			rule.Tolerates(model.Kubeadm, "Kubernetes version is greater than kubeadm version").Between(0, release-1)}
		d.Report(problem)
	}
}

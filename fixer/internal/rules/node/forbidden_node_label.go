package node

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

const reservedLabels = "unknown 'kubernetes.io' or 'k8s.io' labels specified with --node-labels"

// ForbiddenNodeLabel finds a label that a kubelet may not give its own node.
var ForbiddenNodeLabel = &rule.Rule{
	Name:    "forbidden-node-label",
	Summary: "`node-labels` has a label under `kubernetes.io` or `k8s.io` that a kubelet may not give itself.",
	Explanation: "A node could otherwise attract pods that are not meant for it, so the kubelet exits. " +
		"Give a role with `kubectl label node` once the node has joined.",
	Effects: []rule.Effect{rule.Refuses(model.Kubelet, reservedLabels)},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Init + `nodeRegistration:
  kubeletExtraArgs:
  - name: node-labels
    value: disk=ssd,node-role.kubernetes.io/worker=
`,
		Was: ",node-role.kubernetes.io/worker=",
	},
	Checks:        onCommandLines(findForbiddenNodeLabels),
	SelfContained: true,
}

// ownLabels are the reserved labels that a kubelet may set, besides those under ownDomains.
var (
	ownLabels = []string{
		"beta.kubernetes.io/arch",
		"beta.kubernetes.io/instance-type",
		"beta.kubernetes.io/os",
		"failure-domain.beta.kubernetes.io/region",
		"failure-domain.beta.kubernetes.io/zone",
		"kubernetes.io/arch",
		"kubernetes.io/hostname",
		"kubernetes.io/os",
		"topology.kubernetes.io/region",
		"topology.kubernetes.io/zone",
	}
	ownDomains = []string{"kubelet.kubernetes.io", "node.kubernetes.io"}
)

func findForbiddenNodeLabels(d *rule.Document, line *commandLine) {
	for _, each := range line.arguments {
		if line.target.Consumer != model.Kubelet || each.name != "node-labels" || isQuoted(each.value) {
			continue
		}
		for _, label := range each.parts() {
			key, _, _ := strings.Cut(label.text, "=")
			if isForbidden(strings.TrimSpace(key)) {
				problem := exits(line.target, reservedLabels)
				problem.Span = label.place(d)
				problem.Message = "a kubelet may not give itself " + rule.Show(key) +
					"; set it with `kubectl label node`"
				problem.Fixes = label.remove(d)
				d.Report(problem)
			}
		}
	}
}

func isForbidden(key string) bool {
	domain, _, hasDomain := strings.Cut(key, "/")
	isUnder := func(outer string) bool { return domain == outer || strings.HasSuffix(domain, "."+outer) }
	isReserved := hasDomain && (isUnder("kubernetes.io") || isUnder("k8s.io"))
	return isReserved && !slices.Contains(ownLabels, key) && !slices.ContainsFunc(ownDomains, isUnder)
}

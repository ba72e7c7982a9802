package kubeadm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/node"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// ComponentValue finds values that kubeadm passes on, and that fail later.
var ComponentValue = &rule.Rule{
	Name:    "invalid-component-value",
	Summary: "A kubelet or kube-proxy setting has a value that the component will refuse.",
	Explanation: "kubeadm checks only the types of these documents and of `extraVolumes`. " +
		"With a wrong value `kubeadm init` waits for a kubelet that never starts. " +
		"This covers closed sets, ranges, reserved resources, sizes, TLS names, and kube-proxy's addresses. " +
		"It also covers what `kubeadm config validate` lets pass and the command itself refuses: " +
		"a name in `skipPhases` that is no phase of it, and `all` among other `ignorePreflightErrors`.",
	Effects: []rule.Effect{
		rule.Tolerates(model.Kubeadm, badPhase, allAmongOthers),
		rule.Refuses(model.Kubelet,
			"invalid configuration: … must not be a negative number",
			"invalid configuration: … must be between",
			"invalid configuration: option … specified for",
			"failed to parse container log max size",
			"cannot reserve … resource",
		),
		rule.Refuses(model.KubeProxy, "KubeProxyConfiguration.…: Invalid value"),
	},
	HasFixedNames: true,
	Example: rule.Example{
		For:     "kubeadm@1.34",
		Bad:     sample.Cluster + "---\n" + sample.Kubelet + "cgroupDriver: sytemd\n",
		Was:     "sytemd",
		Becomes: "systemd",
	},
	Checks: append([]rule.Check{
		// With these the kubelet runs on: it takes any other driver for cgroupfs, and passes over a bad address.
		stringCheck(kubeletKind, checkCgroupDriver, "cgroupDriver"),
		stringCheck(kubeletKind, checkClusterDNS, "clusterDNS"),
		valueCheck(rule.MapsOf("HostPathMount"), checkPathType),
		phaseCheck(initKind, "skipPhases", initCommand),
		phaseCheck(joinKind, "skipPhases", joinCommand),
		phaseCheck(resetKind, "skipPhases", resetCommand),
		phaseCheck(upgradeKind, "apply.skipPhases", upgradeApplyCommand),
		phaseCheck(upgradeKind, "node.skipPhases", upgradeNodeCommand),
		valueCheck(rule.Fields("ignorePreflightErrors"), checkIgnoredErrors),
		emptyItemCheck(resetKind, "unmountFlags"),
	}, node.SettingChecks...),
}

// checkCgroupDriver leaves `Systemd` for review: the node runs on cgroupfs today, and the fix would change that.
func checkCgroupDriver(d *rule.Document, n *tree.Node) {
	keepsDriver := strings.EqualFold(n.Value, "cgroupfs")
	checkChoice(d, n, []string{"systemd", "cgroupfs"}, keepsDriver)
}

// checkChoice checks a closed set of values, which a component enforces and kubeadm does not.
func checkChoice(d *rule.Document, n *tree.Node, allowed []string, mayBeSafe bool) {
	if slices.Contains(allowed, n.Value) {
		return
	}
	better := cmp.Or(spell.Near(n.Value, allowed)...)
	safe := mayBeSafe && strings.EqualFold(better, n.Value)
	problem := betterValue(d, n, rule.Show(n.Value)+" is not a value of "+rule.Show(n.Label()), better, safe)
	problem.Help = "use " + rule.OneOf(allowed)
	d.Report(problem)
}

var pathTypes = []string{
	"DirectoryOrCreate", "Directory", "FileOrCreate", "File", "Socket", "CharDevice", "BlockDevice",
}

func checkPathType(d *rule.Document, mount *tree.Node) {
	for n := range d.Strings(mount, "pathType") {
		checkChoice(d, n, pathTypes, true)
	}
}

func checkClusterDNS(d *rule.Document, n *tree.Node) {
	if !isIP(n.Value) {
		d.Report(badValue(d, n, "`clusterDNS` takes IP addresses"))
	}
}

package kubeadm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const initPhases = "preflight certs kubeconfig etcd control-plane kubelet-start wait-control-plane upload-config upload-certs mark-control-plane " +
	"bootstrap-token kubelet-finalize addon addon/all addon/coredns addon/kube-proxy show-join-command"

// choices holds the closed sets that the components enforce and kubeadm does not, by kind and path.
var choices = [][3]string{
	{kubeletKind, "cgroupDriver", "systemd cgroupfs"},
	{kubeletKind, "hairpinMode", "promiscuous-bridge hairpin-veth none"},
	{kubeletKind, "authorization.mode", "Webhook AlwaysAllow"},
	{kubeletKind, "cpuManagerPolicy", "none static"},
	{kubeletKind, "memoryManagerPolicy", "None Static"},
	{kubeletKind, "topologyManagerPolicy", "none best-effort restricted single-numa-node"},
	{kubeletKind, "topologyManagerScope", "container pod"},
	{kubeletKind, "memorySwap.swapBehavior", "NoSwap LimitedSwap UnlimitedSwap"},
	{kubeletKind, "configMapAndSecretChangeDetectionStrategy", "Get Cache Watch"},
	{proxyKind, "mode", "iptables ipvs nftables kernelspace userspace"},
	{proxyKind, "detectLocalMode", "ClusterCIDR NodeCIDR BridgeInterface InterfaceNamePrefix"},
}

// ranges holds the least and greatest value of the kubelet's numbers.
var ranges = map[string][2]int64{
	"maxPods": {0, math.MaxInt32}, "podsPerCore": {0, math.MaxInt32}, "port": {0, 65535}, "readOnlyPort": {0, 65535}, "healthzPort": {0, 65535},
	"imageGCHighThresholdPercent": {0, 100}, "imageGCLowThresholdPercent": {0, 100}, "containerLogMaxFiles": {2, math.MaxInt32}, "oomScoreAdj": {-1000, 1000},
}

// ComponentValue finds values that kubeadm passes on, and that fail later.
var ComponentValue = &rule.Rule{
	Name:    "invalid-component-value",
	Summary: "A kubelet or kube-proxy setting has a value that the component will refuse.",
	Explanation: "kubeadm checks only the types of these documents, of `extraVolumes` and of `skipPhases`. " +
		"With a wrong value `kubeadm init` waits for a kubelet that never starts, or runs a phase that was meant to be skipped.",
	Effects: silently,
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "---\n" + sample.Kubelet + "cgroupDriver: sytemd\n", Was: "sytemd", Becomes: "systemd"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root().ReadBy(model.Kubeadm), Visit: findComponentValue}},
}

func findComponentValue(d *rule.Document, _ *tree.Node) {
	for _, choice := range choices {
		for n := range at(d, choice[0], choice[1]) {
			checkChoice(d, n, strings.Fields(choice[2]))
		}
	}
	for _, mount := range d.Typed("HostPathMount") {
		for n := range d.Strings(mount, "pathType") {
			checkChoice(d, n, strings.Fields("DirectoryOrCreate Directory FileOrCreate File Socket CharDevice BlockDevice"))
		}
	}
	for n := range at(d, initKind, "skipPhases") {
		checkPhase(d, n)
	}
	for _, n := range root(d, kubeletKind).Entries() {
		bounds, bounded := ranges[n.Name()]
		if number, ok := n.Int(); ok && bounded && (number < bounds[0] || number > bounds[1]) {
			d.Report(value(d, n, fmt.Sprintf("%s is out of range: the kubelet takes %d to %d", rule.Show(n.Name()), bounds[0], bounds[1]), "", false))
		}
	}
	for n := range at(d, kubeletKind, "clusterDNS") {
		if !isIP(n.Value) {
			d.Report(value(d, n, "`clusterDNS` takes IP addresses", "", false))
		}
	}
}

func checkChoice(d *rule.Document, n *tree.Node, allowed []string) {
	if !slices.Contains(allowed, n.Value) {
		better := append(spell.Near(n.Value, allowed), "")[0]
		// A phase that is named rightly is skipped, and that changes the cluster.
		safe := strings.EqualFold(better, n.Value) && n.Label() != "skipPhases"
		problem := value(d, n, rule.Show(n.Value)+" is not a value of "+rule.Show(n.Label()), better, safe)
		problem.Help = "use " + rule.OneOf(allowed)
		d.Report(problem)
	}
}

// checkPhase leaves the sub-phases of all but the add-ons alone, since those change between releases.
func checkPhase(d *rule.Document, n *tree.Node) {
	phases := strings.Fields(initPhases)
	if top, _, nested := strings.Cut(n.Value, "/"); nested && top != "addon" && slices.Contains(phases, top) {
		return
	}
	if slices.Contains(phases, "addon/"+n.Value) {
		d.Report(value(d, n, rule.Show(n.Value)+" is a part of the phase `addon`", "addon/"+n.Value, false))
		return
	}
	checkChoice(d, n, phases)
}

package kubeadm

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// TooManyPods finds a kubelet that admits more pods than it has addresses for.
var TooManyPods = &rule.Rule{
	Name:    "too-many-pods",
	Summary: "The kubelet's `maxPods` is more than a node's share of the pod range can hold.",
	Explanation: "Each node gets a /24 of `podSubnet`, unless the controller manager's `node-cidr-mask-size` says " +
		"otherwise. Pods beyond that are scheduled and never get an address. " +
		"A network plugin that hands out addresses by itself is not bound by this.",
	Effects: toleratedByKubeadm,
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `networking:
  podSubnet: 10.244.0.0/16
---
` + sample.Kubelet + "maxPods: 500\n",
		Was:     "500",
		Becomes: "254",
	},
	Checks: []rule.Check{rule.FileCheck{Run: compareMaxPodsWithRange}},
}

const (
	ipv4Length = 32
	// endsOfRange counts the first and the last address, which no pod gets.
	endsOfRange = 2
)

func compareMaxPodsWithRange(f *rule.File) {
	if !isOwn(f) {
		return
	}
	pieces := firstOfEachKind(f)
	cluster, kubelet := pieces[clusterKind], pieces[kubeletKind]
	if cluster == nil || kubelet == nil {
		return
	}
	mask, hasMask := nodeMaskOf(f.Open(cluster).Root)
	d := f.Open(kubelet)
	n := d.Child(d.Root, "maxPods")
	if !hasMask || n == nil {
		return
	}
	room := int64(1)<<(ipv4Length-mask) - endsOfRange
	count, isNumber := n.Int()
	if !isNumber || count <= room {
		return
	}
	fix := &rule.Fix{
		Title: fmt.Sprintf("write `%d`", room),
		Parts: []rule.Part{kubelet.Change(d.SetRaw(n, strconv.FormatInt(room, 10)))},
	}
	f.Report(rule.Problem{
		Span:    kubelet.At(d.Place(n)),
		Message: fmt.Sprintf("`maxPods` is %d, but a node's /%d of the pod range has %d addresses", count, mask, room),
		Help:    "lower it, or give the controller manager a smaller `node-cidr-mask-size`",
		Fixes:   []*rule.Fix{fix},
	})
}

// nodeMaskOf returns the length of the IPv4 range that each node gets. It fails where that is none, or unknown.
func nodeMaskOf(cluster *tree.Node) (int, bool) {
	pods := parseSubnets(cluster.Get("networking", "podSubnet").Text())
	hasIPv4 := slices.ContainsFunc(pods, func(prefix netip.Prefix) bool { return prefix.Addr().Is4() })
	manager := cluster.Get("controllerManager")
	// An unknown key at either level may hold the real size.
	if !hasIPv4 || cluster.HasStrays() || manager.HasStrays() {
		return 0, false
	}
	flags := manager.Get("extraArgs")
	if argumentValue(flags, "allocate-node-cidrs") == "false" {
		return 0, false
	}
	written := cmp.Or(argumentValue(flags, "node-cidr-mask-size-ipv4"), argumentValue(flags, "node-cidr-mask-size"))
	if written == "" {
		return nodeMaskIPv4, true
	}
	mask, err := strconv.Atoi(written)
	return mask, err == nil && mask > 0 && mask < ipv4Length-1
}

package kubeadm

import (
	"cmp"
	"fmt"
	"iter"
	"net/netip"
	"slices"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// SubnetConflict finds network settings that disagree.
var SubnetConflict = &rule.Rule{
	Name:    "subnet-conflict",
	Summary: "The pod and service ranges overlap, or another setting disagrees with them.",
	Explanation: "kubeadm builds the cluster all the same, and traffic goes astray later. " +
		"The ranges must not overlap and must be of the same families. " +
		"The kubelet's `clusterDNS` belongs in the service range, its `clusterDomain` is `dnsDomain`, " +
		"and kube-proxy's `clusterCIDR` is the pod range.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubeadm, `The recommended value for "…"`)},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `networking:
  serviceSubnet: 172.20.0.0/16
---
` + sample.Kubelet + "clusterDNS: [10.96.0.10]\n",
		Was:     "10.96.0.10",
		Becomes: "172.20.0.10",
	},
	Checks: []rule.Check{
		valueCheck(rule.Kinds(clusterKind), comparePodsWithServices),
		stringCheck(clusterKind, checkRangeStart, "networking.podSubnet", "networking.serviceSubnet"),
		rule.FileCheck{Run: compareComponentsWithCluster},
	},
}

const (
	defaultServiceSubnet = "10.96.0.0/12"
	defaultDNSDomain     = "cluster.local"
	// dnsOffset is how far into the service range kubeadm puts the DNS service.
	dnsOffset = 10
)

func comparePodsWithServices(d *rule.Document, cluster *tree.Node) {
	// An unknown key at either level may be the real service range.
	d.Need(cluster)
	d.Need(cluster.Get("networking"))
	services := serviceSubnets(cluster)
	for n := range d.Strings(cluster, "networking", "podSubnet") {
		pods := parseSubnets(n.Value)
		for _, pod := range pods {
			overlap := slices.IndexFunc(services, pod.Overlaps)
			if overlap >= 0 {
				message := fmt.Sprintf("the pod range %s overlaps the service range %s", pod, services[overlap])
				d.Report(badValue(d, n, message))
			}
		}
		if len(pods) == 1 && len(services) == 1 && !isSameFamily(pods[0], services[0]) {
			message := fmt.Sprintf("the pod range and the service range %s are of different IP families", services[0])
			d.Report(badValue(d, n, message))
		}
	}
}

// serviceSubnets returns a cluster's service ranges. It returns nil for what invalid-subnet reports as no such list.
func serviceSubnets(cluster *tree.Node) []netip.Prefix {
	written := cluster.Get("networking", "serviceSubnet")
	if !written.IsNull() && !written.Is(tree.Scalar) {
		return nil
	}
	services := parseSubnets(cmp.Or(written.Text(), defaultServiceSubnet))
	if len(services) > ipFamilies {
		return nil
	}
	return services
}

func checkRangeStart(d *rule.Document, n *tree.Node) {
	prefixes := parseSubnets(n.Value)
	if len(prefixes) != 1 || !prefixes[0].Addr().Is4() {
		return
	}
	start := prefixes[0].Masked().String()
	if start != n.Value {
		d.Report(betterValue(d, n, rule.Show(n.Value)+" is not the start of its range, which is "+start, start, false))
	}
}

func compareComponentsWithCluster(f *rule.File) {
	if !isOwn(f) {
		return
	}
	piece := firstOfEachKind(f)[clusterKind]
	if piece == nil {
		return
	}
	cluster := f.Open(piece).Root
	networking := cluster.Get("networking")
	// An unknown key at either level may be the real service range.
	if !cluster.HasStrays() && !networking.HasStrays() {
		compareClusterDNS(f, serviceSubnets(cluster))
	}
	domain := cmp.Or(networking.Get("dnsDomain").Text(), defaultDNSDomain)
	if names.Subdomain.Allows(domain) {
		compareSetting(f, kubeletKind, "clusterDomain", "dnsDomain", domain)
	}
	pods := networking.Get("podSubnet").Text()
	if parseSubnets(pods) != nil {
		compareSetting(f, proxyKind, "clusterCIDR", "podSubnet", pods)
	}
}

func compareClusterDNS(f *rule.File, services []netip.Prefix) {
	if len(services) == 0 {
		return
	}
	for p, n := range settings(f, kubeletKind, "clusterDNS") {
		address, err := netip.ParseAddr(n.Value)
		// A link-local address is a node-local DNS cache.
		if err != nil || address.IsLinkLocalUnicast() {
			continue
		}
		if !slices.ContainsFunc(services, func(service netip.Prefix) bool { return service.Contains(address) }) {
			const format = "`clusterDNS` is outside the service range %s, so pods will find no DNS"
			reportSetting(f, p, n, fmt.Sprintf(format, services[0]), dnsAddress(services[0]).String())
		}
	}
}

// dnsAddress is where kubeadm puts the DNS service.
func dnsAddress(services netip.Prefix) netip.Addr {
	address := services.Masked().Addr()
	for range dnsOffset {
		address = address.Next()
	}
	return address
}

// compareSetting reports a component's field whose value is not that of the cluster's field.
func compareSetting(f *rule.File, kind, field, clusterField, wanted string) {
	for p, n := range settings(f, kind, field) {
		if n.Value != wanted {
			const format = "`%s` differs from the cluster's `%s`, %s"
			reportSetting(f, p, n, fmt.Sprintf(format, field, clusterField, rule.Show(wanted)), wanted)
		}
	}
}

// settings yields the strings of a top-level field in a file's documents of a kind, each with its document.
func settings(f *rule.File, kind, field string) iter.Seq2[*rule.Piece, *tree.Node] {
	return func(yield func(*rule.Piece, *tree.Node) bool) {
		for _, p := range f.Pieces {
			d := f.Open(p)
			for n := range d.Strings(rootOf(d, kind), field) {
				if !yield(p, n) {
					return
				}
			}
		}
	}
}

func reportSetting(f *rule.File, p *rule.Piece, n *tree.Node, message, better string) {
	d := f.Open(p)
	fix := &rule.Fix{
		Title: "write " + rule.Show(better),
		Parts: []rule.Part{p.Change(d.SetString(n, better))},
	}
	f.Report(rule.Problem{
		Span:    p.At(d.Place(n)),
		Message: message,
		Askable: true,
		Fixes:   []*rule.Fix{fix},
	})
}

package kubeadm

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const defaultServiceSubnet = "10.96.0.0/12"

// SubnetConflict finds network settings that disagree.
var SubnetConflict = &rule.Rule{
	Name:    "subnet-conflict",
	Summary: "The pod and service ranges overlap, or another setting disagrees with them.",
	Explanation: "kubeadm builds the cluster all the same, and traffic goes astray later. The ranges must not overlap and must be of the same families. " +
		"The kubelet's `clusterDNS` belongs in the service range, its `clusterDomain` is `dnsDomain`, and kube-proxy's `clusterCIDR` is the pod range.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubeadm, "The recommended value for \"…\"")},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "networking:\n  serviceSubnet: 172.20.0.0/16\n---\n" + sample.Kubelet + "clusterDNS: [10.96.0.10]\n", Was: "10.96.0.10", Becomes: "172.20.0.10"},
	Checks: []rule.Check{
		rule.ValueCheck{Of: rule.Root().ReadBy(model.Kubeadm), Visit: findSubnetConflictInDocument},
		rule.FileCheck{Run: findSubnetConflictInFile},
	},
}

func findSubnetConflictInDocument(d *rule.Document, _ *tree.Node) {
	services := serviceSubnets(d)
	for n := range at(d, clusterKind, "networking.podSubnet") {
		pods := parseSubnets(n.Value)
		for _, pod := range pods {
			if index := slices.IndexFunc(services, pod.Overlaps); index >= 0 {
				d.Report(value(d, n, fmt.Sprintf("the pod range %s overlaps the service range %s", pod, services[index]), "", false))
			}
		}
		if len(pods) == 1 && len(services) == 1 && pods[0].Addr().Is4() != services[0].Addr().Is4() {
			d.Report(value(d, n, fmt.Sprintf("the pod range and the service range %s are of different IP families", services[0]), "", false))
		}
	}
	for _, field := range []string{"podSubnet", "serviceSubnet"} {
		for n := range at(d, clusterKind, "networking."+field) {
			if prefixes := parseSubnets(n.Value); len(prefixes) == 1 && prefixes[0].Addr().Is4() && prefixes[0].Masked().String() != n.Value {
				d.Report(value(d, n, fmt.Sprintf("%s is not the start of its range, which is %s", rule.Show(n.Value), prefixes[0].Masked()), prefixes[0].Masked().String(), false))
			}
		}
	}
}

func findSubnetConflictInFile(f *rule.File) {
	if !isOwn(f) || find(f, clusterKind) == nil {
		return
	}
	cluster := f.Open(find(f, clusterKind))
	report := func(p *rule.Piece, n *tree.Node, message, better string) {
		f.Report(rule.Problem{Span: p.At(f.Open(p).Place(n)), Message: message, Askable: true,
			Fixes: []*rule.Fix{{Title: "write " + rule.Show(better), Parts: []rule.Part{p.Change(f.Open(p).SetString(n, better))}}}})
	}
	services, pods := serviceSubnets(cluster), cluster.Root.Get("networking", "podSubnet").Text()
	domain := cmp.Or(cluster.Root.Get("networking", "dnsDomain").Text(), "cluster.local")
	for _, p := range f.Pieces {
		for n := range at(f.Open(p), kubeletKind, "clusterDNS") {
			// A link-local address is a node-local DNS cache.
			address, err := netip.ParseAddr(n.Value)
			if err == nil && services != nil && !address.IsLinkLocalUnicast() && !slices.ContainsFunc(services, func(s netip.Prefix) bool { return s.Contains(address) }) {
				report(p, n, fmt.Sprintf("`clusterDNS` is outside the service range %s, so pods will find no DNS", services[0]), tenthAddress(services[0]).String())
			}
		}
		for n := range at(f.Open(p), kubeletKind, "clusterDomain") {
			if n.Value != domain && names.Subdomain.Allows(domain) {
				report(p, n, "`clusterDomain` differs from the cluster's `dnsDomain`, "+rule.Show(domain), domain)
			}
		}
		for n := range at(f.Open(p), proxyKind, "clusterCIDR") {
			if parseSubnets(pods) != nil && n.Value != pods {
				report(p, n, "`clusterCIDR` differs from the cluster's `podSubnet`, "+rule.Show(pods), pods)
			}
		}
	}
}

func serviceSubnets(d *rule.Document) []netip.Prefix {
	if networking := d.Root.Get("networking"); networking.HasStrays() || d.Root.HasStrays() {
		return nil // the real range may be the stray entry
	}
	return parseSubnets(cmp.Or(d.Root.Get("networking", "serviceSubnet").Text(), defaultServiceSubnet))
}

// tenthAddress is where kubeadm puts the DNS service.
func tenthAddress(prefix netip.Prefix) netip.Addr {
	address := prefix.Masked().Addr()
	for range 10 {
		address = address.Next()
	}
	return address
}

package kubeadm

import (
	"fmt"
	"net"
	"net/netip"
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// AddressInRange finds a machine's address among those of the pods or the services.
var AddressInRange = &rule.Rule{
	Name:    "address-in-cluster-range",
	Summary: "The pod or service range holds the node's own address, or the control plane's.",
	Explanation: "kubeadm builds the cluster all the same. Traffic to the machines may then be routed as if to a " +
		"pod or a service. Choose a range that the machines' network does not use.",
	Effects: toleratedByKubeadm,
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `controlPlaneEndpoint: 192.168.1.10:6443
networking:
  podSubnet: 192.168.0.0/16
`,
	},
	Checks: []rule.Check{rule.FileCheck{Run: findAddressesInRanges}},
}

// machineAddress is an address that belongs to a machine, with the field that gives it.
type machineAddress struct {
	field   string
	address netip.Addr
}

func findAddressesInRanges(f *rule.File) {
	if !isOwn(f) {
		return
	}
	pieces := firstOfEachKind(f)
	piece := pieces[clusterKind]
	if piece == nil {
		return
	}
	d := f.Open(piece)
	addresses := machineAddresses(f, d.Root, pieces[initKind])
	for _, field := range []string{"podSubnet", "serviceSubnet"} {
		for n := range d.Strings(d.Root, "networking", field) {
			held := firstHeld(parseSubnets(n.Value), addresses)
			if held == nil {
				continue
			}
			f.Report(rule.Problem{
				Span:    piece.At(d.Place(n)),
				Message: fmt.Sprintf("`%s` holds %s, which is the `%s`", field, held.address, held.field),
				Help:    "choose a range that the machines' network does not use",
				Askable: true,
			})
		}
	}
}

func machineAddresses(f *rule.File, cluster *tree.Node, initPiece *rule.Piece) []machineAddress {
	var addresses []machineAddress
	add := func(field, text string) {
		host, _, err := net.SplitHostPort(text)
		if err != nil {
			host = text
		}
		address, err := netip.ParseAddr(host)
		if err == nil && !address.IsUnspecified() {
			addresses = append(addresses, machineAddress{field, address})
		}
	}
	if initPiece != nil {
		add("advertiseAddress", f.Open(initPiece).Root.Get("localAPIEndpoint", "advertiseAddress").Text())
	}
	add("controlPlaneEndpoint", cluster.Get("controlPlaneEndpoint").Text())
	return addresses
}

func firstHeld(ranges []netip.Prefix, addresses []machineAddress) *machineAddress {
	for _, each := range addresses {
		if slices.ContainsFunc(ranges, func(prefix netip.Prefix) bool { return prefix.Contains(each.address) }) {
			return &each
		}
	}
	return nil
}

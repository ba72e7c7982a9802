package kubeadm

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidSubnet finds pod and service ranges that kubeadm refuses.
var InvalidSubnet = &rule.Rule{
	Name:    "invalid-subnet",
	Summary: "`podSubnet` or `serviceSubnet` is no CIDR, or has a size that cannot work.",
	Explanation: "Each is one CIDR, or one of each family joined by a comma. A service range is /12 to /28, or /108 to /124. " +
		"A pod range must hold at least one node's range, and at most 65,536 of them; a node gets a /24 or a /64 unless a controller-manager argument says otherwise.",
	Effects: []rule.Effect{rule.Rejects(model.Kubeadm, "couldn't parse subnet", "is smaller than the size of node subnet", "specified service subnet is too large",
		"subnet with at least 10", "pod subnet mask", "expected one (IPv4 or IPv6) CIDR", "invalid CIDR address")},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "networking:\n  podSubnet: 10.244.0.0/16, fd00::/56\n", Was: ", ", Becomes: ","},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root().ReadBy(model.Kubeadm), Visit: findInvalidSubnet}},
}

func findInvalidSubnet(d *rule.Document, _ *tree.Node) {
	for _, field := range []string{"podSubnet", "serviceSubnet"} {
		for n := range at(d, clusterKind, "networking."+field) {
			checkSubnet(d, n)
		}
	}
}

// parseSubnets reads a list of CIDRs as kubeadm does, leading zeros and all. It returns nil for a bad one.
func parseSubnets(text string) []netip.Prefix {
	var prefixes []netip.Prefix
	for part := range strings.SplitSeq(text, ",") {
		if address, bits, _ := strings.Cut(part, "/"); isPaddedIPv4(address) {
			var octets [4]int
			_, _ = fmt.Sscanf(address, "%d.%d.%d.%d", &octets[0], &octets[1], &octets[2], &octets[3]) // isPaddedIPv4 has checked them
			part = fmt.Sprintf("%d.%d.%d.%d/%s", octets[0], octets[1], octets[2], octets[3], bits)
		}
		prefix, err := netip.ParsePrefix(part)
		if err != nil {
			return nil
		}
		prefixes = append(prefixes, prefix)
	}
	return prefixes
}

func checkSubnet(d *rule.Document, n *tree.Node) {
	prefixes := parseSubnets(n.Value)
	if prefixes == nil {
		joined := strings.Join(strings.FieldsFunc(n.Value, func(c rune) bool { return c == ' ' || c == ',' || c == ';' }), ",")
		better := strings.NewReplacer("./", "/", "..", ".", "//", "/", `\`, "/").Replace(strings.TrimRight(joined, "."))
		if parseSubnets(better) == nil {
			better = ""
		}
		problem := value(d, n, rule.Show(n.Value)+" is not a CIDR, or two joined by a comma alone", "", false)
		if better != "" {
			// A separator at either end may stand where a second range was lost.
			safe := better == joined && strings.Trim(strings.TrimSpace(n.Value), ",;") == strings.TrimSpace(n.Value)
			change := d.SetRaw(n, strings.Replace(d.Raw(n), n.Value, better, 1))
			problem.Fixes = rule.Offer(safe, "write "+rule.Show(better), change)
		}
		d.Report(problem)
		return
	}
	if len(prefixes) > 2 || len(prefixes) == 2 && prefixes[0].Addr().Is4() == prefixes[1].Addr().Is4() {
		d.Report(value(d, n, rule.Show(n.Name())+" takes one range, or one of each IP family", "", false))
		return
	}
	for _, prefix := range prefixes {
		if fault := sizeFault(d, n.Name(), prefix); fault != "" {
			d.Report(value(d, n, rule.Show(prefix.String())+" "+fault, "", false))
			return
		}
	}
}

func sizeFault(d *rule.Document, field string, prefix netip.Prefix) string {
	hostBits := prefix.Addr().BitLen() - prefix.Bits()
	switch {
	case hostBits < 4:
		return "is too small: it needs at least 16 addresses"
	case field == "serviceSubnet" && hostBits > 20:
		return fmt.Sprintf("is too large for services: the prefix must be /%d or longer", prefix.Addr().BitLen()-20)
	case field == "serviceSubnet":
		return ""
	}
	arguments := d.Root.Get("controllerManager", "extraArgs")
	mask, name := 24, "node-cidr-mask-size-ipv4"
	if !prefix.Addr().Is4() {
		mask, name = 64, "node-cidr-mask-size-ipv6"
	}
	if set, err := strconv.Atoi(argument(arguments, name).Text()); err == nil {
		mask = set
	}
	switch {
	case argument(arguments, "allocate-node-cidrs").Text() == "false":
	case prefix.Bits() > mask:
		return fmt.Sprintf("is smaller than the /%d that each node gets; widen it, or set the controller-manager argument %s", mask, name)
	case mask-prefix.Bits() > 16:
		return fmt.Sprintf("is more than 16 bits wider than the /%d that each node gets", mask)
	}
	return ""
}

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
	Explanation: "Each is one CIDR, or one of each family joined by a comma. " +
		"A service range is /12 to /28, or /108 to /124. " +
		"A pod range must hold at least one node's range, and at most 65,536 of them; " +
		"a node gets a /24 or a /64 unless a controller-manager argument says otherwise.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubeadm,
			"couldn't parse subnet",
			"is smaller than the size of node subnet",
			"specified service subnet is too large",
			"subnet with at least 10",
			"pod subnet mask",
			"expected one (IPv4 or IPv6) CIDR",
			"invalid CIDR address",
		),
	},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `networking:
  podSubnet: 10.244.0.0/16, fd00::/56
`,
		Was:     ", ",
		Becomes: ",",
	},
	Checks: []rule.Check{stringCheck(clusterKind, checkSubnet, "networking.podSubnet", "networking.serviceSubnet")},
}

const (
	fewestHostBits      = 4
	mostServiceHostBits = 20
	// mostNodeBits is by how many bits the pod range may be wider than the range of one node.
	mostNodeBits = 16
	nodeMaskIPv4 = 24
	nodeMaskIPv6 = 64
)

func checkSubnet(d *rule.Document, n *tree.Node) {
	prefixes := parseSubnets(n.Value)
	if prefixes == nil {
		problem := badValue(d, n, rule.Show(n.Value)+" is not a CIDR, or two joined by a comma alone")
		problem.Fixes = subnetFixes(d, n)
		d.Report(problem)
		return
	}
	isDualStack := len(prefixes) == ipFamilies && !isSameFamily(prefixes[0], prefixes[1])
	if len(prefixes) > 1 && !isDualStack {
		d.Report(badValue(d, n, rule.Show(n.Name())+" takes one range, or one of each IP family"))
		return
	}
	for _, prefix := range prefixes {
		fault := sizeFault(d, n, prefix)
		if fault != "" {
			d.Report(badValue(d, n, rule.Show(prefix.String())+" "+fault))
			return
		}
	}
}

// subnetSlips mends the signs that are commonly doubled or mistyped in a CIDR.
var subnetSlips = strings.NewReplacer("./", "/", "..", ".", "//", "/", `\`, "/")

func subnetFixes(d *rule.Document, n *tree.Node) []*rule.Fix {
	isSeparator := func(c rune) bool { return c == ' ' || c == ',' || c == ';' }
	joined := strings.Join(strings.FieldsFunc(n.Value, isSeparator), ",")
	better := subnetSlips.Replace(strings.TrimRight(joined, "."))
	if parseSubnets(better) == nil {
		return nil
	}
	// A separator at either end may stand where a second range was lost.
	written := strings.TrimSpace(n.Value)
	safe := better == joined && strings.Trim(written, ",;") == written
	change := d.SetRaw(n, strings.Replace(d.Raw(n), n.Value, better, 1))
	return rule.Offer(safe, "write "+rule.Show(better), change)
}

// sizeFault says why one range of a setting is too small or too large, or returns "".
func sizeFault(d *rule.Document, n *tree.Node, prefix netip.Prefix) string {
	addressBits := prefix.Addr().BitLen()
	hostBits := addressBits - prefix.Bits()
	switch {
	case hostBits < fewestHostBits:
		return "is too small: it needs at least 16 addresses"
	case n.Label() == "podSubnet":
		cluster := d.ObjectAt(n.Start).Root
		return podRangeFault(prefix, d.Need(cluster.Get("controllerManager"), "extraArgs"))
	case hostBits > mostServiceHostBits:
		const format = "is too large for services: the prefix must be /%d or longer"
		return fmt.Sprintf(format, addressBits-mostServiceHostBits)
	}
	return ""
}

// podRangeFault compares a pod range with the range that the controller manager's arguments give each node.
func podRangeFault(prefix netip.Prefix, arguments *tree.Node) string {
	if argumentValue(arguments, "allocate-node-cidrs") == "false" {
		return ""
	}
	mask, name := nodeMaskIPv4, "node-cidr-mask-size-ipv4"
	if !prefix.Addr().Is4() {
		mask, name = nodeMaskIPv6, "node-cidr-mask-size-ipv6"
	}
	chosen, err := strconv.Atoi(argumentValue(arguments, name))
	if err == nil {
		mask = chosen
	}
	switch {
	case prefix.Bits() > mask:
		const format = "is smaller than the /%d that each node gets; " +
			"widen it, or set the controller-manager argument %s"
		return fmt.Sprintf(format, mask, name)
	case mask-prefix.Bits() > mostNodeBits:
		return fmt.Sprintf("is more than %d bits wider than the /%d that each node gets", mostNodeBits, mask)
	}
	return ""
}

// argumentValue returns the last value of an extra argument, whether those are a map or a list.
func argumentValue(arguments *tree.Node, name string) string {
	found := arguments.Get(name)
	for _, item := range arguments.Items() {
		if item.Get("name").Text() == name {
			found = item.Get("value")
		}
	}
	return found.Text()
}

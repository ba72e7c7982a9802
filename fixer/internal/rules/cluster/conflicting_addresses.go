package cluster

import (
	"net"
	"strings"

	netutils "k8s.io/utils/net"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// ConflictingAddresses finds an address or a range that does not go with another.
var ConflictingAddresses = &rule.Rule{
	Name:    "conflicting-addresses",
	Summary: "An address or a range does not fit the others of its object.",
	Explanation: "What a NetworkPolicy excepts must lie within its `cidr`. " +
		"A Service, a Node or a ServiceCIDR has at most one address or range of each family, " +
		"and a Service's are in the order of its `ipFamilies`.",
	Effects:   refusal(strictSubset, onePerFamily, "value as indicated by `ipFamilies"),
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: outside
spec:
  podSelector: {}
  egress:
  - to:
    - ipBlock:
        cidr: 10.0.0.0/8
        except: [192.168.0.0/16]
`,
	},
	Checks: []rule.Check{
		served(rule.MapsOf("IPBlock"), checkExceptions),
		served(rule.MapsOf("ServiceSpec", "NodeSpec", "ServiceCIDRSpec"), checkOnePerFamily),
		served(rule.MapsOf("ServiceSpec"), checkFamilyOrder),
	},
}

const (
	strictSubset = "must be a strict subset of `cidr`"
	onePerFamily = "may specify no more than one … for each IP family"
)

func checkExceptions(d *rule.Document, block *tree.Node) {
	written := d.Need(block, "cidr").Text()
	_, whole, err := netutils.ParseCIDRSloppy(written)
	if err != nil {
		return
	}
	for n := range d.Strings(block, "except") {
		_, part, err := netutils.ParseCIDRSloppy(n.Value)
		if err != nil || whole.Contains(part.IP) && prefixLength(part) > prefixLength(whole) {
			continue
		}
		d.Report(rule.Problem{
			Span:    d.Place(n),
			Message: rule.Show(n.Value) + " is not a smaller range within " + rule.Show(written),
			Help:    "`except` only takes addresses out of its own `cidr`",
			Effects: refusal(strictSubset),
			Askable: true,
		})
	}
}

func prefixLength(network *net.IPNet) int {
	length, _ := network.Mask.Size()
	return length
}

// familyOf returns "IPv4" or "IPv6" for an address or a range, and "" for any other text.
func familyOf(text string) string {
	address, _, _ := strings.Cut(text, "/")
	family := netutils.IPFamilyOfString(address)
	if family == netutils.IPFamilyUnknown {
		return ""
	}
	return "IPv" + string(family)
}

func checkOnePerFamily(d *rule.Document, spec *tree.Node) {
	// Where a node's `podCIDR` is not the first of its `podCIDRs`, the server drops those.
	single, several := spec.Get("podCIDR").Text(), spec.Get("podCIDRs").Items()
	if single != "" && len(several) > 0 && several[0].Text() != single {
		return
	}
	for _, list := range []string{"clusterIPs", "podCIDRs", "cidrs"} {
		seen := map[string]bool{}
		for n := range d.Strings(spec, list) {
			family := familyOf(n.Value)
			if family != "" && seen[family] {
				d.Report(rule.Problem{
					Span:    d.Place(n),
					Message: rule.Show(list) + " may have only one item for " + family,
					Effects: refusal(onePerFamily),
					Fixes:   rule.Review("remove "+rule.Show(n.Value), d.Remove(n)),
				})
			}
			seen[family] = true
		}
	}
}

func checkFamilyOrder(d *rule.Document, spec *tree.Node) {
	addresses := spec.Get("clusterIPs").Items()
	if len(addresses) == 0 {
		addresses = []*tree.Node{spec.Get("clusterIP")}
	}
	for n := range d.Strings(spec, "ipFamilies") {
		if n.Key != nil || n.Index() >= len(addresses) {
			return
		}
		address := addresses[n.Index()].Text()
		if family := familyOf(address); family != "" && family != n.Value {
			d.Report(rule.Problem{
				Span:    d.Place(n),
				Message: "the address in this place, " + rule.Show(address) + ", is " + family + " and not " + n.Value,
				Help:    "`ipFamilies` has the order of `clusterIPs`",
				Effects: refusal("expected an " + n.Value + " value as indicated by `ipFamilies"),
			})
			return
		}
	}
}

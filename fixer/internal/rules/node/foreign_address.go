package node

import (
	"net/netip"
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// ForeignAddress finds an address that this machine does not have.
var ForeignAddress = &rule.Rule{
	Name:    "address-not-on-node",
	Summary: "With `--on-node`: `advertiseAddress` is no address of this machine.",
	Explanation: "A local etcd listens on that address, and cannot start without it. With an external etcd it may be " +
		"right, behind address translation. The fix offers the addresses that the machine has.",
	Effects: []rule.Effect{rule.Misreads(model.Kubeadm, "bind: cannot assign requested address")},
	Example: rule.Example{
		For:     "kubeadm@1.34",
		Bad:     sample.Init + "localAPIEndpoint:\n  advertiseAddress: 192.168.1.11\n",
		Was:     "192.168.1.11",
		Becomes: sample.NodeAddress,
		OnNode:  true,
	},
	Checks: onThisNode(findForeignAddress),
}

func findForeignAddress(h here) {
	written := h.Root.Own("localAPIEndpoint").Own("advertiseAddress")
	if written == nil {
		written = h.Root.Own("controlPlane").Own("localAPIEndpoint").Own("advertiseAddress")
	}
	address, err := netip.ParseAddr(written.Text())
	if err != nil || address.IsUnspecified() {
		return
	}
	own, err := h.file.Machine.Addresses()
	if slices.Contains(own, address) {
		return
	}
	problem := rule.Problem{
		Span:    h.Place(written),
		Message: "this machine has no address " + rule.Show(written.Text()),
		Askable: true,
	}
	if err != nil {
		problem.Message = "the address was not checked: " + err.Error()
		problem.Effects = []rule.Effect{{Severity: model.Note}}
	}
	for _, each := range own {
		if each.IsGlobalUnicast() && each.Is4() == address.Is4() && len(problem.Fixes) < mostSuggestions {
			fix := rule.OfferValues(h.Document, written, each.String())
			problem.Fixes = append(problem.Fixes, fix...)
		}
	}
	h.report(problem)
}

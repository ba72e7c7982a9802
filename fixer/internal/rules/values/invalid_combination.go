package values

import (
	"fmt"
	"iter"
	"net/netip"
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidCombination finds values that are each allowed, but not with the rest of the object.
var InvalidCombination = &rule.Rule{
	Name:    "invalid-combination",
	Summary: "A value is refused because of what else the object says.",
	Explanation: "A CRD's name is its plural and its group. This rule once held more faults, such as a Job that " +
		"restarts always. Those have rules of their own now, and to ignore this one still ignores them.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl,
			"Duplicate value",
			"may not be used when",
			"must be spec.names.plural",
			"must be an absolute path",
		),
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Service + `  - port: 80
    nodePort: 30080
`,
		Was:     "spec:\n",
		Becomes: "spec:\n  type: NodePort\n",
	},
	Checks: []rule.Check{
		outsidePatches(rule.Kinds("CustomResourceDefinition"), checkDefinitionName),
		outsidePatches(rule.MapsOf("ServiceSpec"), checkUniqueInService),
		outsidePatches(rule.MapsOf("ServiceSpec"), checkNodePorts),
		outsidePatches(rule.MapsOf("HTTPIngressPath"), checkIngressPath),
		outsidePatches(rule.MapsOf("IPBlock"), checkIPBlock),
		outsidePatches(rule.MapsOf("RoleRef", "Subject"), checkBindingGroup),
	},
}

func checkDefinitionName(d *rule.Document, root *tree.Node) {
	wanted := root.Get("spec", "names", "plural").Text() + "." + root.Get("spec", "group").Text()
	for name := range d.Strings(root, "metadata", "name") {
		if name.Value != wanted && names.Subdomain.Allows(wanted) {
			refuse(d, name, "a CRD's name must be its plural and its group", wanted)
		}
	}
}

func checkUniqueInService(d *rule.Document, spec *tree.Node) {
	checkUnique(d, "port", d.Strings(spec, "ports", "name"))
}

func checkNodePorts(d *rule.Document, spec *tree.Node) {
	serviceType := d.Need(spec, "type")
	isInternal := serviceType.Text() == "" || serviceType.Text() == "ClusterIP"
	if d.Partial || !isInternal {
		return
	}
	d.Need(spec)
	for _, port := range spec.Own("ports").Items() {
		nodePort := d.Child(port, "nodePort")
		number, _ := nodePort.Int()
		if number == 0 {
			continue
		}
		var fixes []*rule.Fix
		if serviceType == nil {
			addition := d.InsertBefore(spec.Children[0], tree.Pair("type", "NodePort"))
			fixes = rule.Review("add `type: NodePort`", addition)
		}
		d.Report(rule.Problem{
			Span:    d.Head(nodePort),
			Message: "`nodePort` needs a Service of type `NodePort` or `LoadBalancer`",
			Fixes:   append(fixes, rule.Review("remove `nodePort`", d.Remove(nodePort))...),
		})
	}
}

func checkIngressPath(d *rule.Document, route *tree.Node) {
	for n := range d.Strings(route, "path") {
		if !strings.HasPrefix(n.Value, "/") {
			refuse(d, n, "an Ingress path must start with `/`", "/"+n.Value)
		}
	}
}

func checkIPBlock(d *rule.Document, block *tree.Node) {
	for cidr := range d.Strings(block, "cidr") {
		address, err := netip.ParseAddr(cidr.Value)
		if err == nil {
			refuse(d, cidr, "`cidr` needs a prefix length", fmt.Sprintf("%s/%d", address, address.BitLen()))
		}
	}
}

func checkBindingGroup(d *rule.Document, reference *tree.Node) {
	const rbac = "rbac.authorization.k8s.io"
	for group := range d.Strings(reference, "apiGroup") {
		if reference.Get("kind").Text() == "ServiceAccount" {
			d.Report(rule.Problem{
				Span:    d.Place(group),
				Message: "a ServiceAccount is in the core group, so it takes no `apiGroup`",
				Fixes:   rule.Review("remove it", d.Remove(group)),
			})
		} else if group.Value != rbac {
			refuse(d, group, "`apiGroup` must be `"+rbac+"` here", rbac)
		}
	}
}

// refuse reports a node, and offers each of the better values for review.
func refuse(d *rule.Document, n *tree.Node, message string, better ...string) {
	problem := rule.Problem{Span: d.Head(n), Message: message}
	if n.Kind == tree.Scalar {
		problem.Span = d.Place(n)
		problem.Askable = true
	}
	for _, value := range better {
		problem.Fixes = append(problem.Fixes, offerValue(d, n, value)...)
	}
	d.Report(problem)
}

// checkUnique reports each value that has occurred before, in its own list or an earlier one.
func checkUnique(d *rule.Document, what string, lists ...iter.Seq[*tree.Node]) {
	seen := map[string]bool{}
	for _, list := range lists {
		for n := range list {
			if seen[n.Value] {
				refuse(d, n, "another "+what+" "+rule.Show(n.Value)+" stands above")
			}
			seen[n.Value] = true
		}
	}
}

package values

import (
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
	Explanation: "A `nodePort` needs a Service of a type that has those. A CRD's name is its plural and its group. " +
		"This rule once held more faults, such as a Job that restarts always. " +
		"Those have rules of their own now, and to ignore this one still ignores them.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl,
			"may not be used when",
			"must be spec.names.plural",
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
		outsidePatches(rule.MapsOf("ServiceSpec"), checkNodePorts),
	},
}

func checkDefinitionName(d *rule.Document, root *tree.Node) {
	wanted := root.Get("spec", "names", "plural").Text() + "." + root.Get("spec", "group").Text()
	for name := range d.Strings(root, "metadata", "name") {
		if name.Value != wanted && names.Subdomain.Allows(wanted) {
			d.Report(rule.Problem{
				Span:    d.Place(name),
				Message: "a CRD's name must be its plural and its group",
				Effects: refusedWith(`must be spec.names.plural+"."+spec.group`),
				Askable: true,
				Fixes:   rule.OfferValues(d, name, wanted),
			})
		}
	}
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
			Effects: refusedWith("may not be used when `type` is 'ClusterIP'"),
			Fixes:   append(fixes, rule.Review("remove `nodePort`", d.Remove(nodePort))...),
		})
	}
}

package fields

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const requiredValue = "Required value"

// MissingField finds what the API server demands and the object lacks.
var MissingField = &rule.Rule{
	Name:    "missing-field",
	Summary: "A field that the API server really requires is absent or empty.",
	Explanation: "The list comes from what the server refuses, not from OpenAPI's `required`. A workload's selector is made from its template's labels. " +
		"A file that a kustomization patches with, or completes, is partial by design and is not asked for anything but a name.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, requiredValue, "resource name may not be empty", "missing required field", "must specify"), rule.Refuses(model.Kustomize, "missing metadata.name")},
	Example: rule.Example{For: "kubectl", Bad: "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n" + sample.Template,
		Was: "  template", Becomes: "  selector:\n    matchLabels:\n      app: web\n  template"},
	Checks: []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findMissingField}},
}

func findMissingField(d *rule.Shape) {
	if d.Reader() != model.Kubectl {
		return
	}
	for _, o := range d.Objects {
		checkName(d, o)
		if d.Partial || o.IsBuiltIn() && o.Schema.Removed > 0 {
			continue
		}
		for n := range o.Root.Walk() {
			if n.Kind == tree.Map && n.Type.Is(schema.Object) && !n.Type.Loose && !n.IsMerge() && !(n.Key == nil && n.Parent != nil && n.Parent.IsMerge()) {
				checkDemands(d, o, n)
			}
		}
	}
}

func checkName(d *rule.Shape, o *rule.Object) {
	metadata := o.Root.Meant("metadata")
	if d.Patch || o.Kind == "" || strings.HasSuffix(o.Kind, "Review") || !metadata.Meant("name").IsEmpty() || d.Claimed(metadata) || !o.Checked() && d.Target.Consumer != model.Kustomize {
		return
	}
	problem := rule.Problem{Span: d.Head(o.Root), Message: "this object has no `metadata.name`", Help: "give it a name",
		Effects: []rule.Effect{rule.Refuses(model.Kustomize, "missing metadata.name"), rule.Rejects(model.Kubectl, "resource name may not be empty")}}
	if generated := metadata.Get("generateName"); generated != nil {
		problem.Span, problem.Message, problem.Effects = d.Head(generated), "kustomize needs a `name`, and does not take `generateName` in its place", problem.Effects[:1]
	} else if metadata != nil {
		problem.Span = d.Head(metadata)
	}
	d.Report(problem)
}

func checkDemands(d *rule.Shape, o *rule.Object, n *tree.Node) {
	demand := func(name string) {
		entry := n.Meant(name)
		if entry != nil && (!entry.IsEmpty() || entry.Is(tree.Map) && !o.Is("Deployment", "StatefulSet", "DaemonSet") || entry.Is(tree.Map) && name != "selector" || o.IsCustom() && !entry.IsNull()) ||
			ignored(n) || d.Claimed(cmp.Or(entry, n)) || holdsUnknown(n, name) {
			return
		}
		span := d.Head(cmp.Or(entry, n))
		d.Report(rule.Problem{Span: span, Message: fmt.Sprintf("%s is required%s", rule.Show(name), where(n)), Help: "add " + rule.Show(name),
			Effects: []rule.Effect{rule.Rejects(model.Kubectl, requiredValue)}, Fixes: supply(d, n, name)})
	}
	for _, field := range n.Type.Demands {
		demand(field.Name)
	}
	if o.IsBuiltIn() {
		for _, name := range conditionalDemands(o, n) {
			demand(name)
		}
	}
}

// holdsUnknown reports whether an unknown entry of a map, or of the one around it, could be the missing field.
func holdsUnknown(n *tree.Node, name string) bool {
	for level := 0; n != nil && level < 3; n, level = n.Parent, level+1 {
		if stray := n.Own(name); level > 0 && stray != nil && stray.Field == nil && n.Type.Closed() {
			return true
		}
	}
	return false
}

// conditionalDemands lists the fields that a map needs because of what else the object says.
func conditionalDemands(o *rule.Object, n *tree.Node) []string {
	switch n.Type.Name {
	case "ServiceSpec":
		if kind := n.Get("type").Text(); kind == "ExternalName" {
			return []string{"externalName"}
		} else if n.Get("clusterIP").Text() != "None" && n.Get("clusterIPs") == nil {
			return []string{"ports"}
		}
	case "ServicePort":
		if len(n.Parent.Children) > 1 && n.Parent.Kind == tree.List {
			return []string{"name"}
		}
	case "Subject":
		if o.Is("ClusterRoleBinding") && n.Get("kind").Text() == "ServiceAccount" {
			return []string{"namespace"}
		}
	case "PolicyRule":
		if n.Get("nonResourceURLs").IsEmpty() && o.Is("Role", "ClusterRole") {
			return []string{"apiGroups", "resources"}
		}
	case "VolumeResourceRequirements":
		return []string{"requests"}
	case "HTTPIngressPath":
		if kind := n.Get("pathType").Text(); kind == "Prefix" || kind == "Exact" {
			return []string{"path"}
		}
	case "PodSpec":
		if o.Is("Job", "CronJob") {
			return []string{"restartPolicy"}
		}
	}
	return nil
}

// supply offers a value where the object itself shows one, or only a few are possible.
func supply(d *rule.Shape, n *tree.Node, name string) []*rule.Fix {
	if n.Own(name) != nil || len(n.Children) == 0 {
		return nil
	}
	var fixes []*rule.Fix
	add := func(values ...string) {
		for _, value := range values {
			fixes = append(fixes, rule.Review("add "+rule.Show(name+": "+value), d.InsertBefore(n.Children[len(n.Children)-1], tree.Pair(name, value)))...)
		}
	}
	switch n.Type.Name + "." + name {
	case "HTTPIngressPath.pathType":
		add("ImplementationSpecific", "Prefix")
	case "PodSpec.restartPolicy":
		add("Never", "OnFailure")
	case "PolicyRule.apiGroups":
		if n.Get("resources") != nil {
			add(`[""]`)
		}
	default:
		if change, ok := d.SelectorFromTemplate(n); ok && name == "selector" {
			fixes = rule.Review("select the template's labels", change)
		}
	}
	return fixes
}

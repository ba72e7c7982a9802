package fields

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file holds what missing-field knows of single built-in kinds: when they need a field, and what it may be.

// conditionalDemands lists the fields that a map needs because of what else the object says.
func conditionalDemands(d *rule.Shape, o *rule.Object, n *tree.Node) []string {
	switch n.Type.Name {
	case "ServiceSpec":
		// Either may turn out to be the value that needs no ports.
		if d.Awaits(n.Get("type").Text(), n.Get("clusterIP").Text()) {
			return nil
		}
		if n.Get("type").Text() == "ExternalName" {
			return []string{"externalName"}
		}
		if n.Get("clusterIP").Text() != "None" && n.Get("clusterIPs") == nil {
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
		pathType := n.Get("pathType").Text()
		if pathType == "Prefix" || pathType == "Exact" {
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
	if name == "selector" {
		change, hasLabels := d.SelectorFromTemplate(n)
		if hasLabels {
			return rule.Review("select the template's labels", change)
		}
	}
	var fixes []*rule.Fix
	last := n.Children[len(n.Children)-1]
	for _, value := range likelyValues(n, name) {
		change := d.InsertBefore(last, tree.Pair(name, value))
		fixes = append(fixes, rule.Review("add "+rule.Show(name+": "+value), change)...)
	}
	return fixes
}

func likelyValues(n *tree.Node, name string) []string {
	switch n.Type.Name + "." + name {
	case "HTTPIngressPath.pathType":
		return []string{"ImplementationSpecific", "Prefix"}
	case "PodSpec.restartPolicy":
		return []string{"Never", "OnFailure"}
	case "PolicyRule.apiGroups":
		if n.Get("resources") != nil {
			return []string{`[""]`}
		}
	}
	return nil
}

// liftRestartPolicy reports a Job's restart policy that stands in a container, where the pod has none.
func liftRestartPolicy(d *rule.Shape, spec *tree.Node) bool {
	for policy := range d.Strings(spec, "containers", "restartPolicy") {
		if policy.Value != "Never" && policy.Value != "OnFailure" {
			continue
		}
		moved := d.Move("restartPolicy", policy)
		change := tree.Join(d.RemoveMoved(policy, moved), d.InsertBefore(spec.Own("containers"), moved))
		d.Claim(policy)
		d.Report(rule.Problem{
			Span:    d.Head(policy),
			Message: "`restartPolicy` belongs to the container here, and a Job's pod needs one of its own",
			Effects: []rule.Effect{rule.Rejects(model.Kubectl, "restartPolicy: "+requiredValue)},
			Fixes:   rule.Review("move it to the pod", change),
		})
		return true
	}
	return false
}

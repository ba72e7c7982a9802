package values

import (
	"fmt"
	"iter"
	"net/netip"
	"slices"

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
	Explanation: "A Job's pods may not restart always, and a Deployment's must. Containers, volumes and ports need names of their own. A request may not exceed its limit. " +
		"A probe has one handler, a volume one source, and a variable either `value` or `valueFrom`. A CRD's name is its plural and its group.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "Duplicate value", "Unsupported value", "must be less than or equal to", "may not be specified when", "may not specify more than 1",
		"must specify a handler type", "may not be used when", "must be spec.names.plural", "must be an absolute path", "must be greater than or equal to 0", "must be unique", "valid values:")},
	Example: rule.Example{For: "kubectl", Bad: "apiVersion: batch/v1\nkind: Job\nmetadata:\n  name: once\nspec:\n" + sample.Template + "      restartPolicy: Always\n", Was: "Always", Becomes: "OnFailure"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findInvalidCombination}},
}

func findInvalidCombination(d *rule.Document, _ *tree.Node) {
	if d.Reader() != model.Kubectl || d.Patch {
		return
	}
	for _, o := range d.Objects {
		checkWorkload(d, o)
		checkDefinitionName(d, o)
	}
	checkPods(d)
	checkNetworking(d)
	checkBindings(d)
}

func refuse(d *rule.Document, n *tree.Node, message string, better ...string) {
	if d.Claimed(n) {
		return
	}
	problem := rule.Problem{Span: d.Place(n), Message: message, Askable: n.Kind == tree.Scalar}
	if n.Kind != tree.Scalar {
		problem.Span = d.Head(n)
	}
	for _, value := range better {
		problem.Fixes = append(problem.Fixes, rule.Review("write "+rule.Show(value), d.SetString(n, value))...)
	}
	d.Report(problem)
}

func checkWorkload(d *rule.Document, o *rule.Object) {
	spec := o.Root.Own("spec")
	if o.Is("CronJob") {
		spec = spec.Own("jobTemplate").Own("spec")
	}
	for policy := range d.Strings(spec, "template", "spec", "restartPolicy") {
		if o.Is("Job", "CronJob") && policy.Value == "Always" {
			refuse(d, policy, "a Job's pods cannot restart `Always`", "OnFailure", "Never")
		} else if o.Is("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController") && policy.Value != "Always" {
			refuse(d, policy, "a "+o.Schema.Name+"'s pods must restart `Always`", "Always")
		}
	}
	if count, _ := spec.Own("replicas").Int(); count < 0 && o.IsBuiltIn() {
		refuse(d, spec.Own("replicas"), "`replicas` cannot be negative")
	}
	if strategy := spec.Own("strategy"); o.Is("Deployment") && strategy.Get("type").Text() == "Recreate" && !strategy.Own("rollingUpdate").IsNull() {
		d.Report(rule.Problem{Span: d.Head(strategy.Own("rollingUpdate")), Message: "`rollingUpdate` cannot go with the strategy `Recreate`", Fixes: rule.Review("remove it", d.Remove(strategy.Own("rollingUpdate")))})
	}
}

func checkDefinitionName(d *rule.Document, o *rule.Object) {
	plural, group := o.Root.Get("spec", "names", "plural").Text(), o.Root.Get("spec", "group").Text()
	for name := range d.Strings(o.Root, "metadata", "name") {
		if o.Is("CustomResourceDefinition") && names.Subdomain.Allows(plural+"."+group) && name.Value != plural+"."+group {
			refuse(d, name, "a CRD's name must be its plural and its group", plural+"."+group)
		}
	}
}

func checkUnique(d *rule.Document, what string, values ...iter.Seq[*tree.Node]) {
	var seen map[string]bool
	for _, list := range values {
		for n := range list {
			if seen[n.Value] {
				refuse(d, n, "another "+what+" "+rule.Show(n.Value)+" stands above")
			} else if seen == nil {
				seen = map[string]bool{}
			}
			seen[n.Value] = true
		}
	}
}

// checkOneOf allows a map at most one entry besides those named, and returns how many it has.
func checkOneOf(d *rule.Document, n *tree.Node, what string, counts func(*tree.Node) bool) (count int) {
	for _, entry := range n.Entries() {
		if entry.Field != nil && !entry.IsNull() && counts(entry) {
			if count++; count == 2 {
				refuse(d, entry, rule.Show(entry.Name())+" is a second "+what+", and only one is allowed")
			}
		}
	}
	return count
}

func checkPods(d *rule.Document) {
	for _, spec := range d.Typed("PodSpec") {
		checkUnique(d, "container", d.Strings(spec, "initContainers", "name"), d.Strings(spec, "containers", "name"))
		checkUnique(d, "volume", d.Strings(spec, "volumes", "name"))
	}
	for _, container := range d.Typed("Container") {
		checkUnique(d, "port", d.Strings(container, "ports", "name"))
		checkUnique(d, "mount at", d.Strings(container, "volumeMounts", "mountPath"))
		for _, request := range container.Get("resources", "requests").Entries() {
			wanted, ok := parseQuantity(request.Text())
			if limit, limited := parseQuantity(container.Get("resources", "limits", request.Name()).Text()); ok && limited && wanted > limit*(1+1e-9) && (request.Name() != "memory" || limit > 16384) {
				refuse(d, request, "the request for "+rule.Show(request.Name())+" is above its limit")
			}
		}
	}
	for _, variable := range d.Typed("EnvVar") {
		if from := variable.Own("valueFrom"); !from.IsNull() && !variable.Get("value").IsEmpty() {
			refuse(d, from, "a variable takes `value` or `valueFrom`, not both")
		}
	}
	isMap := func(entry *tree.Node) bool { return entry.Is(tree.Map) }
	for _, volume := range d.Typed("Volume") {
		checkOneOf(d, volume, "source of the volume", isMap)
	}
	for _, probe := range d.Typed("Probe") {
		if checkOneOf(d, probe, "handler of the probe", isMap) == 0 && !d.Partial && !probe.HasStrays() && probe.Own("<<") == nil {
			refuse(d, probe, "a probe needs one of `exec`, `httpGet`, `tcpSocket` or `grpc`")
		}
	}
}

func checkNetworking(d *rule.Document) {
	for _, spec := range d.Typed("ServiceSpec") {
		checkUnique(d, "port", d.Strings(spec, "ports", "name"))
		kind := spec.Meant("type")
		for _, port := range spec.Own("ports").Items() {
			if number, _ := port.Own("nodePort").Int(); number != 0 && (kind.Text() == "" || kind.Text() == "ClusterIP") && !d.Partial && !spec.HasStrays() {
				problem := rule.Problem{Span: d.Head(port.Own("nodePort")), Message: "`nodePort` needs a Service of type `NodePort` or `LoadBalancer`"}
				if kind == nil {
					problem.Fixes = rule.Review("add `type: NodePort`", d.InsertBefore(spec.Children[0], tree.Pair("type", "NodePort")))
				}
				problem.Fixes = append(problem.Fixes, rule.Review("remove `nodePort`", d.Remove(port.Own("nodePort")))...)
				d.Report(problem)
			}
		}
	}
	for _, route := range d.Typed("HTTPIngressPath") {
		for path := range d.Strings(route, "path") {
			if path.Value[0] != '/' {
				refuse(d, path, "an Ingress path must start with `/`", "/"+path.Value)
			}
		}
	}
	for _, block := range d.Typed("IPBlock") {
		for cidr := range d.Strings(block, "cidr") {
			if address, err := netip.ParseAddr(cidr.Value); err == nil {
				refuse(d, cidr, "`cidr` needs a prefix length", fmt.Sprintf("%s/%d", address, address.BitLen()))
			}
		}
	}
}

func checkBindings(d *rule.Document) {
	const rbac = "rbac.authorization.k8s.io"
	for _, reference := range slices.Concat(d.Typed("RoleRef"), d.Typed("Subject")) {
		for group := range d.Strings(reference, "apiGroup") {
			if reference.Get("kind").Text() == "ServiceAccount" {
				d.Report(rule.Problem{Span: d.Place(group), Message: "a ServiceAccount is in the core group, so it takes no `apiGroup`", Fixes: rule.Review("remove it", d.Remove(group))})
			} else if group.Value != rbac {
				refuse(d, group, "`apiGroup` must be `"+rbac+"` here", rbac)
			}
		}
	}
}

package values

import (
	"fmt"
	"iter"
	"net/netip"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/quantity"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidCombination finds values that are each allowed, but not with the rest of the object.
var InvalidCombination = &rule.Rule{
	Name:    "invalid-combination",
	Summary: "A value is refused because of what else the object says.",
	Explanation: "A Job's pods may not restart always, and a Deployment's must. " +
		"Containers, volumes and ports need names of their own. A request may not exceed its limit. " +
		"A probe has one handler, a volume one source, and a variable either `value` or `valueFrom`. " +
		"A CRD's name is its plural and its group.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl,
			"Duplicate value",
			"Unsupported value",
			"must be less than or equal to",
			"may not be specified when",
			"may not specify more than 1",
			"must specify a handler type",
			"may not be used when",
			"must be spec.names.plural",
			"must be an absolute path",
			"must be greater than or equal to 0",
			"must be unique",
			"valid values:",
		),
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: batch/v1
kind: Job
metadata:
  name: once
spec:
` + sample.Template + "      restartPolicy: Always\n",
		Was:     "Always",
		Becomes: "OnFailure",
	},
	Checks: []rule.Check{
		outsidePatches(rule.Kinds("Job", "CronJob"), checkJobRestart),
		outsidePatches(rule.Kinds(lastingWorkloads...), checkLastingRestart),
		outsidePatches(rule.Kinds("Deployment"), checkStrategy),
		outsidePatches(rule.Kinds("CustomResourceDefinition"), checkDefinitionName),
		outsidePatches(rule.MapsOf("PodSpec"), checkUniqueInPod),
		outsidePatches(rule.MapsOf("Container"), checkUniqueInContainer),
		outsidePatches(rule.MapsOf("Container"), checkRequests),
		outsidePatches(rule.MapsOf("EnvVar"), checkVariable),
		outsidePatches(rule.MapsOf("Volume"), checkVolumeSource),
		outsidePatches(rule.MapsOf("Probe"), checkProbeHandler),
		outsidePatches(rule.MapsOf("ServiceSpec"), checkUniqueInService),
		outsidePatches(rule.MapsOf("ServiceSpec"), checkNodePorts),
		outsidePatches(rule.MapsOf("HTTPIngressPath"), checkIngressPath),
		outsidePatches(rule.MapsOf("IPBlock"), checkIPBlock),
		outsidePatches(rule.MapsOf("RoleRef", "Subject"), checkBindingGroup),
	},
}

// lastingWorkloads are the kinds that keep their pods running.
var lastingWorkloads = []string{"Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController"}

func checkJobRestart(d *rule.Document, root *tree.Node) {
	spec := root.Own("spec")
	if d.ObjectAt(root.Start).Is("CronJob") {
		spec = spec.Own("jobTemplate").Own("spec")
	}
	for policy := range d.Strings(spec, "template", "spec", "restartPolicy") {
		if policy.Value == "Always" {
			refuse(d, policy, "a Job's pods cannot restart `Always`", "OnFailure", "Never")
		}
	}
}

func checkLastingRestart(d *rule.Document, root *tree.Node) {
	for policy := range d.Strings(root, "spec", "template", "spec", "restartPolicy") {
		if policy.Value != "Always" {
			kind := d.ObjectAt(root.Start).Schema.Name
			refuse(d, policy, "a "+kind+"'s pods must restart `Always`", "Always")
		}
	}
}

func checkStrategy(d *rule.Document, root *tree.Node) {
	strategy := root.Own("spec").Own("strategy")
	rolling := d.Child(strategy, "rollingUpdate")
	if rolling.IsNull() || strategy.Get("type").Text() != "Recreate" {
		return
	}
	d.Report(rule.Problem{
		Span:    d.Head(rolling),
		Message: "`rollingUpdate` cannot go with the strategy `Recreate`",
		Fixes:   rule.Review("remove it", d.Remove(rolling)),
	})
}

func checkDefinitionName(d *rule.Document, root *tree.Node) {
	wanted := root.Get("spec", "names", "plural").Text() + "." + root.Get("spec", "group").Text()
	for name := range d.Strings(root, "metadata", "name") {
		if name.Value != wanted && names.Subdomain.Allows(wanted) {
			refuse(d, name, "a CRD's name must be its plural and its group", wanted)
		}
	}
}

func checkUniqueInPod(d *rule.Document, spec *tree.Node) {
	checkUnique(d, "container", d.Strings(spec, "initContainers", "name"), d.Strings(spec, "containers", "name"))
	checkUnique(d, "volume", d.Strings(spec, "volumes", "name"))
}

func checkUniqueInContainer(d *rule.Document, container *tree.Node) {
	checkUnique(d, "port", d.Strings(container, "ports", "name"))
	checkUnique(d, "mount at", d.Strings(container, "volumeMounts", "mountPath"))
}

func checkRequests(d *rule.Document, container *tree.Node) {
	// Two spellings of one quantity may differ by this share, once they are floats.
	const rounding = 1e-9
	for request := range d.Entries(container.Get("resources", "requests")) {
		name := request.Name()
		wanted, hasRequest := quantity.Parse(request.Text())
		limit, hasLimit := quantity.Parse(container.Get("resources", "limits", name).Text())
		isAbove := hasRequest && hasLimit && wanted > limit*(1+rounding)
		// Such a limit has lost its unit, and memory-in-millibytes says so.
		isTinyLimit := name == "memory" && limit <= mostTinyBytes
		if isAbove && !isTinyLimit {
			refuse(d, request, "the request for "+rule.Show(name)+" is above its limit")
		}
	}
}

func checkVariable(d *rule.Document, variable *tree.Node) {
	from := d.Child(variable, "valueFrom")
	if !from.IsNull() && !variable.Get("value").IsEmpty() {
		refuse(d, from, "a variable takes `value` or `valueFrom`, not both")
	}
}

func checkVolumeSource(d *rule.Document, volume *tree.Node) {
	checkOneBlock(d, volume, "source of the volume")
}

func checkProbeHandler(d *rule.Document, probe *tree.Node) {
	checkOneBlock(d, probe, "handler of the probe")
	if d.Partial || probe.Own("<<") != nil || slices.ContainsFunc(probe.Children, isBlockField) {
		return
	}
	d.Need(probe)
	for _, handler := range []string{"exec", "httpGet", "tcpSocket", "grpc"} {
		d.Need(probe, handler) // it may be there, in a wrong shape
	}
	refuse(d, probe, "a probe needs one of `exec`, `httpGet`, `tcpSocket` or `grpc`")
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

// checkOneBlock reports the second field of a map that is a map itself.
func checkOneBlock(d *rule.Document, n *tree.Node, what string) {
	hasOne := false
	for entry := range d.Entries(n) {
		if !isBlockField(entry) {
			continue
		}
		if hasOne {
			refuse(d, entry, rule.Show(entry.Name())+" is a second "+what+", and only one is allowed")
			return
		}
		hasOne = true
	}
}

func isBlockField(entry *tree.Node) bool { return entry.Field != nil && entry.Is(tree.Map) }

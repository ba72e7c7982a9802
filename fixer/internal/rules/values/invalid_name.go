// Package values holds the rules on values that have the right type, and that the API server refuses or misreads.
package values

import (
	"net/netip"
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidName finds names that the API server refuses.
var InvalidName = &rule.Rule{
	Name:    "invalid-name",
	Summary: "A name holds characters that its kind does not allow, or is too long.",
	Explanation: "Most objects need a DNS subdomain. Namespaces, Services, containers and volumes need a DNS label, with no dots, and RBAC objects take almost anything. " +
		"The fix offers the nearest valid name. Other objects may refer to the old one, so it is for review.",
	Effects:       []rule.Effect{rule.Rejects(model.Kubectl, "a lowercase RFC 1123", "a DNS-1035 label must consist of", "must be no more than", "must not contain dots", "a valid config key must consist of")},
	Example:       rule.Example{For: "kubectl", Bad: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: Web_Shop\n", Was: "Web_Shop", Becomes: "web-shop"},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findInvalidName}},
	SelfContained: true,
}

func findInvalidName(d *rule.Document, _ *tree.Node) {
	if d.Reader() != model.Kubectl || d.Patch {
		return
	}
	for _, o := range d.Objects {
		if o.Type == schema.Foreign() {
			continue
		}
		checkObjectName(d, o)
		checkNames(d, names.Label, o.Root, "metadata", "namespace")
		if o.Is("Ingress") {
			for host := range d.Strings(o.Root, "spec", "rules", "host") {
				checkHost(d, host)
			}
			for host := range d.Strings(o.Root, "spec", "tls", "hosts") {
				checkHost(d, host)
			}
		}
		if o.Is("ConfigMap", "Secret") {
			checkDataKeys(d, o)
		}
	}
	for _, spec := range d.Typed("PodSpec") {
		for _, list := range []string{"containers", "initContainers", "volumes"} {
			checkNames(d, names.Label, spec, list, "name")
		}
		checkNames(d, names.Subdomain, spec, "serviceAccountName")
		checkNames(d, names.Label, spec, "hostname")
	}
	for _, port := range d.Typed("ServicePort") {
		checkNames(d, names.Label, port, "name")
	}
	for _, port := range d.Typed("ContainerPort") {
		checkNames(d, names.PortName, port, "name")
	}
}

func checkObjectName(d *rule.Document, o *rule.Object) {
	form := names.Subdomain
	switch {
	case !o.IsBuiltIn() && !o.IsCustom() && !strings.Contains(schema.Group(o.APIVersion), "."):
		return // some other program's file
	case o.Is("Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "CertificateSigningRequest", "PodDisruptionBudget", "APIService", "Event", "IPAddress", "ClusterTrustBundle", "CSIDriver"):
		return
	case o.Is("Namespace", "Service", "StatefulSet"):
		form = names.Label
	case o.Is("Job"):
		form.Longest = 63
	case o.Is("CronJob"):
		form.Longest = 52
	}
	for name := range d.Strings(o.Root, "metadata", "name") {
		if !form.Allows(name.Value) {
			// Kinds with no schema may be served by something other than a CRD, with rules of its own.
			reportName(d, name, form, !o.Checked())
		} else if o.Is("Service") && name.Value[0] <= '9' {
			d.Report(rule.Problem{Span: d.Place(name), Message: "a Service's name must start with a letter", Askable: true,
				Effects: []rule.Effect{rule.Rejects(model.Kubectl, "a DNS-1035 label must consist of").Between(0, 135)}})
		}
	}
}

func checkNames(d *rule.Document, form names.Form, n *tree.Node, keys ...string) {
	for name := range d.Strings(n, keys...) {
		if !form.Allows(name.Value) {
			reportName(d, name, form, false)
		}
	}
}

func reportName(d *rule.Document, n *tree.Node, form names.Form, tentative bool) {
	problem := rule.Problem{Span: d.Place(n), Message: "the name " + rule.Show(n.Value) + " " + form.Fault(n.Value), Askable: true, Tentative: tentative}
	if nearest := form.Nearest(n.Value); nearest != "" {
		change := d.SetString(n, nearest)
		for _, mount := range d.Typed("VolumeMount") {
			if name := mount.Own("name"); n.In("Volume") && name != nil && name.Value == n.Value {
				change = tree.Join(change, d.SetString(name, nearest))
			}
		}
		problem.Fixes = rule.Review("write "+rule.Show(nearest), change)
	}
	d.Report(problem)
}

func checkHost(d *rule.Document, n *tree.Node) {
	host, wildcard := strings.CutPrefix(n.Value, "*.")
	if _, err := netip.ParseAddr(host); err == nil && n.Key != nil {
		d.Report(rule.Problem{Span: d.Place(n), Message: "a host must be a DNS name, not an IP address", Help: "leave `host` out to match every request", Askable: true})
	} else if !names.Subdomain.Allows(host) {
		problem := rule.Problem{Span: d.Place(n), Message: "the host " + rule.Show(n.Value) + " " + names.Subdomain.Fault(host), Askable: true}
		if _, rest, found := strings.Cut(host, "://"); found {
			host = rest
		}
		if host = strings.ToLower(strings.TrimRight(host, "/.")); names.Subdomain.Allows(host) {
			if wildcard {
				host = "*." + host
			}
			problem.Fixes = rule.Offer(strings.EqualFold(host, n.Value), "write "+rule.Show(host), d.SetString(n, host))
		}
		d.Report(problem)
	}
}

func checkDataKeys(d *rule.Document, o *rule.Object) {
	for _, field := range []string{"data", "stringData", "binaryData"} {
		for _, entry := range o.Root.Own(field).Entries() {
			if key := entry.Name(); !names.LabelValue.Allows("x"+key[:min(len(key), 60)]+"x") && !d.Claimed(entry) {
				d.Report(rule.Problem{Span: d.Head(entry), Message: "the key " + rule.Show(key) + " may hold only " + names.LabelValue.Rule, Askable: true})
			}
		}
	}
}

package values

import (
	"slices"
	"strings"

	netutils "k8s.io/utils/net"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidName finds names that the API server refuses.
var InvalidName = &rule.Rule{
	Name:    "invalid-name",
	Summary: "A name holds characters that its kind does not allow, or is too long.",
	Explanation: "Most objects need a DNS subdomain. " +
		"Namespaces, Services, containers and volumes need a DNS label, with no dots, " +
		"and RBAC objects take almost anything. An APIService is named after its version and group. " +
		"The fix offers the nearest valid name. Other objects may refer to the old one, so it is for review.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl,
			"a lowercase RFC 1123",
			"a DNS-1035 label must consist of",
			"must be no more than",
			"must not contain dots",
			"a valid config key must consist of",
			"may not contain '",
			"a wildcard DNS-1123 subdomain must start with",
			"name is neither a standard finalizer name",
		),
	},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: v1
kind: Namespace
metadata:
  name: Web_Shop
`,
		Was:     "Web_Shop",
		Becomes: "web-shop",
	},
	Checks: []rule.Check{
		outsidePatches(rule.AllObjects(), checkMetadataNames),
		outsidePatches(rule.Kinds("Ingress"), checkIngressHosts),
		outsidePatches(rule.Kinds("ConfigMap", "Secret"), checkDataKeys),
		outsidePatches(rule.MapsOf("PodSpec"), checkPodNames),
		outsidePatches(rule.MapsOf("PodSpec"), checkVolumeNames),
		outsidePatches(rule.MapsOf("ServicePort"), checkServicePortName),
		outsidePatches(rule.MapsOf("ContainerPort"), checkContainerPortName),
	},
	SelfContained: true,
}

func checkIngressHosts(d *rule.Document, root *tree.Node) {
	for host := range d.Strings(root, "spec", "rules", "host") {
		checkHost(d, host)
	}
	for host := range d.Strings(root, "spec", "tls", "hosts") {
		checkHost(d, host)
	}
}

func checkHost(d *rule.Document, n *tree.Node) {
	// Only the `host` of a rule may not be an address. The items of `hosts` have no key.
	if n.Key != nil && netutils.ParseIPSloppy(n.Value) != nil {
		d.Report(rule.Problem{
			Span:    d.Place(n),
			Message: "a host must be a DNS name, not an IP address",
			Help:    "leave `host` out to match every request",
			Effects: refusedWith("must be a DNS name, not an IP address"),
			Askable: true,
		})
		return
	}
	if isHost(n.Value) {
		return
	}
	problem := rule.Problem{
		Span:    d.Place(n),
		Message: "the host " + rule.Show(n.Value) + " " + names.Subdomain.Fault(n.Value),
		Effects: refusedWith(names.Subdomain.Complaint(n.Value)),
		Askable: true,
	}
	if strings.Contains(n.Value, "*") && len(n.Value) <= names.Subdomain.Longest {
		problem.Message = "the host " + rule.Show(n.Value) + " must be `*.` and a DNS name in lower case"
		problem.Help = "a `*` stands only for the first part of a name; leave `host` out to match every request"
		problem.Effects = refusedWith("a wildcard DNS-1123 subdomain must start with '*.'")
	}
	better := bareHost(n.Value)
	if isHost(better) {
		safe := strings.EqualFold(better, n.Value) && !hasPartInCapitals(n.Value)
		problem.Fixes = rule.Offer(safe, "write "+rule.Show(better), d.SetString(n, better))
	}
	d.Report(problem)
}

// hasPartInCapitals reports whether a host has a part that may stand for something else, as in `shop.DOMAIN`.
// In lower case the server would take it, and whatever was to replace it would not find it.
func hasPartInCapitals(host string) bool {
	isInCapitals := func(part string) bool { return part == strings.ToUpper(part) && part != strings.ToLower(part) }
	parts := strings.FieldsFunc(host, func(char rune) bool { return char == '.' || char == '-' })
	return slices.ContainsFunc(parts, isInCapitals)
}

func isHost(text string) bool {
	return len(text) <= names.Subdomain.Longest && names.Subdomain.Allows(strings.TrimPrefix(text, "*."))
}

// bareHost takes the scheme, the port and a last slash or dot from a host, and puts it in lower case.
func bareHost(text string) string {
	_, host, hasScheme := strings.Cut(text, "://")
	if !hasScheme {
		host = text
	}
	host = strings.TrimRight(host, "/. ")
	name, port, hasPort := strings.Cut(host, ":")
	if hasPort && strings.Trim(port, "0123456789") == "" {
		host = name
	}
	return strings.ToLower(host)
}

func checkDataKeys(d *rule.Document, root *tree.Node) {
	for _, field := range []string{"data", "stringData", "binaryData"} {
		for entry := range d.Entries(root.Own(field)) {
			key := entry.Name()
			if names.DataKey.Allows(key) {
				continue
			}
			problem := rule.Problem{
				Span:    d.Head(entry),
				Message: "the key " + rule.Show(key) + " " + names.DataKey.Fault(key),
				Help:    "a key may become the name of a file; a volume's `items` can give it any path",
				Effects: refusedWith(names.DataKey.Complaint(key)),
				Askable: true,
			}
			nearest := names.DataKey.Nearest(key)
			if nearest != "" && entry.Parent.Own(nearest) == nil {
				problem.Fixes = rule.OfferKeys(d, entry, nearest)
			}
			d.Report(problem)
		}
	}
}

func checkPodNames(d *rule.Document, spec *tree.Node) {
	checkNames(d, names.Label, spec, "containers", "name")
	checkNames(d, names.Label, spec, "initContainers", "name")
	checkNames(d, names.Subdomain, spec, "serviceAccountName")
	checkNames(d, names.Label, spec, "hostname")
}

// checkVolumeNames offers to rename a volume together with its mounts.
func checkVolumeNames(d *rule.Document, spec *tree.Node) {
	var mounts map[string][]*tree.Node
	for name := range d.Strings(spec, "volumes", "name") {
		if names.Label.Allows(name.Value) {
			continue
		}
		if mounts == nil {
			mounts = mountsByName(spec)
		}
		d.Report(nameProblem(d, name, names.Label, mounts[name.Value]))
		// The mounts go with the first volume of a name.
		delete(mounts, name.Value)
	}
}

// mountsByName returns the `name` entries of a pod's mounts, by their value.
func mountsByName(spec *tree.Node) map[string][]*tree.Node {
	mounts := map[string][]*tree.Node{}
	for n := range spec.Walk() {
		if n.Name() == "name" && n.In("VolumeMount") {
			mounts[n.Value] = append(mounts[n.Value], n)
		}
	}
	return mounts
}

func checkServicePortName(d *rule.Document, port *tree.Node) {
	checkNames(d, names.Label, port, "name")
}

func checkContainerPortName(d *rule.Document, port *tree.Node) {
	checkNames(d, names.PortName, port, "name")
}

// checkNames reports the strings at a path of keys that do not have a form.
func checkNames(d *rule.Document, form names.Form, n *tree.Node, keys ...string) {
	for name := range d.Strings(n, keys...) {
		if !form.Allows(name.Value) {
			d.Report(nameProblem(d, name, form, nil))
		}
	}
}

// nameProblem offers the nearest valid name, for the name itself and for its uses.
func nameProblem(d *rule.Document, name *tree.Node, form names.Form, uses []*tree.Node) rule.Problem {
	problem := rule.Problem{
		Span:    d.Place(name),
		Message: "the name " + rule.Show(name.Value) + " " + form.Fault(name.Value),
		Effects: refusedWith(form.Complaint(name.Value)),
		Askable: true,
	}
	nearest := form.Nearest(name.Value)
	if nearest == "" {
		return problem
	}
	changes := []tree.Change{d.SetString(name, nearest)}
	for _, use := range uses {
		changes = append(changes, d.SetString(use, nearest))
	}
	problem.Fixes = rule.Review("write "+rule.Show(nearest), tree.Join(changes...))
	return problem
}

package values

import (
	"net/netip"
	"strings"
	"unicode"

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
	Explanation: "Most objects need a DNS subdomain. " +
		"Namespaces, Services, containers and volumes need a DNS label, with no dots, " +
		"and RBAC objects take almost anything. " +
		"The fix offers the nearest valid name. Other objects may refer to the old one, so it is for review.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl,
			"a lowercase RFC 1123",
			"a DNS-1035 label must consist of",
			"must be no more than",
			"must not contain dots",
			"a valid config key must consist of",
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

const (
	// A Job's name becomes the value of a label, and a CronJob adds a suffix to its own to name its Jobs.
	longestJobName     = 63
	longestCronJobName = 52
	// lastWithLetterFirst is the last Kubernetes in which a Service's name cannot start with a digit.
	lastWithLetterFirst = 135
)

// freelyNamed holds the kinds whose names need not be DNS names.
var freelyNamed = []string{
	"Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "CertificateSigningRequest",
	"PodDisruptionBudget", "APIService", "Event", "IPAddress", "ClusterTrustBundle", "CSIDriver",
}

func checkMetadataNames(d *rule.Document, root *tree.Node) {
	o := d.ObjectAt(root.Start)
	if o.Type == schema.Foreign() {
		return
	}
	checkObjectName(d, o)
	checkNames(d, names.Label, root, "metadata", "namespace")
}

func checkObjectName(d *rule.Document, o *rule.Object) {
	isOtherProgramsFile := !o.IsBuiltIn() && !o.IsCustom() && !strings.Contains(schema.Group(o.APIVersion), ".")
	if isOtherProgramsFile || o.Is(freelyNamed...) {
		return
	}
	form := formOfName(o)
	for name := range d.Strings(o.Root, "metadata", "name") {
		if !form.Allows(name.Value) {
			problem := nameProblem(d, name, form, nil)
			// Kinds with no schema may be served by something other than a CRD, with rules of its own.
			problem.Tentative = !o.Checked()
			d.Report(problem)
		} else if o.Is("Service") && unicode.IsDigit(rune(name.Value[0])) {
			refusal := rule.Rejects(model.Kubectl, "a DNS-1035 label must consist of")
			d.Report(rule.Problem{
				Span:    d.Place(name),
				Message: "a Service's name must start with a letter",
				Askable: true,
				Effects: []rule.Effect{refusal.Between(0, lastWithLetterFirst)},
			})
		}
	}
}

func formOfName(o *rule.Object) names.Form {
	form := names.Subdomain
	switch {
	case o.Is("Namespace", "Service", "StatefulSet"):
		form = names.Label
	case o.Is("Job"):
		form.Longest = longestJobName
	case o.Is("CronJob"):
		form.Longest = longestCronJobName
	}
	return form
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
	host, isWildcard := strings.CutPrefix(n.Value, "*.")
	_, err := netip.ParseAddr(host)
	// Only the `host` of a rule may not be an address. The items of `hosts` have no key.
	if err == nil && n.Key != nil {
		d.Report(rule.Problem{
			Span:    d.Place(n),
			Message: "a host must be a DNS name, not an IP address",
			Help:    "leave `host` out to match every request",
			Askable: true,
		})
		return
	}
	if names.Subdomain.Allows(host) {
		return
	}
	problem := rule.Problem{
		Span:    d.Place(n),
		Message: "the host " + rule.Show(n.Value) + " " + names.Subdomain.Fault(host),
		Askable: true,
	}
	_, afterScheme, hasScheme := strings.Cut(host, "://")
	if hasScheme {
		host = afterScheme
	}
	better := strings.ToLower(strings.TrimRight(host, "/."))
	if names.Subdomain.Allows(better) {
		if isWildcard {
			better = "*." + better
		}
		safe := strings.EqualFold(better, n.Value)
		problem.Fixes = rule.Offer(safe, "write "+rule.Show(better), d.SetString(n, better))
	}
	d.Report(problem)
}

func checkDataKeys(d *rule.Document, root *tree.Node) {
	for _, field := range []string{"data", "stringData", "binaryData"} {
		for entry := range d.Entries(root.Own(field)) {
			if strings.ContainsFunc(entry.Name(), isBadInDataKey) {
				d.Report(rule.Problem{
					Span:    d.Head(entry),
					Message: "the key " + rule.Show(entry.Name()) + " may hold only " + names.LabelValue.Rule,
					Askable: true,
				})
			}
		}
	}
}

func isBadInDataKey(c rune) bool {
	isAlphanumeric := c <= unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c))
	return !isAlphanumeric && !strings.ContainsRune("-_.", c)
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

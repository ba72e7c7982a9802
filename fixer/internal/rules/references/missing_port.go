package references

import (
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// MissingPort finds a port that the pod or the Service which it is asked of does not have.
var MissingPort = &rule.Rule{
	Name:    "missing-port",
	Summary: "A Service, a probe, a monitor, an Ingress or a route names a port that is not there.",
	Explanation: "A Service then has no endpoints, and a probe never runs. A pod may listen on a number that it does " +
		"not declare, so only a port's name is held against a pod. The ports of an Endpoints must have the names " +
		"that those of its Service have.",
	Effects: accepted("failed to find port", "does not have any active Endpoint", `strconv.Atoi: parsing "…"`),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    ports:
    - {name: http, containerPort: 8080}
    readinessProbe:
      httpGet: {port: htpp}
`,
		Was:     "htpp",
		Becomes: "http",
	},
	Checks: []rule.Check{
		rule.LinkCheck{Run: findMissingPorts},
		rule.ValueCheck{Of: rule.MapsOf("Container").ReadBy(model.Kubectl), Visit: checkProbePorts},
	},
}

func findMissingPorts(l *rule.Links) {
	for object := range sureObjects(l) {
		if object.Selector != nil && object.Selector.Ports != nil {
			checkSelectedPorts(l, object)
		}
		if object.Kind == "Endpoints" {
			checkEndpoints(l, object)
		}
		for _, reference := range object.References {
			if reference.Port.Text != "" {
				checkBackendPort(l, object, reference)
			}
		}
	}
}

func hasPortNamed(name string) func(link.Placed) bool {
	return func(o link.Placed) bool {
		return slices.ContainsFunc(o.Ports, func(port link.Port) bool { return port.Name.Text == name })
	}
}

// isOfSidecar reports whether a port's name is that of a proxy which a mesh adds to the pod.
func isOfSidecar(name string) bool {
	return strings.Contains(name, "envoy") || strings.Contains(name, "linkerd") || strings.Contains(name, "istio")
}

func checkSelectedPorts(l *rule.Links, owner link.Placed) {
	selected, _ := l.Selected(owner)
	// The ports are held against what the selector was meant to pick, so that both faults show at once.
	if miss, isFound := findNearMiss(l, owner); isFound {
		selected = []link.Placed{miss.Other.Placed}
	}
	if !areSure(selected) {
		return
	}
	target := preferOwn(owner, selected)[0]
	holder := describe(target)
	if target.HasPods && target.Kind != "Pod" {
		holder = "the pod of " + holder
	}
	for _, name := range owner.Selector.Ports {
		if slices.ContainsFunc(selected, hasPortNamed(name.Text)) || isOfSidecar(name.Text) {
			continue
		}
		problem := portProblem(owner.At(name), target, holder+" has no port named "+rule.Show(name.Text))
		// A Service can also name its target by number, which a monitor cannot.
		number := onlyPort(target).Number.Text
		if problem.Rewrites == nil && owner.Kind == "Service" && number != "" {
			problem.Rewrites = []rule.Rewrite{{At: problem.At, Text: number, IsNumber: true}}
		}
		l.Report(problem)
	}
}

func onlyPort(object link.Placed) link.Port {
	if len(object.Ports) != 1 {
		return link.Port{}
	}
	return object.Ports[0]
}

// portProblem offers the near name, or else the name of the only port there is.
func portProblem(at link.At, target link.Placed, message string) rule.LinkProblem {
	rewrites, nearest := bothWays(at, target, target.PortNames())
	if only := onlyPort(target).Name; rewrites == nil && only.Text != "" {
		rewrites, nearest = []rule.Rewrite{{At: at, Text: only.Text}, {At: target.At(only), Text: at.Text}}, only
	}
	help := "give one of its ports that name"
	if names := link.Texts(target.PortNames()); names != nil {
		help = "it has " + rule.AllOf(names)
	}
	return rule.LinkProblem{
		At:       at,
		Message:  message,
		Help:     help,
		Other:    target.At(nearest),
		OtherIs:  describe(target),
		Rewrites: rewrites,
	}
}

func checkEndpoints(l *rule.Links, endpoints link.Placed) {
	reference := link.Reference{Kind: "Service", Name: endpoints.Name, Namespace: endpoints.Namespace}
	services, isSure := targetsOf(l, endpoints, reference)
	if !isSure || services[0].Ports == nil {
		return
	}
	for _, port := range endpoints.Ports {
		if slices.ContainsFunc(services, hasPortNamed(port.Name.Text)) {
			continue
		}
		if port.Name.Text != "" {
			message := describe(services[0]) + " has no port named " + rule.Show(port.Name.Text)
			l.Report(portProblem(endpoints.At(port.Name), services[0], message))
			continue
		}
		problem := portProblem(endpoints.At(port.Number), services[0], "this port lacks the name that its Service's port has")
		problem.Rewrites = nil
		l.Report(problem)
	}
}

func checkBackendPort(l *rule.Links, object link.Placed, reference link.Reference) {
	services, isSure := targetsOf(l, object, reference)
	at := object.At(reference.Port)
	hasPort := func(service link.Placed) bool {
		return slices.ContainsFunc(service.Ports, func(port link.Port) bool {
			return port.Name.Text == at.Text || port.Number.Text == at.Text || rule.HasVariable(port.Number.Text)
		})
	}
	if !isSure || slices.ContainsFunc(services, hasPort) {
		return
	}
	service := services[0]
	problem := portProblem(at, service, describe(service)+" has no port "+rule.Show(at.Text))
	if strings.TrimFunc(at.Text, unicode.IsDigit) == "" {
		var numbers []string
		problem.Rewrites = nil
		for _, port := range service.Ports {
			numbers = append(numbers, port.Number.Text)
		}
		problem.Help = "a backend takes the Service's own port, not that of its pods: " + rule.OneOf(numbers)
		if only := onlyPort(service).Number; only.Text != "" {
			problem.Other = service.At(only)
			problem.Rewrites = []rule.Rewrite{
				{At: at, Text: only.Text, IsNumber: true},
				{At: problem.Other, Text: at.Text, IsNumber: true},
			}
		}
	}
	l.Report(problem)
}

// checkProbePorts holds a probe's port against its own container, which is all that the kubelet looks at.
func checkProbePorts(d *rule.Document, container *tree.Node) {
	for _, probe := range []string{"livenessProbe", "readinessProbe", "startupProbe"} {
		for _, action := range []string{"httpGet", "tcpSocket"} {
			for port := range d.Strings(container, probe, action, "port") {
				checkProbePort(d, container, port)
			}
		}
	}
}

func checkProbePort(d *rule.Document, container, port *tree.Node) {
	ports := d.Need(container, "ports").Items()
	var names []string
	for _, each := range ports {
		if name := d.Need(each, "name").Text(); name != "" {
			names = append(names, name)
		}
	}
	isNoName := len(validation.IsValidPortName(port.Value)) > 0 // another rule reports that
	if d.Partial || isNoName || slices.Contains(names, port.Value) || rule.HasVariable(port.Value+strings.Join(names, "")) {
		return
	}
	problem := rule.Problem{
		Span:    d.Place(port),
		Message: "this container has no port named " + rule.Show(port.Value) + ", so the probe never runs",
		Help:    "give a port that name, or write the number",
		Askable: true,
	}
	near := spell.Near(port.Value, names)
	if near == nil && len(ports) == 1 {
		near = names
	}
	problem.Fixes = rule.OfferValues(d, port, near...)
	d.Report(problem)
}

package link

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// reader takes the facts of one object from its tree.
type reader struct {
	*tree.Tree
	*Object
}

// Read returns the facts of each object of a document.
func Read(d *document.Document, isUnsure bool) []*Object {
	var objects []*Object
	for _, o := range d.Objects {
		metadata := o.Root.Get("metadata")
		r := reader{d.Tree, &Object{Kind: o.Kind, Namespace: metadata.Get("namespace").Text(), IsUnsure: isUnsure}}
		r.Name = r.word(metadata.Get("name"))
		if o.IsBuiltIn() {
			r.Kind = o.Schema.Name
			r.readBuiltIn(o.Root)
		} else {
			r.readCustom(o.Root, schema.Group(o.APIVersion))
		}
		objects = append(objects, r.Object)
	}
	return objects
}

func (r reader) word(n *tree.Node) Word {
	if n.Text() == "" {
		return Word{}
	}
	return Word{n.Text(), r.Span(n)}
}

func (r reader) key(entry *tree.Node) Word { return Word{entry.Name(), r.Span(entry.Key)} }

func (r reader) labels(n *tree.Node) []Label {
	var labels []Label
	for _, entry := range n.Entries() {
		labels = append(labels, Label{r.key(entry), Word{entry.Text(), r.Span(entry)}})
	}
	return labels
}

// refer records a reference within the object's own namespace, and returns it for more to be added.
func (r reader) refer(kind string, name *tree.Node) *Reference {
	if name.Text() == "" {
		return &Reference{}
	}
	r.References = append(r.References, Reference{Kind: kind, Name: r.word(name), Namespace: r.Namespace})
	return &r.References[len(r.References)-1]
}

// referByKind is refer for a map with a `kind` and a `name`, and perhaps a `namespace`.
func (r reader) referByKind(target *tree.Node) {
	reference := r.refer(target.Get("kind").Text(), target.Get("name"))
	reference.KindWord = r.word(target.Get("kind"))
	if namespace := target.Get("namespace").Text(); namespace != "" {
		reference.Namespace = namespace
	}
}

func (r reader) readBuiltIn(root *tree.Node) {
	spec := root.Get("spec")
	switch r.Kind {
	case "Pod":
		r.readPod(root)
	case "Deployment", "DaemonSet", "ReplicaSet", "ReplicationController", "Job":
		r.readPod(spec.Get("template"))
	case "StatefulSet":
		r.readPod(spec.Get("template"))
		r.refer("Service", spec.Get("serviceName"))
	case "CronJob":
		r.readPod(spec.Get("jobTemplate", "spec", "template"))
	case "Service":
		r.readService(root)
	case "Endpoints":
		for _, subset := range root.Get("subsets").Items() {
			r.readPorts(subset.Get("ports"), "port")
		}
	case "ConfigMap", "Secret":
		r.readKeys(root)
	case "Ingress":
		r.readIngress(spec)
	case "PodDisruptionBudget":
		r.readSelector(spec.Get("selector"))
	case "HorizontalPodAutoscaler":
		r.referByKind(spec.Get("scaleTargetRef"))
	case "RoleBinding", "ClusterRoleBinding":
		r.referByKind(root.Get("roleRef"))
		for _, subject := range root.Get("subjects").Items() {
			if subject.Get("kind").Text() == "ServiceAccount" {
				r.referByKind(subject)
			}
		}
	case "ClusterRole":
		// A role that is aggregated to another is used through its labels.
		metadata := root.Get("metadata")
		hasLabels := len(metadata.Get("labels").Entries()) > 0
		if hasLabels && strings.Contains(r.Raw(metadata), "aggregate-to") {
			r.Mentions = []string{r.Name.Text}
		}
	case "ServiceAccount", "StorageClass", "PersistentVolume", "APIService",
		"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration":
		r.readMentions(root)
	}
}

// readKeys takes the keys of a ConfigMap or a Secret.
func (r reader) readKeys(root *tree.Node) {
	for _, field := range []string{"data", "binaryData", "stringData"} {
		for _, entry := range root.Get(field).Entries() {
			r.Keys = append(r.Keys, r.key(entry))
		}
	}
	// An empty one, or a token, is filled in by some controller.
	r.IsUnsure = r.IsUnsure || r.Keys == nil || strings.HasSuffix(root.Get("type").Text(), "-token")
}

func (r reader) readService(root *tree.Node) {
	spec := root.Get("spec")
	r.Labels = r.labels(root.Get("metadata", "labels"))
	r.readPorts(spec.Get("ports"), "port")
	// An ExternalName Service is only another name, and takes any port.
	r.IsUnsure = r.IsUnsure || spec.Get("type").Text() == "ExternalName"
	if labels := r.labels(spec.Get("selector")); labels != nil {
		r.Selector = &Selector{Labels: labels}
		for _, port := range r.Ports {
			if port.Target.Text != "" {
				r.Selector.Ports = append(r.Selector.Ports, port.Target)
			}
		}
	}
}

func (r reader) readPorts(list *tree.Node, numberKey string) {
	for _, item := range list.Items() {
		port := Port{Name: r.word(item.Get("name")), Number: r.word(item.Get(numberKey))}
		if target := item.Get("targetPort"); target.IsString() {
			port.Target = r.word(target)
		}
		r.Ports = append(r.Ports, port)
	}
}

// readSelector takes a label selector that has only labels. Of one with expressions it cannot be told what is near.
func (r reader) readSelector(selector *tree.Node) {
	labels := r.labels(selector.Get("matchLabels"))
	if labels != nil && selector.Get("matchExpressions").IsEmpty() {
		r.Selector = &Selector{Labels: labels}
	}
}

func (r reader) readIngress(spec *tree.Node) {
	backends := []*tree.Node{spec.Get("defaultBackend")}
	for _, rule := range spec.Get("rules").Items() {
		for _, path := range rule.Get("http", "paths").Items() {
			backends = append(backends, path.Get("backend"))
		}
	}
	for _, backend := range backends {
		port := backend.Get("service", "port", "number")
		if port == nil {
			port = backend.Get("service", "port", "name")
		}
		// A load balancer of AWS takes this name for an action in an annotation.
		if port.Text() != "use-annotation" {
			r.refer("Service", backend.Get("service", "name")).Port = r.word(port)
		}
	}
	for _, tls := range spec.Get("tls").Items() {
		r.Mentions = append(r.Mentions, tls.Get("secretName").Text())
	}
}

func (r reader) readCustom(root *tree.Node, group string) {
	spec := root.Get("spec")
	switch {
	case group == "monitoring.coreos.com" && (r.Kind == "ServiceMonitor" || r.Kind == "PodMonitor"):
		r.readMonitor(spec)
	case group == "gateway.networking.k8s.io" && strings.HasSuffix(r.Kind, "Route"):
		r.readRoute(spec)
	case group == "route.openshift.io":
		r.referByKind(spec.Get("to"))
	case group == "argoproj.io" && r.Kind == "Rollout" && spec.Get("template") != nil:
		r.readPod(spec.Get("template"))
		r.readMentions(spec.Get("strategy"))
	default:
		// An operator commonly names what it makes after the resource itself.
		r.Mentions = []string{r.Name.Text}
		r.readMentions(spec)
	}
}

func (r reader) readMonitor(spec *tree.Node) {
	r.readMentions(spec)
	r.readSelector(spec.Get("selector"))
	if r.Selector == nil {
		return
	}
	r.Selector.OfServices = r.Kind == "ServiceMonitor"
	for _, name := range spec.Get("namespaceSelector", "matchNames").Items() {
		r.Selector.Namespaces = append(r.Selector.Namespaces, name.Text())
	}
	if spec.Get("namespaceSelector", "any").True() {
		r.Selector.Namespaces = []string{AnyNamespace}
	}
	for _, endpoint := range slices.Concat(spec.Get("endpoints").Items(), spec.Get("podMetricsEndpoints").Items()) {
		if port := endpoint.Get("port"); port.IsString() && port.Text() != "" {
			r.Selector.Ports = append(r.Selector.Ports, r.word(port))
		}
	}
}

func (r reader) readRoute(spec *tree.Node) {
	for _, rule := range spec.Get("rules").Items() {
		for _, backend := range rule.Get("backendRefs").Items() {
			kind := backend.Get("kind").Text()
			isService := backend.Get("group").Text() == "" && (kind == "" || kind == "Service")
			if !isService {
				continue
			}
			reference := r.refer("Service", backend.Get("name"))
			reference.Port = r.word(backend.Get("port"))
			if namespace := backend.Get("namespace").Text(); namespace != "" {
				reference.Namespace = namespace
			}
		}
	}
}

// readMentions takes each string below a node that could be the name of an object.
func (r reader) readMentions(top *tree.Node) {
	const longestName = 253
	for n := range top.Walk() {
		couldBeName := n.Kind == tree.Scalar && len(n.Value) <= longestName && !strings.ContainsAny(n.Value, " \n/")
		if couldBeName && n.IsString() && !n.Within("metadata") {
			r.Mentions = append(r.Mentions, n.Value)
		}
	}
}

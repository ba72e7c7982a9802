package pods

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// RetiredSetting finds a setting of a pod that the API server still takes, and that no longer does its job.
var RetiredSetting = &rule.Rule{
	Name:    "retired-setting",
	Summary: "A pod uses an annotation, a node label or a volume type that Kubernetes has retired.",
	Explanation: "The server takes it with a warning. The annotation does nothing, the volume cannot be mounted, " +
		"and a node need not have the label. The finding names what took its place.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubectl, "non-functional in v1.", "deprecated since v1.")},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `  nodeSelector:
    failure-domain.beta.kubernetes.io/zone: east
`,
		Was:     "failure-domain.beta",
		Becomes: "topology",
	},
	Checks: []rule.Check{
		onMapsOf(checkRetiredAnnotations, "Pod", "PodTemplateSpec"),
		onMapsOf(checkRetiredLabels, "PodSpec"),
		onMapsOf(checkRetiredVolume, "Volume"),
	},
}

// successors holds the field that took the place of each annotation which no supported release reads.
var successors = map[string]string{
	"scheduler.alpha.kubernetes.io/critical-pod":  "priorityClassName",
	"security.alpha.kubernetes.io/sysctls":        "securityContext.sysctls",
	"security.alpha.kubernetes.io/unsafe-sysctls": "securityContext.sysctls",
}

// firstToIgnoreSeccompAnnotations no longer copies such an annotation into the field.
const firstToIgnoreSeccompAnnotations = 127

func checkRetiredAnnotations(d *rule.Document, pod *tree.Node) {
	annotations, spec := pod.Get("metadata", "annotations"), pod.Get("spec")
	if annotations.IsEmpty() {
		return
	}
	containers := containersByName(spec)
	for entry := range d.Entries(annotations) {
		successor := successors[entry.Name()]
		var from model.Release
		if isDeadSeccomp(entry, spec, containers) {
			successor, from = "securityContext.seccompProfile", firstToIgnoreSeccompAnnotations
		}
		// With the field beside it, the annotation is only there for older clusters.
		if successor == "" || d.Partial || spec.Get(strings.Split(successor, ".")...) != nil {
			continue
		}
		d.Report(rule.Problem{
			Span:    d.Head(entry),
			Message: "this annotation no longer does anything",
			Help:    "use " + rule.Show(successor),
			Effects: []rule.Effect{rule.Tolerates(model.Kubectl, "non-functional in v1.").Between(from, 0)},
		})
	}
}

// isDeadSeccomp reports whether an annotation asks for a valid profile that no field gives.
func isDeadSeccomp(entry, spec *tree.Node, containers map[string]*tree.Node) bool {
	holder := spec
	name, isForContainer := strings.CutPrefix(entry.Name(), containerSeccomp)
	if isForContainer {
		holder = containers[name]
	}
	isSeccomp := isForContainer || entry.Name() == podSeccomp
	return isSeccomp && isSeccompProfile(entry.Text()) && holder.Get("securityContext", "seccompProfile") == nil
}

// newerLabels holds the node labels that a node may lack today. The kubelet still sets the beta labels
// for the system and the architecture, so those are no mistake.
var newerLabels = map[string]string{
	"failure-domain.beta.kubernetes.io/region": "topology.kubernetes.io/region",
	"failure-domain.beta.kubernetes.io/zone":   "topology.kubernetes.io/zone",
	"beta.kubernetes.io/instance-type":         "node.kubernetes.io/instance-type",
	"node-role.kubernetes.io/master":           "node-role.kubernetes.io/control-plane",
}

// checkRetiredLabels leaves out an affinity, which often names the old label as an alternative to the new one.
func checkRetiredLabels(d *rule.Document, spec *tree.Node) {
	for label := range d.Children(spec.Own("nodeSelector")) {
		newer := newerLabels[label.Name()]
		if newer != "" {
			reportRetiredLabel(d, d.Head(label), newer, d.Rename(label, newer))
		}
	}
	for key := range d.Strings(spec, "topologySpreadConstraints", "topologyKey") {
		newer := newerLabels[key.Value]
		if newer != "" {
			reportRetiredLabel(d, d.Place(key), newer, d.SetString(key, newer))
		}
	}
}

func reportRetiredLabel(d *rule.Document, span model.Span, newer string, change tree.Change) {
	d.Report(rule.Problem{
		Span:    span,
		Message: "this label has given way to " + rule.Show(newer) + ", and a node may lack it",
		Effects: tolerated(`use "` + newer + `" instead`),
		Fixes:   rule.Review("write "+rule.Show(newer), change),
	})
}

// retiredVolumes holds the first release whose kubelet cannot mount each source.
var retiredVolumes = map[string]model.Release{
	"photonPersistentDisk": 116,
	"scaleIO":              122,
	"flocker":              125,
	"quobyte":              125,
	"storageos":            125,
	"glusterfs":            126,
	"cephfs":               131,
	"rbd":                  131,
	"gitRepo":              133,
}

func checkRetiredVolume(d *rule.Document, volume *tree.Node) {
	for source := range d.Children(volume) {
		since := retiredVolumes[source.Name()]
		if since == 0 || source.IsNull() {
			continue
		}
		problem := rule.Problem{
			Span:    d.Head(source),
			Message: "the kubelet no longer mounts a volume of the type " + rule.Show(source.Name()),
			Help:    "use the storage's CSI driver",
			Effects: []rule.Effect{rule.Tolerates(model.Kubectl, "deprecated in v1.").Between(since, 0)},
		}
		if source.Name() == "gitRepo" {
			problem.Help = "clone into an `emptyDir` from an init container"
		}
		d.Report(problem)
	}
}

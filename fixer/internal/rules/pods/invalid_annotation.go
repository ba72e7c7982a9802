package pods

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidPodAnnotation finds a wrong value in an annotation that the API server reads.
var InvalidPodAnnotation = &rule.Rule{
	Name:    "invalid-pod-annotation",
	Summary: "A pod's annotation that the API server reads has a wrong value, or names no container.",
	Explanation: "These are the annotations for seccomp, AppArmor, tolerations, the cost of deletion " +
		"and mirror pods. Where a profile is given both there and in `securityContext`, the two must agree.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl,
		badSeccomp, badAppArmor, noContainer, badCost, mirrorNeedsNode, "in annotation and field must match",
	)},
	Validates: true,
	Example: rule.Example{
		For: "kubectl@1.29",
		Bad: `apiVersion: v1
kind: Pod
metadata:
  name: web
  annotations:
    container.apparmor.security.beta.kubernetes.io/web: RuntimeDefault
spec:
  containers: [{name: web, image: nginx}]
`,
		Was:     "RuntimeDefault",
		Becomes: "runtime/default",
	},
	Checks: []rule.Check{onMapsOf(checkAnnotations, "Pod", "PodTemplateSpec")},
}

const (
	podSeccomp       = "seccomp.security.alpha.kubernetes.io/pod"
	containerSeccomp = "container.seccomp.security.alpha.kubernetes.io/"
	containerArmor   = "container.apparmor.security.beta.kubernetes.io/"

	runtimeDefault = "runtime/default"
	dockerDefault  = "docker/default"
	unconfined     = "unconfined"
	localPrefix    = "localhost/"

	badSeccomp      = "must be a valid seccomp profile"
	badAppArmor     = "invalid AppArmor profile name"
	noContainer     = "container not found"
	badCost         = "must be a 32bit integer"
	mirrorNeedsNode = "must set spec.nodeName if mirror pod annotation is set"

	// mostSuggestions is for how many containers a near name is sought. It keeps the time linear.
	mostSuggestions = 20
)

func checkAnnotations(d *rule.Document, pod *tree.Node) {
	annotations, spec := pod.Get("metadata", "annotations"), pod.Get("spec")
	if annotations.IsEmpty() {
		return
	}
	containers := containersByName(spec)
	for entry := range d.Entries(annotations) {
		if entry.IsString() {
			d.Separately(func() { checkAnnotation(d, entry, spec, containers) })
		}
	}
}

func containersByName(spec *tree.Node) map[string]*tree.Node {
	byName := map[string]*tree.Node{}
	for _, container := range containersOf(spec) {
		byName[container.Meant("name").Text()] = container
	}
	return byName
}

func checkAnnotation(d *rule.Document, entry, spec *tree.Node, containers map[string]*tree.Node) {
	key, value := entry.Name(), entry.Text()
	_, containerName, _ := strings.Cut(key, "/")
	switch {
	case key == podSeccomp:
		checkSeccomp(d, entry, spec)
	case strings.HasPrefix(key, containerSeccomp):
		checkSeccomp(d, entry, containers[containerName])
	case strings.HasPrefix(key, containerArmor) && containers[containerName] == nil:
		reportNoContainer(d, entry, spec)
	case strings.HasPrefix(key, containerArmor):
		checkAppArmor(d, entry, spec, containers[containerName])
	case key == "controller.kubernetes.io/pod-deletion-cost" && !isCost(value):
		reportValue(d, entry, "the cost of deletion must be a whole number of 32 bits", badCost)
	case key == "scheduler.alpha.kubernetes.io/tolerations" && value != "" && !isListOfMaps(value):
		reportValue(d, entry, "these tolerations must be a list in JSON", "Invalid value")
	case key == "kubernetes.io/config.mirror" && !d.Partial && d.Need(spec, "nodeName").IsEmpty():
		d.Report(rule.Problem{
			Span:    d.Head(entry),
			Message: "this marks the kubelet's copy of a static pod, and so needs `nodeName`",
			Effects: refused(mirrorNeedsNode),
			Fixes:   rule.Review("remove it", d.Remove(entry)),
		})
	}
}

func isCost(text string) bool {
	_, err := strconv.ParseInt(text, 10, 32)
	return err == nil && text[0] != '+' && (text[0] != '0' || text == "0")
}

func isListOfMaps(text string) bool {
	var list []map[string]any
	return json.Unmarshal([]byte(text), &list) == nil
}

func reportValue(d *rule.Document, entry *tree.Node, message, words string, better ...string) {
	problem := rule.Problem{
		Span:    d.Place(entry),
		Message: message,
		Effects: refused(words),
		Askable: true,
		// Another program may yet fill in a variable.
		Tentative: strings.Contains(entry.Text(), "$"),
	}
	problem.Fixes = rule.OfferValues(d, entry, better...)
	d.Report(problem)
}

func reportProfile(d *rule.Document, entry *tree.Node, words string) {
	const message = "a profile must be `runtime/default`, `unconfined` or `localhost/` and a name"
	reportValue(d, entry, message, words, spell.Near(entry.Text(), []string{runtimeDefault, unconfined})...)
}

func isSeccompProfile(text string) bool {
	file, isLocal := strings.CutPrefix(text, localPrefix)
	if isLocal {
		return !path.IsAbs(file) && !slices.Contains(strings.Split(file, "/"), "..")
	}
	return text == runtimeDefault || text == dockerDefault || text == unconfined
}

func isAppArmorProfile(text string) bool {
	return text == "" || text == runtimeDefault || text == unconfined || strings.HasPrefix(text, localPrefix)
}

// checkSeccomp takes the pod's spec or the container that the annotation is for, if there is one.
func checkSeccomp(d *rule.Document, entry, holder *tree.Node) {
	if !isSeccompProfile(entry.Text()) {
		reportProfile(d, entry, badSeccomp)
		return
	}
	checkAgreement(d, entry, holder.Get("securityContext", "seccompProfile"))
}

func checkAppArmor(d *rule.Document, entry, spec, container *tree.Node) {
	if !isAppArmorProfile(entry.Text()) {
		reportProfile(d, entry, badAppArmor)
		return
	}
	field := container.Get("securityContext", "appArmorProfile")
	// A Pod's container gets a field of its own from the annotation, and so the pod's does not count.
	if spec.In("PodTemplateSpec") {
		field = cmp.Or(field, spec.Get("securityContext", "appArmorProfile"))
	}
	checkAgreement(d, entry, field)
}

func checkAgreement(d *rule.Document, entry, field *tree.Node) {
	var wanted string
	switch field.Get("type").Text() {
	case "RuntimeDefault":
		wanted = runtimeDefault
	case "Unconfined":
		wanted = unconfined
	case "Localhost":
		wanted = localPrefix + field.Get("localhostProfile").Text()
	}
	isUnknown := wanted == "" || wanted == localPrefix
	if isUnknown || entry.Text() == wanted || entry.Text() == dockerDefault && wanted == runtimeDefault {
		return
	}
	d.Report(rule.Problem{
		Span:    d.Place(field.Get("type")),
		Message: "this profile differs from that in the annotation " + rule.Show(entry.Name()),
		Effects: refused("in annotation and field must match"),
		Fixes:   rule.Review("remove the annotation", d.Remove(entry)),
	})
}

func reportNoContainer(d *rule.Document, entry, spec *tree.Node) {
	d.Need(spec)
	containers := d.Need(spec, "containers").Items()
	if d.Partial || len(containers) == 0 {
		return
	}
	name := strings.TrimPrefix(entry.Name(), containerArmor)
	var candidates []string
	for _, container := range containers[:min(len(containers), mostSuggestions)] {
		candidates = append(candidates, d.Need(container, "name").Text())
	}
	if len(candidates) > 1 {
		candidates = spell.Near(name, candidates)
	}
	problem := rule.Problem{
		Span:    d.Head(entry),
		Message: "this AppArmor profile is for a container " + rule.Show(name) + ", which the pod does not have",
		Effects: refused(noContainer),
	}
	for _, other := range candidates {
		change := d.Rename(entry, containerArmor+other)
		problem.Fixes = append(problem.Fixes, rule.Review("name "+rule.Show(other), change)...)
	}
	d.Report(problem)
}

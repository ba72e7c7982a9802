package link

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
)

// readPod takes the labels, ports and references of a pod, or of a template of one.
func (r reader) readPod(pod *tree.Node) {
	spec := pod.Get("spec")
	r.HasPods = true
	r.Labels = r.labels(pod.Get("metadata", "labels"))
	if account := spec.Get("serviceAccountName"); account.Text() != "default" {
		r.refer("ServiceAccount", account)
	}
	for _, secret := range spec.Get("imagePullSecrets").Items() {
		r.refer("Secret", secret.Get("name"))
	}
	subPaths := map[string][]Word{}
	for _, container := range slices.Concat(spec.Get("initContainers").Items(), spec.Get("containers").Items()) {
		r.readPorts(container.Get("ports"), "containerPort")
		r.readEnvironment(container)
		for _, mount := range container.Get("volumeMounts").Items() {
			// A path with a slash lies in a folder, which only `items` can make.
			if path := mount.Get("subPath"); path.Text() != "" && !strings.Contains(path.Text(), "/") {
				name := mount.Get("name").Text()
				subPaths[name] = append(subPaths[name], r.word(path))
			}
		}
	}
	for _, volume := range spec.Get("volumes").Items() {
		r.readVolume(volume, subPaths[volume.Get("name").Text()])
	}
}

func (r reader) readEnvironment(container *tree.Node) {
	for _, variable := range container.Get("env").Items() {
		from := variable.Get("valueFrom")
		r.referToData("ConfigMap", from.Get("configMapKeyRef"), "name", nil)
		r.referToData("Secret", from.Get("secretKeyRef"), "name", nil)
	}
	for _, from := range container.Get("envFrom").Items() {
		r.referToData("ConfigMap", from.Get("configMapRef"), "name", nil)
		r.referToData("Secret", from.Get("secretRef"), "name", nil)
	}
}

func (r reader) readVolume(volume *tree.Node, subPaths []Word) {
	r.referToData("ConfigMap", volume.Get("configMap"), "name", subPaths)
	r.referToData("Secret", volume.Get("secret"), "secretName", subPaths)
	r.refer("PersistentVolumeClaim", volume.Get("persistentVolumeClaim", "claimName"))
	for _, source := range volume.Get("projected", "sources").Items() {
		r.referToData("ConfigMap", source.Get("configMap"), "name", nil)
		r.referToData("Secret", source.Get("secret"), "name", nil)
	}
}

// referToData records a reference to a ConfigMap or a Secret, with the keys that it asks for.
// The paths that are mounted from a volume are keys too, unless `items` gives its files other names.
func (r reader) referToData(kind string, source *tree.Node, nameKey string, subPaths []Word) {
	if source == nil {
		return
	}
	reference := r.refer(kind, source.Get(nameKey))
	reference.IsOptional = source.Get("optional").True()
	items := source.Get("items").Items()
	if items == nil {
		reference.Keys = slices.Clone(subPaths)
	}
	for _, holder := range append([]*tree.Node{source}, items...) {
		if key := holder.Get("key"); key.Text() != "" {
			reference.Keys = append(reference.Keys, r.word(key))
		}
	}
}

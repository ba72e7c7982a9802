package values

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// MountWithoutVolume finds a mount that names no volume.
var MountWithoutVolume = &rule.Rule{
	Name:    "mount-without-volume",
	Summary: "A mount or a device names no volume of its pod, or none of the right type.",
	Explanation: "A StatefulSet's claim templates count as volumes. " +
		"The fix offers the volume with the nearest name, or the only one that nothing mounts.",
	Effects:   []rule.Effect{rule.Rejects(model.Kubectl, "volumeMounts[…].name: Not found")},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    volumeMounts:
    - {name: cahce, mountPath: /cache}
  volumes:
  - {name: cache, emptyDir: {}}
`,
		Was:     "cahce",
		Becomes: "cache",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.MapsOf("PodSpec"), Visit: checkMounts}},
}

func checkMounts(d *rule.Document, spec *tree.Node) {
	if d.Partial {
		return
	}
	var mounts []*tree.Node
	for _, container := range slices.Concat(spec.Own("initContainers").Items(), spec.Own("containers").Items()) {
		if container.Own("volumes") != nil {
			// The volumes are there, and only stand in the wrong place.
			return
		}
		mounts = slices.AppendSeq(mounts, d.Strings(container, "volumeMounts", "name"))
		mounts = slices.AppendSeq(mounts, d.Strings(container, "volumeDevices", "name"))
		mounts = slices.AppendSeq(mounts, d.Strings(container, "env", "valueFrom", "fileKeyRef", "volumeName"))
	}
	if len(mounts) == 0 {
		return
	}
	volumes := volumeNames(d, spec)
	missing, unused := matchMounts(mounts, volumes)
	if len(missing) > 0 && d.Awaits(unused...) {
		return
	}
	for i, mount := range missing {
		problem := rule.Problem{
			Span:    d.Place(mount),
			Message: "the pod has no volume " + rule.Show(mount.Value),
			Help:    "add it under `volumes`",
			Askable: true,
		}
		if !mount.In("VolumeMount") {
			problem.Effects = []rule.Effect{rule.Rejects(model.Kubectl, mount.Name()+": Not found")}
		}
		if i < mostSuggestions {
			problem.Fixes = mountFixes(d, mount, volumes, unused)
		}
		d.Report(problem)
	}
	checkVolumeSorts(d, spec, mounts)
}

// checkVolumeSorts finds a device that is no claim, and a file of variables that is in no `emptyDir`.
func checkVolumeSorts(d *rule.Document, spec *tree.Node, uses []*tree.Node) {
	volumes := map[string]*tree.Node{}
	for _, volume := range spec.Get("volumes").Items() {
		volumes[volume.Get("name").Text()] = volume
	}
	for _, claim := range spec.Parent.Parent.Get("volumeClaimTemplates").Items() {
		delete(volumes, claim.Get("metadata", "name").Text())
	}
	for _, use := range uses {
		volume := volumes[use.Value]
		if volume == nil || use.In("VolumeMount") || volume.HasStrays() {
			continue
		}
		problem := rule.Problem{Span: d.Place(use), Askable: true}
		isClaim := volume.Get("persistentVolumeClaim") != nil || volume.Get("ephemeral") != nil
		// A volume that has only a name is an `emptyDir`.
		isEmptyDir := volume.Get("emptyDir") != nil || len(volume.Entries()) == 1
		switch {
		case use.In("VolumeDevice") && !isClaim:
			problem.Message = "a device needs a claim, and the volume " + rule.Show(use.Value) + " is none"
			problem.Effects = []rule.Effect{rule.Rejects(model.Kubectl, "can only use volume source type of")}
			d.Report(problem)
		case use.In("FileKeySelector") && !isEmptyDir:
			problem.Message = "variables are read from an `emptyDir`, and " + rule.Show(use.Value) + " is none"
			problem.Effects = []rule.Effect{rule.Rejects(model.Kubectl, "referenced volume must be of type emptyDir")}
			d.Report(problem)
		}
	}
}

// volumeNames lists what a pod can mount: its volumes, and the claim templates of its workload.
func volumeNames(d *rule.Document, spec *tree.Node) []string {
	var volumes []string
	d.Need(spec)
	for _, volume := range d.Need(spec, "volumes").Items() {
		volumes = append(volumes, volume.Meant("name").Text())
	}
	template := spec.Parent
	workload := template.Parent
	if workload == nil {
		return volumes
	}
	// An unknown key in either may be the volumes, or the claim templates.
	d.Need(template)
	d.Need(workload)
	for _, claim := range workload.Get("volumeClaimTemplates").Items() {
		volumes = append(volumes, claim.Meant("metadata").Meant("name").Text())
	}
	return volumes
}

// matchMounts returns the mounts that name no volume, and the volumes that no mount names.
func matchMounts(mounts []*tree.Node, volumes []string) (missing []*tree.Node, unused []string) {
	isMounted := map[string]bool{}
	for _, mount := range mounts {
		isMounted[mount.Value] = true
	}
	exists := map[string]bool{}
	for _, volume := range volumes {
		exists[volume] = true
		if volume != "" && !isMounted[volume] {
			unused = append(unused, volume)
		}
	}
	for _, mount := range mounts {
		if !exists[mount.Value] {
			missing = append(missing, mount)
		}
	}
	return missing, unused
}

func mountFixes(d *rule.Document, mount *tree.Node, volumes, unused []string) []*rule.Fix {
	candidates := spell.Near(mount.Value, volumes)
	if candidates == nil && len(unused) == 1 {
		candidates = unused
	}
	var fixes []*rule.Fix
	for _, name := range candidates {
		fixes = append(fixes, rule.Review("mount "+rule.Show(name), d.SetString(mount, name))...)
	}
	return fixes
}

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
	Name:        "mount-without-volume",
	Summary:     "A `volumeMount` names no volume of its pod.",
	Explanation: "A StatefulSet's claim templates count as volumes. The fix offers the volume with the nearest name, or the only one that nothing mounts.",
	Effects:     []rule.Effect{rule.Rejects(model.Kubectl, "volumeMounts[…].name: Not found")},
	Example: rule.Example{For: "kubectl", Bad: sample.Container + "    volumeMounts:\n    - {name: cahce, mountPath: /cache}\n  volumes:\n  - {name: cache, emptyDir: {}}\n",
		Was: "cahce", Becomes: "cache"},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findMountWithoutVolume}},
}

func findMountWithoutVolume(d *rule.Document, _ *tree.Node) {
	for _, spec := range d.Typed("PodSpec") {
		if !d.Partial && !spec.HasStrays() && !d.Claimed(spec.Own("volumes")) && len(spec.Get("volumes").Items()) < 1000 {
			checkMounts(d, spec)
		}
	}
}

func checkMounts(d *rule.Document, spec *tree.Node) {
	var volumes []string
	for _, volume := range spec.Get("volumes").Items() {
		volumes = append(volumes, volume.Meant("name").Text())
	}
	if workload := spec.Parent.Parent; workload != nil {
		if workload.HasStrays() || spec.Parent.HasStrays() {
			return
		}
		for _, claim := range workload.Get("volumeClaimTemplates").Items() {
			volumes = append(volumes, claim.Meant("metadata").Meant("name").Text())
		}
	}
	var mounts []*tree.Node
	for _, container := range slices.Concat(spec.Own("initContainers").Items(), spec.Own("containers").Items()) {
		if container.Own("volumes") != nil {
			return // they only stand in the wrong place
		}
		mounts = slices.AppendSeq(mounts, d.Strings(container, "volumeMounts", "name"))
	}
	for _, mount := range mounts {
		if slices.Contains(volumes, mount.Value) {
			continue
		}
		unused := slices.DeleteFunc(slices.Clone(volumes), func(name string) bool {
			return name == "" || slices.ContainsFunc(mounts, func(m *tree.Node) bool { return m.Value == name })
		})
		candidates := spell.Near(mount.Value, volumes)
		if candidates == nil && len(unused) == 1 {
			candidates = unused
		}
		problem := rule.Problem{Span: d.Place(mount), Message: "the pod has no volume " + rule.Show(mount.Value), Help: "add it under `volumes`", Askable: true}
		for _, name := range candidates {
			problem.Fixes = append(problem.Fixes, rule.Review("mount "+rule.Show(name), d.SetString(mount, name))...)
		}
		d.Report(problem)
	}
}

package overlay

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
)

// This file finds the entries that select nothing. kustomize passes over those without a word.

// selects reports whether the target of a patch at a step of the plan selects any object.
// It asks the library, by putting a patch in its place that fails on every object.
func (p *Plan) selects(index int) bool {
	step := p.Steps[index]
	probe := types.Patch{Target: p.PatchOf(step).Target, Patch: `[{"op": "remove", "path": "/no/such/field"}]`}
	_, err := p.build(p.assemble(index, func(k *types.Kustomization) { addPatch(k, step.Field, probe) }))
	return err != nil
}

// IdleSteps yields the root's entries that select nothing, by their index. The objects are those that it builds.
// Before any further build it asks whether it may spend one.
func (p *Plan) IdleSteps(objects []*Object, spend func(builds int) bool) iter.Seq2[int, Slip] {
	return func(yield func(int, Slip) bool) {
		for i := range p.Steps {
			if !p.mayBeIdle(i, objects) || !spend(2) {
				continue
			}
			if slip, isIdle := p.idleSlip(i); isIdle && !yield(i, slip) {
				return
			}
		}
	}
}

// IsIdle reports whether one step is among those.
func (p *Plan) IsIdle(index int, objects []*Object) bool {
	if !p.mayBeIdle(index, objects) {
		return false
	}
	_, isIdle := p.idleSlip(index)
	return isIdle
}

// mayBeIdle is false for most steps, since what is built shows that they have selected something.
func (p *Plan) mayBeIdle(index int, objects []*Object) bool {
	step := p.Steps[index]
	// A component serves several kustomizations, and need not find something in each.
	if step.File != p.Root {
		return false
	}
	if patch := p.PatchOf(step); patch != nil && patch.Target != nil {
		// The root's own namespace and affixes come too late for a target, though the objects end up with them.
		own, target := &p.layers[p.Root].spec, patch.Target
		hasAffixes := strings.HasPrefix(target.Name, own.NamePrefix) && strings.HasSuffix(target.Name, own.NameSuffix)
		isEarly := own.Namespace != "" && target.Namespace == own.Namespace || own.NamePrefix+own.NameSuffix != "" && hasAffixes
		return isEarly || !slices.ContainsFunc(objects, func(o *Object) bool { return o.isSelectedBy(patch) })
	}
	_, entry := p.Entry(step)
	name := entry.Get("name").Text()
	if step.Field != "images" || name == "" || strings.ContainsAny(name, "*|([$") {
		return false
	}
	return !slices.ContainsFunc(objects, mentions(cmp.Or(entry.Get("newName").Text(), name)))
}

func mentions(word string) func(*Object) bool {
	return func(o *Object) bool { return strings.Contains(o.Text, word) }
}

func (p *Plan) idleSlip(index int) (Slip, bool) {
	if p.Steps[index].Field == "images" {
		return p.idleImage(index)
	}
	if p.selects(index) {
		return Slip{}, false
	}
	before, _ := p.BuildFirst(index) // the whole plan builds
	return p.idleTarget(p.Steps[index], before), true
}

func (p *Plan) idleTarget(step Step, objects []*Object) Slip {
	d, entry := p.Entry(step)
	target := entry.Get("target")
	slip := Slip{Cause: Idle, Place: d.At(target), Message: "this target selects nothing, so its patch is never applied"}
	// Each field narrows the objects. The first that leaves none is the one at fault.
	for _, field := range []string{"kind", "name", "group", "version", "namespace"} {
		written := target.Get(field)
		if written.Text() == "" || strings.ContainsAny(written.Text(), "*|([") {
			continue
		}
		var values []string
		var left []*Object
		for _, o := range objects {
			own := o.valuesOf(field)
			values = append(values, own...)
			if slices.Contains(own, written.Text()) {
				left = append(left, o)
			}
		}
		if left == nil {
			slip.Place = d.At(written)
			// A patch for a kind or a name that is not there may be left over, and must not go to another object.
			if nearest(written.Text(), values) != nil || field != "kind" && field != "name" {
				slip.offerNear(d, written, values)
			}
			if field == "namespace" && slices.Contains(values, "") {
				slip.offer(d, "remove the namespace, which the object does not have yet", d.Remove(written))
			}
			break
		}
		objects = left
	}
	return slip
}

func (o *Object) valuesOf(field string) []string {
	switch field {
	case "kind":
		return []string{o.Kind}
	case "name":
		return o.names()
	case "group":
		return []string{o.built.GetGvk().Group}
	case "version":
		return []string{path.Base(o.APIVersion)}
	}
	return []string{o.Namespace}
}

func (p *Plan) idleImage(index int) (Slip, bool) {
	d, entry := p.Entry(p.Steps[index])
	name := entry.Get("name")
	before, err := p.BuildFirst(index)
	if err != nil || slices.ContainsFunc(before, mentions(name.Text())) {
		return Slip{}, false
	}
	var images []string
	for _, o := range before {
		for _, n := range o.Tree().Nodes {
			if n.Name() == "image" && n.Text() != "" {
				folder, last := path.Split(strings.Split(n.Text(), "@")[0])
				images = append(images, folder+strings.Split(last, ":")[0])
			}
		}
	}
	slip := Slip{Cause: Idle, Place: d.At(name), Message: "no object has the image " + show(name.Text())}
	slip.offerNear(d, name, nearest(name.Text(), images))
	return slip, true
}

package index

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/source"
)

// Delivery is what the Flux Kustomizations whose paths lead to a file do with it, taken together.
type Delivery struct {
	// By names the first of them. It is "" where there is none.
	By string
	// Substitutes is true where one of them fills in variables.
	Substitutes bool
	// Variables are the names that they give a value, in order. KnowsAll is true where they give no others.
	Variables []string
	KnowsAll  bool
	// Patched lists the kinds that their patches and components select, in order.
	Patched []string
	// pointers are those of the operations in their patches and components.
	pointers []string
}

// fleet is what following the workspace's Flux Kustomizations has shown.
type fleet struct {
	roots fluxRoots
	// byFile holds the deliveries that lead to each file.
	byFile map[string][]*Delivery
}

// Flux returns what the workspace's Flux Kustomizations do with the file.
func (v *View) Flux() Delivery {
	answer := func(x *Index) Delivery { return x.deliveryTo(v.name) }
	return ask(v, question{"flux", v.name}, answer, func(a, b Delivery) bool { return reflect.DeepEqual(a, b) })
}

// FluxPointers returns the JSON pointers with which those Kustomizations patch what they apply, in order.
// Which objects each selects is not worked out.
func (v *View) FluxPointers() []string {
	answer := func(x *Index) []string {
		var all []string
		for _, each := range x.fleet().byFile[v.name] {
			all = append(all, each.pointers...)
		}
		return sorted(all)
	}
	return ask(v, question{"flux pointers", v.name}, answer, slices.Equal)
}

func (x *Index) deliveryTo(name string) Delivery {
	all := x.fleet().byFile[name]
	if len(all) == 0 {
		return Delivery{}
	}
	joined := Delivery{By: all[0].By, KnowsAll: true}
	for _, each := range all {
		if each.Substitutes && !joined.Substitutes {
			joined.By, joined.Substitutes = each.By, true
		}
		joined.KnowsAll = joined.KnowsAll && each.KnowsAll
		joined.Variables = append(joined.Variables, each.Variables...)
		joined.Patched = append(joined.Patched, each.Patched...)
	}
	joined.Variables, joined.Patched = sorted(joined.Variables), sorted(joined.Patched)
	return joined
}

// followFlux leads each Flux Kustomization of the workspace to its files.
//
// Which Kustomization a patch selects is not worked out. A patch with no path counts for all, and a patch with a path
// for those of its name. So a variable is never taken for unset because a patch sets it.
func (x *Index) followFlux() *fleet {
	var specs []fluxSpec
	var forAll postBuild
	byName := map[string]postBuild{}
	for _, name := range x.files() {
		for _, spec := range x.fluxSpecsIn(name) {
			if spec.path == "" {
				forAll.add(spec.postBuild)
				continue
			}
			specs = append(specs, spec)
			joined := byName[spec.name]
			joined.add(spec.postBuild)
			byName[spec.name] = joined
		}
	}

	f := &fleet{roots: x.findFluxRoots(specs), byFile: map[string][]*Delivery{}}
	holders := map[string]*Delivery{}
	deliveries := make([]*Delivery, len(specs))
	for i, spec := range specs {
		var values postBuild
		values.add(byName[spec.name])
		values.add(forAll)
		deliveries[i] = x.deliveryOf(spec, values, holders)
		root := f.roots.of(spec.source, spec.file)
		components := x.textOfComponents(spec, root)
		deliveries[i].Patched = slices.Concat(spec.patched, kindsIn(components))
		deliveries[i].pointers = slices.Concat(spec.pointers, pointersIn(components))
		for _, name := range x.reachedByFlux(spec, root) {
			f.byFile[name] = append(f.byFile[name], deliveries[i])
			if x.mayDisableSubstitution(name) {
				deliveries[i].KnowsAll = false
			}
		}
	}
	for i, spec := range specs {
		// Whatever applies this Kustomization may patch it, unseen.
		hasUnknownParent := len(f.byFile[spec.file]) == 0
		// The patch that gives it a `postBuild` may not select it after all.
		substitutesByPatchAlone := deliveries[i].Substitutes && !byName[spec.name].isSet
		if hasUnknownParent || substitutesByPatchAlone {
			deliveries[i].KnowsAll = false
		}
	}
	return f
}

// deliveryOf looks up a Kustomization's variables. What each ConfigMap or Secret gives is kept in holders.
func (x *Index) deliveryOf(spec fluxSpec, values postBuild, holders map[string]*Delivery) *Delivery {
	delivery := &Delivery{
		By:          spec.name,
		Substitutes: values.isSet,
		Variables:   values.names,
		KnowsAll:    !values.isOpen,
	}
	for _, holder := range sorted(values.holders) {
		if holders[holder] == nil {
			keys, found := x.keysOfHolder(holder)
			holders[holder] = &Delivery{Variables: keys, KnowsAll: found}
		}
		delivery.Variables = append(delivery.Variables, holders[holder].Variables...)
		delivery.KnowsAll = delivery.KnowsAll && holders[holder].KnowsAll
	}
	return delivery
}

// NoSubstitution is the label or annotation with which an object keeps its variables as they are.
const NoSubstitution = classify.FluxGroup + "/substitute"

// mayDisableSubstitution reports whether a file can put that label on objects of other files.
func (x *Index) mayDisableSubstitution(name string) bool {
	changesOthers := classify.IsKustomization(name) || x.useOf(name).Part == classify.Patch
	return changesOthers && strings.Contains(x.text(name), NoSubstitution)
}

// reachedByFlux returns the kustomizations, resources and patches that a Flux Kustomization builds, each once.
func (x *Index) reachedByFlux(spec fluxSpec, root string) []string {
	if root == "" {
		return nil
	}
	var reached []string
	seen := map[string]bool{"": true}
	add := func(name string) {
		if x.snapshot.Stat(name) == source.Folder {
			name = x.kustomizationIn(name)
		}
		if !seen[name] {
			seen[name] = true
			reached = append(reached, name)
		}
	}
	for _, folder := range x.foldersAt(root, spec.path) {
		for _, name := range x.startingPoints(folder) {
			add(name)
		}
		for _, component := range spec.components {
			add(path.Join(folder, component))
		}
	}
	for followed := 0; followed < len(reached); {
		name := reached[followed]
		followed++
		if !classify.IsKustomization(name) {
			continue
		}
		for _, reference := range x.kustomization(name).local {
			if reference.Part != classify.Data {
				add(path.Join(path.Dir(name), reference.Path))
			}
		}
	}
	return reached
}

// startingPoints returns a folder's kustomization. Where it has none, Flux writes one that lists each YAML file
// below it, and takes a folder with a kustomization as a whole.
func (x *Index) startingPoints(folder string) []string {
	if own := x.kustomizationIn(folder); own != "" {
		return []string{own}
	}
	prefix := strings.TrimPrefix(folder+"/", "./")
	first, _ := slices.BinarySearch(x.files(), prefix)
	var points []string
	for _, name := range x.files()[first:] {
		if !strings.HasPrefix(name, prefix) {
			break
		}
		point := name
		for above := path.Dir(name); above != folder && above != path.Dir(above); above = path.Dir(above) {
			if inner := x.kustomizationIn(above); inner != "" {
				point = inner
			}
		}
		if path.Ext(point) == ".yaml" || path.Ext(point) == ".yml" || classify.IsKustomization(point) {
			points = append(points, point)
		}
	}
	return points
}

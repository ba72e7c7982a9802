package overlay

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/source"
)

// This file cuts a kustomization into steps. Only what a step copies reaches the library, so a field that is not
// named here does nothing. Deprecated fields become their successors, since the library warns of them on stderr.

// reading is one use of a kustomization, as it is read.
type reading struct {
	*Plan
	*layer
	name  string
	isOwn bool
}

func (r *reading) add(field string, index int, addTo func(*types.Kustomization)) {
	step := Step{File: r.name, Field: field, Index: index}
	r.parts = append(r.parts, part{step, addTo})
	if r.isOwn {
		r.Steps = append(r.Steps, step)
	}
}

//nolint:staticcheck // people still write the deprecated fields
func (r *reading) readAll() {
	spec := &r.spec
	r.readResources("resources", spec.Resources)
	r.readResources("bases", spec.Bases)
	r.readConfigurations()
	r.readGenerators()
	r.readComponents()
	for i, patch := range spec.PatchesStrategicMerge {
		entry := types.Patch{Path: string(patch)}
		if strings.Contains(entry.Path, "\n") || strings.HasPrefix(entry.Path, "{") {
			entry = types.Patch{Patch: string(patch)}
		}
		r.readPatch("patchesStrategicMerge", i, entry)
	}
	for i, patch := range spec.Patches {
		r.readPatch("patches", i, patch)
	}
	r.readSettings()
	for i, patch := range spec.PatchesJson6902 {
		r.readPatch(latePatches, i, patch)
	}
	for i, count := range spec.Replicas {
		r.seek(resid.ResId{Name: count.Name})
		r.add("replicas", i, func(k *types.Kustomization) { k.Replicas = append(k.Replicas, count) })
	}
	for i, image := range spec.Images {
		r.add("images", i, func(k *types.Kustomization) { k.Images = append(k.Images, image) })
	}
	for i, image := range spec.ImageTags {
		r.add("imageTags", i, func(k *types.Kustomization) { k.Images = append(k.Images, image) })
	}
	r.readReplacements()
	r.readTransformers()
	r.noteOmissions()
}

// noteOmissions records the fields that the library does not get.
//
//nolint:staticcheck // people still write the deprecated fields
func (r *reading) noteOmissions() {
	spec := &r.spec
	if len(spec.HelmCharts)+len(spec.HelmChartInflationGenerator) > 0 {
		r.omit("a Helm chart", LacksObjects)
	}
	if len(spec.Generators) > 0 {
		r.omit("a plugin", LacksObjects)
	}
	if len(spec.Validators) > 0 {
		r.omit("a plugin", LacksValues)
	}
	// The library warns of these on stderr.
	for _, each := range spec.Vars {
		r.vars = append(r.vars, "$("+each.Name+")")
		r.omit("the values of its `vars`", LacksValues)
	}
	// The library keeps one schema for the whole process, so a custom one would change other builds.
	if spec.OpenAPI["path"] != "" {
		r.omit("a custom OpenAPI schema", LacksChanges)
	}
}

// file makes a file readable to the library, and returns the path to give it. That starts with "./", so that it
// cannot be taken for a URL. It returns "" for what is omitted.
func (r *reading) file(written string, isYAML bool) string {
	name, entry := r.local(r.name, written, LacksChanges)
	if entry == source.Folder {
		r.omit("a folder in place of a file", LacksChanges)
	}
	if entry != source.File {
		return ""
	}
	text := r.files.Text(name)
	// A generator may take a file that is no text.
	if !isYAML && text == "" {
		text = string(r.files.Bytes(name))
	}
	if isYAML && classify.Template(name, text) != "" {
		r.omit("a template", LacksChanges)
		return ""
	}
	if isYAML && !r.admit(name, text) || !isYAML && !r.spend(name, len(text)) {
		return ""
	}
	r.texts[name] = text
	return "./" + written
}

// noteMissing records a step whose path leads to nothing that kustomize could read.
func (r *reading) noteMissing(step Step, written string) {
	if classify.IsRemote(written) || path.IsAbs(written) || strings.Contains(written, "$") {
		return
	}
	name := path.Join(path.Dir(r.name), written)
	isAbove := name == ".." || strings.HasPrefix(name, "../")
	if !isAbove && r.files.Stat(name) != source.File {
		r.Missing = append(r.Missing, step)
	}
}

func (r *reading) readResources(field string, paths []string) {
	for i, written := range paths {
		step := Step{r.name, field, i}
		name, entry := r.local(r.name, written, LacksObjects)
		if entry == source.Folder {
			name = r.files.KustomizationIn(name)
		}
		switch {
		case entry == source.Missing:
			r.noteMissing(step, written)
			continue
		case name == "":
			r.omit("a missing file", LacksObjects)
			r.noteMissing(step, written)
			continue
		case r.depth == alone:
		case entry == source.Folder:
			r.visit(name, false)
		case classify.Template(name, r.files.Text(name)) != "":
			r.omit("a template", LacksObjects)
			continue
		default:
			r.Resources = append(r.Resources, name)
			r.spendDocuments(name, 1)
		}
		r.Named[step] = name
		r.add(field, i, func(k *types.Kustomization) { k.Resources = append(k.Resources, "./"+written) })
	}
}

func (r *reading) readComponents() {
	for i, written := range r.spec.Components {
		name, entry := r.local(r.name, written, LacksChanges)
		if entry == source.Missing || entry == source.Folder && r.files.KustomizationIn(name) == "" {
			r.omit("a component", LacksChanges)
			r.noteMissing(Step{r.name, "components", i}, written)
			continue
		}
		r.add("components", i, func(k *types.Kustomization) { k.Components = append(k.Components, "./"+written) })
		if entry == source.Folder && r.depth != alone {
			r.visit(r.files.KustomizationIn(name), r.isOwn)
		}
	}
}

func (r *reading) readConfigurations() {
	for i, written := range r.spec.Configurations {
		if given := r.file(written, true); given != "" {
			r.add("configurations", i, func(k *types.Kustomization) {
				k.Configurations = append(k.Configurations, given)
			})
		}
	}
	// The library follows the references among such definitions without end, where they form a cycle.
	if len(r.spec.Crds) > 0 {
		r.omit("the definitions under `crds`", LacksValues)
	}
}

func (r *reading) readGenerators() {
	for i, each := range r.spec.ConfigMapGenerator {
		each.KvPairSources = r.readSources(each.KvPairSources)
		r.seek(resid.NewResIdKindOnly("ConfigMap", each.Name))
		r.add("configMapGenerator", i, func(k *types.Kustomization) {
			k.ConfigMapGenerator = append(k.ConfigMapGenerator, each)
		})
	}
	for i, each := range r.spec.SecretGenerator {
		each.KvPairSources = r.readSources(each.KvPairSources)
		r.seek(resid.NewResIdKindOnly("Secret", each.Name))
		r.add("secretGenerator", i, func(k *types.Kustomization) { k.SecretGenerator = append(k.SecretGenerator, each) })
	}
}

func (r *reading) readSources(written types.KvPairSources) types.KvPairSources {
	r.spendDocuments(r.name, 1)
	given := types.KvPairSources{LiteralSources: written.LiteralSources}
	for _, each := range written.FileSources {
		key, file, isNamed := strings.Cut(each, "=")
		if !isNamed {
			key, file = path.Base(each), each
		}
		if file = r.file(file, false); file != "" {
			given.FileSources = append(given.FileSources, key+"="+file)
		}
	}
	for _, each := range append(slices.Clip(written.EnvSources), written.EnvSource) {
		if each != "" && r.file(each, false) != "" {
			given.EnvSources = append(given.EnvSources, "./"+each)
		}
	}
	return given
}

// latePatches is the field whose patches come after the namespace, prefix, suffix and labels.
const latePatches = "patchesJson6902"

func (r *reading) readPatch(field string, index int, entry types.Patch) {
	patch := &Patch{Step: Step{r.name, field, index}, Target: entry.Target, plan: r.Plan, text: entry.Patch}
	if entry.Path != "" {
		patch.Path = path.Join(path.Dir(r.name), entry.Path)
		if r.file(entry.Path, true) == "" {
			r.noteMissing(patch.Step, entry.Path)
			return
		}
		patch.text = r.texts[patch.Path]
		entry.Path = "./" + entry.Path
	} else if !r.admit(r.name, entry.Patch) {
		return
	}
	// The library logs each object for which such a comparison fails.
	if entry.Target != nil && strings.ContainsAny(entry.Target.LabelSelector+entry.Target.AnnotationSelector, "<>") {
		r.omit("a selector that compares numbers", LacksChanges)
		return
	}
	entry.Patch = withoutSchemaComments(entry.Patch)
	r.spendCopies(r.name, len(copyOperation().FindAllStringIndex(patch.text, mostCopies+1)))
	r.planWork(entry.Target, len(patch.text))
	r.Patches = append(r.Patches, patch)
	r.add(field, index, func(k *types.Kustomization) { addPatch(k, field, entry) })
}

func addPatch(k *types.Kustomization, field string, entry types.Patch) {
	if field != latePatches {
		k.Patches = append(k.Patches, entry)
		return
	}
	addTransformer(k, map[string]any{
		"kind":   "PatchJson6902Transformer",
		"target": entry.Target,
		"path":   entry.Path,
		"jsonOp": entry.Patch,
	})
}

//nolint:staticcheck // people still write commonLabels
func (r *reading) readSettings() {
	spec := r.spec
	labels := spec.Labels
	if len(spec.CommonLabels) > 0 {
		labels = append(slices.Clip(labels), types.Label{Pairs: spec.CommonLabels, IncludeSelectors: true})
	}
	if spec.Namespace+spec.NamePrefix+spec.NameSuffix == "" && len(labels)+len(spec.CommonAnnotations) == 0 {
		return
	}
	added, _ := json.Marshal([]any{labels, spec.CommonAnnotations, spec.Namespace, spec.NamePrefix, spec.NameSuffix})
	r.budget.added += len(added)
	r.add(settings, 0, func(k *types.Kustomization) {
		k.Namespace, k.NamePrefix, k.NameSuffix = spec.Namespace, spec.NamePrefix, spec.NameSuffix
		k.Labels, k.CommonAnnotations = labels, spec.CommonAnnotations
	})
}

func (r *reading) readReplacements() {
	for i, each := range r.spec.Replacements {
		written := []types.Replacement{each.Replacement}
		if each.Path != "" {
			name := path.Join(path.Dir(r.name), each.Path)
			each.Path = r.file(each.Path, true)
			if each.Path == "" {
				continue
			}
			written = replacementsIn(r.texts[name])
		}
		r.spendReplacements(r.name, written)
		r.add("replacements", i, func(k *types.Kustomization) {
			if len(k.Transformers) == 0 {
				k.Replacements = append(k.Replacements, each)
				return
			}
			// It has to come after the late patches, which have become transformers.
			addTransformer(k, map[string]any{"kind": "ReplacementTransformer", "replacements": []any{each}})
		})
	}
}

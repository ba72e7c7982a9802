package overlay

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/openapi"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// Object is one object that a plan builds.
type Object struct {
	APIVersion, Kind, Name, Namespace string
	// Text is the object as YAML, with its keys in order.
	Text string

	plan   *Plan
	built  *resource.Resource
	mark   mark
	parsed *tree.Tree
	header *header
	// source is what Source returns, once that is known.
	source        *Document
	generated     *Origin
	isSourceKnown bool
}

// Tree returns the object's text, parsed. It has no nodes if that is over a limit.
func (o *Object) Tree() *tree.Tree {
	if o.parsed == nil {
		o.parsed = parse(o.Text)
	}
	return o.parsed
}

// IsBuiltIn reports whether the object is of one of Kubernetes' own kinds.
func (o *Object) IsBuiltIn() bool { return schema.Lookup(o.APIVersion, o.Kind) != nil }

// loadSchema has the library read its built-in schema before any build. Left to itself, it would do so in the midst
// of one, while another reads the same maps, and which kinds it knew would depend on what had been built before.
var loadSchema = sync.OnceFunc(func() { openapi.Schema() })

// Build returns the objects, or kustomize's reason for giving none.
func (p *Plan) Build() ([]*Object, error) { return p.BuildFirst(len(p.Steps)) }

// BuildFirst builds with only some of the first steps.
func (p *Plan) BuildFirst(steps int) ([]*Object, error) { return p.build(p.assemble(steps, nil)) }

// Locate returns the index of the first step that fails, and why. The whole build must be one that fails.
func (p *Plan) Locate() (int, error) {
	failures := map[int]error{}
	index := sort.Search(len(p.Steps), func(i int) bool {
		_, failures[i] = p.BuildFirst(i + 1)
		return failures[i] != nil
	})
	return index, failures[index]
}

// Unmatched returns the patches that a failure names as having no object, with no further build.
func (p *Plan) Unmatched(failure error) []*Patch {
	_, id, isNamed := strings.Cut(failure.Error(), "failed to find unique target for patch ")
	if !isNamed {
		return nil
	}
	hasID := func(d *Document) bool {
		written := headerOf(d.Root)
		own := resid.NewResIdWithNamespace(written.gvk(), written.name, written.namespace)
		return strings.TrimRight(id, `"\`) == own.String()
	}
	return slices.DeleteFunc(slices.Clone(p.Patches), func(patch *Patch) bool {
		return patch.Target != nil || !slices.ContainsFunc(patch.Documents(), hasID)
	})
}

// FailingBase returns the step of the base that a failure lies in, by its words alone.
func (p *Plan) FailingBase(failure error) (Step, bool) {
	_, rest, _ := strings.Cut(failure.Error(), "recursed accumulation of path '")
	folder, _, _ := strings.Cut(rest, "'")
	for _, step := range p.Steps {
		if name := p.Named[step]; folder != "" && p.layers[name] != nil && path.Dir(name) == nameOf(folder) {
			return step, true
		}
	}
	return Step{}, false
}

// Without returns the plan that lacks some steps, at whatever depth.
func (p *Plan) Without(steps ...Step) *Plan {
	isGone := func(step Step) bool { return slices.Contains(steps, step) }
	other := *p
	other.Steps = slices.DeleteFunc(slices.Clone(p.Steps), isGone)
	other.Patches = slices.DeleteFunc(slices.Clone(p.Patches), func(patch *Patch) bool { return isGone(patch.Step) })
	other.layers = maps.Clone(p.layers)
	for _, step := range steps {
		if other.layers[step.File] != nil {
			changed := *other.layers[step.File]
			changed.parts = slices.DeleteFunc(slices.Clone(changed.parts), func(each part) bool { return each.Step == step })
			other.layers[step.File] = &changed
		}
	}
	return &other
}

// SaysTheSame reports whether two versions of a kustomization give the library the same, and so build the same.
// It is false where that cannot be told without a build.
func SaysTheSame(name string, before, after Files) bool {
	a, b := LoadAlone(before, name), LoadAlone(after, name)
	if a.Stop != nil || b.Stop != nil {
		return false
	}
	// What is omitted cannot be compared, but it is the same if it is named in the same order.
	return slices.Equal(a.omittedPaths, b.omittedPaths) &&
		maps.Equal(a.assemble(len(a.Steps), nil).texts, b.assemble(len(b.Steps), nil).texts)
}

// AddsPathToSeveral reports whether a new version of a kustomization has one more `path` under `patches` that leads
// to several documents.
func AddsPathToSeveral(name string, before, after Files) bool {
	count := func(files Files) int {
		return len(slices.DeleteFunc(LoadAlone(files, name).Patches, func(patch *Patch) bool {
			return patch.Field != "patches" || patch.Path == "" || len(patch.Documents()) < 2
		}))
	}
	return count(after) > count(before)
}

// assemble writes each kustomization with the first steps of the plan, and has a function add to the root.
func (p *Plan) assemble(steps int, finish func(*types.Kustomization)) sandbox {
	box := sandbox{texts: maps.Clone(p.texts), folders: map[string]bool{}}
	isLeftOut := map[Step]bool{}
	for _, step := range p.Steps[steps:] {
		isLeftOut[step] = true
	}
	for _, step := range p.Steps[:steps] {
		delete(isLeftOut, step) // a component may be named twice
	}
	for name, each := range p.layers {
		spec := types.Kustomization{
			TypeMeta:         each.spec.TypeMeta,
			GeneratorOptions: each.spec.GeneratorOptions,
			// With no step it would be empty, and be refused.
			MetaData: &types.ObjectMeta{Name: "overlay"},
		}
		for _, part := range each.parts {
			if !isLeftOut[part.Step] {
				part.addTo(&spec)
			}
		}
		if name == p.Root && finish != nil {
			finish(&spec)
		}
		spec.FixKustomization()
		text, _ := json.Marshal(spec) // it was decoded from JSON
		box.texts[name] = string(text)
		box.folders[path.Dir(name)] = true
	}
	return box
}

func (p *Plan) build(box sandbox) (objects []*Object, err error) {
	if p.Stop != nil {
		return nil, errors.New(p.Stop.Reason)
	}
	// The library panics on some malformed objects, and so does the real program.
	defer func() {
		if cause := recover(); cause != nil {
			objects, err = nil, fmt.Errorf("panic: %v", cause)
		}
	}()
	loadSchema()
	interceptLog()
	// Flux lets a kustomization name any file, so that is for a rule to judge.
	options := &krusty.Options{
		Reorder:          krusty.ReorderOptionNone,
		LoadRestrictions: types.LoadRestrictionsNone,
		PluginConfig:     types.DisabledPluginConfig(),
	}
	made, err := krusty.MakeKustomizer(options).Run(box, path.Join("/", path.Dir(p.Root)))
	if err != nil {
		return nil, err
	}
	for _, each := range made.Resources() {
		object, err := p.objectOf(each)
		if err != nil {
			return nil, err
		}
		objects = append(objects, object)
	}
	return objects, nil
}

func (p *Plan) objectOf(built *resource.Resource) (*Object, error) {
	object := &Object{
		APIVersion: built.GetApiVersion(),
		Kind:       built.GetKind(),
		Name:       built.GetName(),
		Namespace:  built.GetNamespace(),
		plan:       p,
		built:      built,
	}
	if err := object.takeMark(); err != nil {
		return nil, err
	}
	text, err := textOf(built)
	object.Text = text
	return object, err
}

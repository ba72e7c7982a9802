package overlay

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/yamend/yamend/fixer/internal/tree"
)

// This file says which patches have had a hand in an object.

// Patch is one entry of a kustomization's patches.
type Patch struct {
	Step
	// Path is the name of its file, or "" where it is inline.
	Path   string
	Target *types.Selector

	plan      *Plan
	text      string
	documents []*Document
	compiled  *types.SelectorRegex
}

// Documents returns the patch's documents.
func (p *Patch) Documents() []*Document {
	if p.Path != "" {
		return p.plan.Documents(p.Path)
	}
	if p.documents != nil {
		return p.documents
	}
	kustomization, entry := p.plan.Entry(p.Step)
	if entry.Is(tree.Map) {
		entry = entry.Get("patch")
	}
	if entry.Is(tree.Scalar) {
		p.documents = inlineDocuments(kustomization, entry.Resolve(), p.plan.files.Text(p.File))
	}
	return p.documents
}

// PatchOf returns the patch that a step applies, or nil.
func (p *Plan) PatchOf(step Step) *Patch {
	for _, patch := range p.Patches {
		if patch.Step == step {
			return patch
		}
	}
	return nil
}

// Applied is a document of a patch that applies to an object.
type Applied struct {
	*Document
	Patch *Patch
}

// documentsIn returns those documents of a patch that apply to the object.
func (o *Object) documentsIn(patch *Patch) []*Document {
	if patch.Target != nil {
		if o.isSelectedBy(patch) {
			return patch.Documents()
		}
		return nil
	}
	var applying []*Document
	for _, d := range patch.Documents() {
		if d.Root.Get("kind").Text() == o.Kind && o.wasNamed(d.Root.Get("metadata", "name").Text()) {
			applying = append(applying, d)
		}
	}
	return applying
}

// wasNamed reports whether the object may have had a name at some step: a base may give it some of its affixes.
func (o *Object) wasNamed(name string) bool {
	if name == o.Name {
		return true
	}
	written := o.writtenName()
	isBetween := written != "" && strings.Contains(name, written) && strings.Contains(o.Name, name)
	return name == written || isBetween && o.hasOnlyAffixesBeyond(name)
}

func (o *Object) hasOnlyAffixesBeyond(name string) bool {
	prefix, suffix, _ := strings.Cut(o.Name, name)
	isOwn := func(text string, affixOf func(*layer) string) bool {
		for _, each := range o.plan.layers {
			text = strings.Replace(text, affixOf(each), "", 1)
		}
		return text == ""
	}
	// A generated name also ends in a hash.
	return isOwn(prefix, func(l *layer) string { return l.spec.NamePrefix }) &&
		(o.written() == nil || isOwn(suffix, func(l *layer) string { return l.spec.NameSuffix }))
}

// Patches returns the documents that patch the object.
func (o *Object) Patches() []Applied {
	var all []Applied
	for _, patch := range o.plan.Patches {
		for _, d := range o.documentsIn(patch) {
			all = append(all, Applied{d, patch})
		}
	}
	return all
}

// names returns the object's name as it is built, and as it was written.
func (o *Object) names() []string {
	return []string{o.Name, o.writtenName()}
}

func (o *Object) writtenName() string {
	if written := o.written(); written != nil {
		return written.name
	}
	return o.generator().Node.Text()
}

// isSelectedBy reports whether a patch's target may have selected the object at some step.
func (o *Object) isSelectedBy(patch *Patch) bool {
	patterns, target := patch.patterns(), patch.Target
	// Most objects are of another kind, and need not be parsed to see that.
	if patterns == nil || !mayMatch(target.Kind, o.Kind) || !slices.ContainsFunc(o.kinds(), patterns.MatchGvk) {
		return false
	}
	if !patterns.MatchName(o.Name) && !patterns.MatchName(o.writtenName()) {
		return false
	}
	if target.Namespace != "" && !o.mayHaveBeenIn(patterns) {
		return false
	}
	hasLabels, _ := o.built.MatchesLabelSelector(target.LabelSelector) // the build fails on a malformed one
	hasAnnotations, _ := o.built.MatchesAnnotationSelector(target.AnnotationSelector)
	return hasLabels && hasAnnotations
}

// kinds returns the object's group, version and kind as it is built, and as it was written.
func (o *Object) kinds() []resid.Gvk {
	kinds := []resid.Gvk{o.built.GetGvk()}
	if written := o.written(); written != nil {
		gvk := written.gvk()
		gvk.Kind = o.Kind
		kinds = append(kinds, gvk)
	}
	return kinds
}

// mayHaveBeenIn reports whether a target's namespace is the object's, or one that it may have had on the way.
func (o *Object) mayHaveBeenIn(patterns *types.SelectorRegex) bool {
	namespaces := []string{cmp.Or(o.Namespace, "default")}
	if written := o.written(); written != nil {
		namespaces = append(namespaces, cmp.Or(written.namespace, "default"))
	}
	for _, each := range o.plan.layers {
		namespaces = append(namespaces, each.spec.Namespace)
	}
	return slices.ContainsFunc(namespaces, patterns.MatchNamespace)
}

// IsSought reports whether a step other than a patch may look for the object, and fail without it.
func (o *Object) IsSought() bool {
	for _, id := range o.plan.sought {
		if mayMatch(id.Kind, o.Kind) && (mayMatch(id.Name, o.Name) || o.wasNamed(id.Name)) {
			return true
		}
	}
	return false
}

// patterns returns the patch's target, compiled, or nil where that is malformed.
func (p *Patch) patterns() *types.SelectorRegex {
	if p.compiled == nil {
		p.compiled, _ = types.NewSelectorRegex(p.Target) // the build fails on a malformed one
	}
	return p.compiled
}

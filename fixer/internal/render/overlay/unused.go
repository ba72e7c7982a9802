package overlay

import (
	"slices"
	"sync"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Unused is the text of one document that does not reach the cluster as it is written: values that the build
// replaces, entries that it removes, and the header of a patch that has a target.
//
// Few documents have a finding that asks for this, so a source is compared with its object only then.
// It does not keep the plan alive, and is safe for concurrent use.
type Unused struct {
	// Place holds the document.
	Place
	spans func() []model.Span
}

// Holds reports whether a span of the document's file lies in such text.
func (u Unused) Holds(span model.Span) bool {
	holds := func(outer model.Span) bool { return outer.Start <= span.Start && span.End <= outer.End }
	return u.Start <= span.Start && span.Start <= u.End && slices.ContainsFunc(u.spans(), holds)
}

// Unused returns what is unused of the object's patches and of its source.
func (o *Object) Unused() []Unused {
	var all []Unused
	for _, applied := range o.Patches() {
		for _, place := range applied.unused() {
			all = append(all, Unused{place, func() []model.Span { return []model.Span{place.Span} }})
		}
	}
	if o.IsAbridged() {
		return all
	}
	built, vars := o.Text, o.plan.vars
	if at := o.mark.Place; at.File != "" {
		text := o.plan.Text(at.File)[at.Start:at.End]
		compare := func() []model.Span { return unusedOf(newDocument(at.File, text, at.Start), built, vars) }
		return append(all, Unused{at, sync.OnceValue(compare)})
	}
	if source := o.Source(); source != nil {
		spans := unusedOf(source, built, vars)
		all = append(all, Unused{source.PlaceOf(model.Span{End: len(source.Text)}), func() []model.Span { return spans }})
	}
	return all
}

func (a Applied) unused() []Place {
	var places []Place
	if a.Patch.Target != nil {
		places = a.Header()
	}
	for _, n := range a.Nodes {
		if a.Patch.plan.HasVar(n.Value) {
			places = append(places, a.PlaceOf(a.Span(n)))
		}
	}
	return places
}

// mostCompared is the size of the largest collection whose children are looked up one by one.
const mostCompared = 500

// unusedOf compares a source with the text of the object that was built from it.
func unusedOf(source *Document, object string, vars variables) []model.Span {
	var spans []model.Span
	var compare func(written, built *tree.Node)
	compare = func(written, built *tree.Node) {
		isText := written.Kind == tree.Scalar && written.IsString()
		if isText && (written.Value != built.Text() || vars.areIn(written.Value)) {
			spans = append(spans, source.PlaceOf(source.Span(written)).Span)
		}
		isStub := built.Get("description").Text() == stubDescription
		if len(written.Children) > mostCompared || written.Kind != built.Kind || isStub {
			return
		}
		for _, child := range written.Children {
			if other := counterpart(built, child); other != nil {
				compare(child, other)
			} else if child.Key != nil && !child.IsMerge() && !child.IsEmpty() {
				spans = append(spans, source.PlaceOf(source.Entry(child)).Span)
			}
		}
	}
	if built := parse(object).Root; built != nil && source.Root != nil {
		compare(source.Root, built)
	}
	return spans
}

// Header returns the places of the values by which a patch names its object.
func (d *Document) Header() []Place {
	var places []Place
	for _, path := range [][]string{{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "namespace"}} {
		if n := d.Root.Get(path...); n != nil {
			places = append(places, d.PlaceOf(d.Span(n)))
		}
	}
	return places
}

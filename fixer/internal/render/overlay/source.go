package overlay

import (
	"fmt"
	"hash/maphash"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file finds the document that an object was built from.
//
// The library can note that itself, but then notes every step on every object, which makes a build ten times as slow.
// So each document gets one more field on its way in, and loses that on its way out.

const markField = "yamendSource"

// mark is what that field's number stands for.
type mark struct {
	// Place holds the document.
	Place
	// unseen lists the spans of the document's own text that were cut from it.
	unseen []model.Span
}

// admitResources makes the files of objects readable. That comes last, since the steps decide what is needed of them.
func (p *Plan) admitResources() {
	var objects []string
	for _, name := range p.Resources {
		p.budget.documents-- // it has been counted as one so far
		text := p.prepared(name)
		if !p.admit(name, text) {
			return
		}
		p.texts[name] = text
		objects = append(objects, strings.Split(text, "\n---")...)
	}
	p.spendWork(objects)
}

// prepared returns a file of objects as the library gets it. Each document that has a plain `kind:` line gets a mark
// before that, and a CRD may be abridged.
func (p *Plan) prepared(name string) string {
	text := p.files.Text(name)
	var out strings.Builder
	done := 0
	for _, piece := range split.Cut(text) {
		own, unseen := p.abridged(text[piece.Start:piece.End])
		at := strings.Index("\n"+own, "\nkind: ")
		if at < 0 || strings.Contains(own[at:tree.LineEnd(own, at)], "List") {
			p.hasUnmarked = p.hasUnmarked || piece.Filled
			continue
		}
		fmt.Fprintf(&out, "%s%s%s: %d\n%s", text[done:piece.Start], own[:at], markField, len(p.marks), own[at:])
		done = piece.End
		p.marks = append(p.marks, mark{Place{name, piece.Span}, unseen})
	}
	return out.String() + text[done:]
}

func (o *Object) takeMark() error {
	taken, err := o.built.Pipe(yaml.Clear(markField))
	if err != nil || taken == nil {
		return err
	}
	// A patch may have written anything there.
	if index, err := strconv.Atoi(yaml.GetValue(taken)); err == nil && index >= 0 && index < len(o.plan.marks) {
		o.mark = o.plan.marks[index]
	}
	return nil
}

// File returns the resource that defines the object, or the kustomization that generates it.
func (o *Object) File() string {
	if o.mark.File != "" {
		return o.mark.File
	}
	if source := o.Source(); source != nil {
		return source.File
	}
	return o.generator().File
}

// Source returns the document that defines the object, or nil where a generator does.
func (o *Object) Source() *Document {
	if o.isSourceKnown {
		return o.source
	}
	o.isSourceKnown = true
	switch {
	case o.mark.File != "":
		o.source = o.plan.DocumentAt(o.mark.File, o.mark.Start)
	case o.generator().Node == nil || o.plan.hasUnmarked:
		o.source = o.sourceByName()
	}
	return o.source
}

// header is how a document names its object.
type header struct{ apiVersion, kind, name, namespace string }

func headerOf(root *tree.Node) header {
	return header{
		apiVersion: root.Get("apiVersion").Text(),
		kind:       root.Get("kind").Text(),
		name:       root.Get("metadata", "name").Text(),
		namespace:  root.Get("metadata", "namespace").Text(),
	}
}

func (h header) gvk() resid.Gvk {
	group, version := resid.ParseGroupVersion(h.apiVersion)
	return resid.Gvk{Group: group, Version: version, Kind: h.kind}
}

// written returns the header of the object's source, or nil where a generator defines it.
// It is all that most builds need of a source, and spares them parsing that again.
func (o *Object) written() *header {
	if o.header != nil {
		return o.header
	}
	if o.mark.File != "" {
		o.header = new(headerIn(o.plan.Text(o.mark.File)[o.mark.Start:o.mark.End]))
	} else if source := o.Source(); source != nil {
		o.header = new(headerOf(source.Root))
	}
	return o.header
}

func headerIn(text string) header {
	digest := maphash.String(seed, text)
	read, isKnown := headers.get(digest)
	if !isKnown {
		const usualBytes = 256
		read = headerOf(newDocument("", text, 0).Root)
		headers.put(digest, read, usualBytes)
	}
	return read
}

// sourceByName is for a document in JSON, an item of a list, and an object that a patch has replaced as a whole.
func (o *Object) sourceByName() (best *Document) {
	bestScore := 2 * len(o.generator().Node.Text())
	for _, file := range o.plan.Resources {
		for _, d := range o.plan.Documents(file) {
			candidates := []*Document{d}
			for _, item := range d.Root.Get("items").Items() {
				candidates = append(candidates, d.narrowedTo(item))
			}
			for _, each := range candidates {
				if score := o.likeness(each.Root); score > bestScore {
					best, bestScore = each, score
				}
			}
		}
	}
	return best
}

// narrowedTo returns the document with one of its nodes for a root.
func (d *Document) narrowedTo(root *tree.Node) *Document {
	narrowed, parsed := *d, *d.Tree
	parsed.Root, narrowed.Tree = root, &parsed
	return &narrowed
}

// likeness says how well a written object fits this one, whose name may have a prefix and a suffix.
func (o *Object) likeness(root *tree.Node) int {
	name := root.Get("metadata", "name").Text()
	switch {
	case root.Get("kind").Text() != o.Kind || !strings.Contains(o.Name, name):
		return 0
	case root.Get("metadata", "namespace").Text() == o.Namespace:
		return 2*len(name) + 1
	}
	return 2 * len(name)
}

// generator returns the name in the entry that may have generated the object. Without one, it has only the root.
func (o *Object) generator() Origin {
	if o.generated != nil {
		return *o.generated
	}
	found := Origin{Document: o.plan.DocumentAt(o.plan.Root, len(o.plan.Text(o.plan.Root)))}
	field := map[string]string{"ConfigMap": "configMapGenerator", "Secret": "secretGenerator"}[o.Kind]
	for _, file := range o.plan.Kustomizations() {
		kustomization, _ := o.plan.Entry(Step{File: file})
		if field == "" || kustomization == nil {
			continue
		}
		for _, entry := range kustomization.Root.Get(field).Items() {
			name := entry.Get("name")
			if strings.Contains(o.Name, name.Text()) && len(name.Text()) > len(found.Node.Text()) {
				found = Origin{Document: kustomization, Node: name}
			}
		}
	}
	if found.Document == nil {
		found.Document = &Document{Tree: &tree.Tree{Text: "\n"}, File: o.plan.Root}
	}
	o.generated = &found
	return found
}

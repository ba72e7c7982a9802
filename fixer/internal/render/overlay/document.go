package overlay

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Place is some text of a file.
type Place struct {
	File string
	model.Span
}

// Document is one YAML document that a person wrote: in a file of its own, or in a string of a kustomization.
type Document struct {
	// Tree has the document's text, and no nodes where that does not parse.
	*tree.Tree
	File string
	// start is the document's offset in its file, or in the string that holds it.
	start int
	// holder is nil unless a string holds it.
	holder *holder
}

func documentsOf(file, text string, within *holder) []*Document {
	var documents []*Document
	for _, piece := range split.Cut(text) {
		if !piece.Filled {
			continue
		}
		d := newDocument(file, text[piece.Start:piece.End], piece.Start)
		d.holder = within
		documents = append(documents, d)
	}
	return documents
}

func newDocument(file, text string, start int) *Document {
	return &Document{Tree: parse(strings.TrimSuffix(text, "\n") + "\n"), File: file, start: start}
}

// parse returns a tree with no nodes for a text that is over a limit.
func parse(text string) *tree.Tree {
	parsed, err := tree.Parse(text)
	if err != nil {
		return &tree.Tree{Text: text}
	}
	return parsed
}

// DocumentAt returns the document of a file that holds an offset, or nil.
func (p *Plan) DocumentAt(file string, offset int) *Document {
	for _, d := range slices.Backward(p.Documents(file)) {
		if d.start <= offset {
			return d
		}
	}
	return nil
}

// Counterpart returns the document that stands in a new text of its file where another stood, or nil.
func (p *Plan) Counterpart(d *Document, text string) *Document {
	if d == nil {
		return nil
	}
	before, after := p.Documents(d.File), documentsOf(d.File, text, nil)
	if len(before) != len(after) {
		return nil
	}
	return after[slices.Index(before, d)]
}

// PlaceIn returns the first line of a file's first document that is no object, or else of its first.
func (p *Plan) PlaceIn(file string) Place {
	documents := p.Documents(file)
	if documents == nil {
		return Place{File: file}
	}
	d := documents[max(0, slices.IndexFunc(documents, func(d *Document) bool { return !d.isObject() }))]
	return d.At(d.Root)
}

func (d *Document) isObject() bool {
	kind := d.Root.Get("kind").Text()
	return strings.HasSuffix(kind, "List") || kind != "" && d.Root.Get("metadata", "name").Text() != ""
}

// Documents returns those of a file.
func (p *Plan) Documents(file string) []*Document {
	if p.sources[file] == nil {
		p.sources[file] = documentsOf(file, p.files.Text(file), nil)
	}
	return p.sources[file]
}

// At returns the place of a node.
func (d *Document) At(n *tree.Node) Place {
	if n == nil {
		return d.PlaceOf(tree.LineSpan(d.Text, 0))
	}
	if n.Key == nil && n.Parent != nil && !n.InFlow() && (n.Kind == tree.Map || n.IsNull()) {
		// An item that has lost its first line is shown from its dash.
		dash := d.Dash(n)
		if strings.TrimSpace(d.Text[dash+1:tree.LineEnd(d.Text, dash)]) == "" {
			return d.PlaceOf(model.Span{Start: dash, End: dash + 1})
		}
	}
	if n.Kind != tree.Scalar {
		return d.PlaceOf(d.Head(n))
	}
	return d.PlaceOf(d.Place(n))
}

// PlaceOf returns where a span of the document's text stands in its file.
func (d *Document) PlaceOf(span model.Span) Place {
	span = model.Span{Start: d.start + span.Start, End: d.start + span.End}
	switch {
	case d.holder == nil:
		return Place{d.File, span}
	case d.holder.lines == nil:
		return Place{d.File, d.holder.place}
	}
	return Place{d.File, model.Span{Start: d.holder.offsetOf(span.Start), End: d.holder.offsetOf(span.End)}}
}

// InFile turns edits of the document's text into edits of its file. It returns nil where they cannot be made there.
func (d *Document) InFile(edits []model.Edit) []model.Edit {
	var moved []model.Edit
	for _, edit := range edits {
		edit.Start, edit.End = edit.Start+d.start, edit.End+d.start
		moved = append(moved, edit)
	}
	if d.holder == nil || moved == nil {
		return moved
	}
	old := strings.TrimSuffix(d.holder.value, "\n") + "\n"
	edited, err := model.Apply(old, moved)
	if err != nil || d.holder.lines == nil {
		return nil
	}
	return d.holder.editsFor(strings.Split(old, "\n"), strings.Split(edited, "\n"))
}

// Entry returns the kustomization that holds a step, and the step's node there. Either may be nil.
func (p *Plan) Entry(step Step) (*Document, *tree.Node) {
	documents := p.Documents(step.File)
	if documents == nil {
		return nil, nil
	}
	list := documents[0].Root.Get(step.Field)
	for _, field := range []string{"namePrefix", "nameSuffix", "labels", "commonLabels", "commonAnnotations"} {
		if list == nil && step.Field == settings {
			list = documents[0].Root.Get(field)
		}
	}
	if items := list.Items(); step.Index < len(items) {
		return documents[0], items[step.Index]
	}
	return documents[0], list
}

// PlaceOf returns where a step stands.
func (p *Plan) PlaceOf(step Step) Place {
	kustomization, entry := p.Entry(step)
	if kustomization == nil {
		return Place{File: step.File}
	}
	return kustomization.At(entry)
}

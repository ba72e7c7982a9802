// Package document reads one YAML document: it parses the text, binds the nodes to their
// schema, and asks the layout search about text that is damaged.
package document

import (
	"errors"
	"slices"
	"sort"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Reader reads the documents of one file.
type Reader struct {
	// Kinds knows the built-in kinds and the CRDs that count for the file.
	Kinds schema.Registry
	// Target is whom the file is read for. It decides what a misspelt header most likely meant.
	Target model.Target
	// Manifest is true where the documents are meant to be objects. Other YAML gets no schema.
	Manifest bool
	// Kustomization is true for a file that is one, whatever its header says.
	Kustomization bool
	// Partial is true where required fields may be absent.
	Partial bool
	// Exempt, if set, takes the schema off the nodes of an object that it does not apply to.
	Exempt func(root *tree.Node)
}

// Document is a text that has been read. Where it does not parse, its tree has no nodes.
type Document struct {
	*tree.Tree
	// Objects holds the root, or the items of a List.
	Objects []*Object
	// Broken is the parser's complaint, or nil.
	Broken *tree.SyntaxError
}

// Unread makes the document of a text that is not to be parsed.
func Unread(text string) *Document { return &Document{Tree: &tree.Tree{Text: text}} }

// Read parses a text and binds it. Its only error is a *tree.LimitError.
func (r *Reader) Read(text string) (*Document, error) {
	parsed, err := tree.Parse(text)
	if err == nil {
		return r.Bind(parsed), nil
	}
	unread := Unread(text)
	if errors.As(err, &unread.Broken) {
		return unread, nil
	}
	return unread, err
}

// Bind gives each node of a tree its type, afresh.
func (r *Reader) Bind(parsed *tree.Tree) *Document {
	return &Document{Tree: parsed, Objects: r.bind(parsed.Root)}
}

// Search looks for damage to a document's layout, and for its repair. It returns nil where there is none.
func (r *Reader) Search(d *Document) *layout.Result {
	request := layout.Request{Text: d.Text, Partial: r.Partial}
	switch {
	case d.Root != nil && layout.Wanted(d.Tree, r.Partial):
		request.Tree = d.Tree
	case d.Broken == nil:
		return nil
	}
	header := ReadHeader(d.Text)
	o := r.identify(header.APIVersion, header.Kind)
	request.Type, request.Custom = o.Type, o.IsCustom()
	request.Bind = func(repaired *tree.Tree) { r.bind(repaired.Root) }
	result := layout.Search(request)
	if d.Broken == nil || !o.Checked() || o.Schema.Origin != schema.Bundled {
		return result
	}
	request.Type = schema.Generic()
	request.Bind = func(repaired *tree.Tree) { repaired.Root.Bind(schema.Generic()) }
	return layout.Corroborate(result, layout.Search(request))
}

// Repaired is a document as its likeliest repair leaves it.
type Repaired struct {
	*Document
	// Edits turn the written text into the document's. There are none where it needed no repair.
	Edits []model.Edit
	// Doubtful is true where nothing shows that the repair is what the author meant.
	Doubtful bool
}

// ReadRepaired reads a text as its author most likely meant it. It fails where no repair is likely.
func (r *Reader) ReadRepaired(text string) (Repaired, bool) {
	d, err := r.Read(text)
	if err != nil {
		return Repaired{}, false
	}
	repair := r.Search(d)
	switch {
	case repair == nil:
		return Repaired{Document: d}, true
	case !repair.Explained():
		return Repaired{}, false
	}
	doubtful := slices.ContainsFunc(repair.Damages, func(damage *layout.Damage) bool { return !damage.Evident })
	return Repaired{Document: r.Bind(repair.Tree), Edits: repair.Edits, Doubtful: doubtful}, true
}

// ObjectAt returns the object that holds an offset, or nil.
// An offset between the items of a List counts to the one above.
func (d *Document) ObjectAt(offset int) *Object {
	next := sort.Search(len(d.Objects), func(i int) bool { return d.Objects[i].Root.Start > offset })
	if next == 0 {
		return nil
	}
	return d.Objects[next-1]
}

// NodeAt returns the entry or item that a line is about: the first that starts on it, or else the scalar
// that runs through it. An item that starts with a key stands for that entry. It returns nil for any other line.
func (d *Document) NodeAt(line model.Span) *tree.Node {
	// The nodes are in the order of the text, each before those that it holds.
	next := sort.Search(len(d.Nodes), func(i int) bool { return d.Nodes[i].Begin() >= line.Start })
	var found *tree.Node
	for _, n := range d.Nodes[next:] {
		if n.Begin() >= line.End || found != nil && n.Parent != found {
			break
		}
		found = n
		if n.Key != nil {
			break
		}
	}
	if found == nil && next > 0 {
		above := d.Nodes[next-1]
		if above.Kind == tree.Scalar && d.Span(above).End > line.Start {
			return above
		}
	}
	return found
}

package engine

import (
	"path"
	"sort"
	"sync"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/describe"
	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// describer keeps the tree of the document that was last asked about, since a screen asks on every frame.
type describer struct {
	lock sync.Mutex
	// lines is nil until the first question.
	lines *model.Lines
	// index is that of the document. Its tree is nil where it has no likely repair.
	index   int
	tree    *document.Document
	through offsets.Map
	// isBlanked is true where letters stand in for a template's actions.
	isBlanked bool
}

// DocumentAt returns the index of the document that holds a line, or else of the next one.
func (r *Result) DocumentAt(line int) int {
	next := sort.Search(len(r.Documents), func(i int) bool { return r.Documents[i].EndLine >= line })
	return min(next, len(r.Documents)-1)
}

// Describe tells what a line is, from the same tree that the rules see. A damaged document is read as repaired.
func (r *Result) Describe(line int) describe.Field {
	r.described.lock.Lock()
	defer r.described.lock.Unlock()
	n := r.nodeOn(line)
	if n == nil {
		return describe.Field{}
	}
	holder := r.Documents[r.DocumentAt(line)]
	owner := consumer.OfKind(schema.Group(holder.APIVersion), holder.Kind)
	return describe.OfNode(n, consumer.Named(r.Target.Consumer), owner)
}

// namedOn returns the name of the file that a line's value would be the path of.
func (r *Result) namedOn(line int) string {
	r.described.lock.Lock()
	defer r.described.lock.Unlock()
	return path.Join(path.Dir(r.context.Name), r.nodeOn(line).Text())
}

// nodeOn returns the entry or item of a line, or nil. The caller holds the describer's lock.
func (r *Result) nodeOn(line int) *tree.Node {
	index := r.DocumentAt(line)
	holder := r.Documents[index]
	if line < holder.Line || line > holder.EndLine {
		return nil
	}
	d := &r.described
	if d.lines == nil || d.index != index {
		r.load(index)
	}
	if d.tree == nil {
		return nil
	}
	start := d.lines.Start(line) - holder.Start
	span := model.Span{Start: start, End: start + len(d.lines.Text(line))}
	n := d.tree.NodeAt(d.through.SpanForward(span))
	if n == nil || n.Parent == nil {
		return nil
	}
	// Under a key that an action gives, nothing is known.
	if d.isBlanked && gotmpl.HoldsBlanked(n.Path()) {
		return nil
	}
	return n
}

// load parses one document for the describer.
func (r *Result) load(index int) {
	d := &r.described
	if d.lines == nil {
		d.lines = model.IndexLines(r.File.Text)
	}
	d.index, d.tree = index, nil
	text := r.File.Text[r.Documents[index].Start:r.Documents[index].End]
	d.isBlanked = len(classify.Actions(text)) > 0
	if d.isBlanked {
		text = gotmpl.Blanked(text, gotmpl.Actions(text))
	}
	// The check has already reported a document that makes the search panic.
	_ = catch(func() {
		repaired, ok := r.context.Parser.ReadRepaired(text + "\n")
		if ok {
			d.tree, d.through = repaired.Document, offsets.Through(repaired.Edits)
		}
	})
}

// LookUp describes a kind or one of its fields.
func (w *Workspace) LookUp(path string) (describe.Subject, error) {
	return describe.OfPath(path, w.index.DefinedKinds(), w.target)
}

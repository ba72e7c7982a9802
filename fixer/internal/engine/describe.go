package engine

import (
	"sort"
	"strconv"
	"sync"
	"time"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Field is what is known of the entry on one line. Field in package fixer explains it.
type Field struct {
	Path     string
	Type     string
	Required bool
	Values   []string
	Reading  string
	Fields   []string
}

// describer keeps the tree of the document that was last asked about, since a screen asks on every frame.
type describer struct {
	lock sync.Mutex
	// lines is nil until the first question.
	lines *model.Lines
	// index is that of the document. Its tree is nil where it has no likely repair.
	index   int
	tree    *document.Document
	through offsets.Map
}

// DocumentAt returns the index of the document that holds a line, or else of the next one.
func (r *Result) DocumentAt(line int) int {
	next := sort.Search(len(r.Documents), func(i int) bool { return r.Documents[i].EndLine >= line })
	return min(next, len(r.Documents)-1)
}

// Describe tells what a line is, from the same tree that the rules see. A damaged document is read as repaired.
func (r *Result) Describe(line int) Field {
	index := r.DocumentAt(line)
	holder := r.Documents[index]
	if line < holder.Line || line > holder.EndLine {
		return Field{}
	}
	d := &r.described
	d.lock.Lock()
	defer d.lock.Unlock()
	if d.lines == nil || d.index != index {
		r.load(index)
	}
	if d.tree == nil {
		return Field{}
	}
	start := d.lines.Start(line) - holder.Start
	span := model.Span{Start: start, End: start + len(d.lines.Text(line))}
	n := d.tree.NodeAt(d.through.SpanForward(span))
	if n == nil || n.Parent == nil {
		return Field{}
	}
	return describeNode(n, consumer.Named(r.Target.Consumer))
}

// load parses one document for the describer.
func (r *Result) load(index int) {
	d := &r.described
	if d.lines == nil {
		d.lines = model.IndexLines(r.File.Text)
	}
	d.index, d.tree = index, nil
	text := r.File.Text[r.Documents[index].Start:r.Documents[index].End]
	if len(classify.Actions(text)) > 0 {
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

func describeNode(n *tree.Node, reader consumer.Consumer) Field {
	described := Field{Path: n.Path(), Fields: fieldsAround(n)}
	if n.Type.Known() {
		described.Type = n.Type.Shape.String()
	}
	field := n.Field
	if n.Key == nil {
		field = n.Parent.Field
	}
	if field != nil {
		described.Required = n.Key != nil && field.Need == schema.Demanded
		described.Values = field.Choices()
	}
	if n.Kind == tree.Scalar && n.Style == tree.Plain && n.Value != "" {
		described.Reading = reading(n, reader)
	}
	return described
}

// fieldsAround lists the keys that are allowed under a node or, where it takes none, beside it.
func fieldsAround(n *tree.Node) []string {
	typ := n.Type
	if typ.Is(schema.List) {
		typ = typ.Elem
	}
	if !typ.Is(schema.Object) {
		typ = n.Parent.Type
	}
	if !typ.Closed() {
		return nil
	}
	var names []string
	for _, field := range typ.Fields {
		if field.To == 0 {
			names = append(names, field.Name)
		}
	}
	return names
}

// reading says how a consumer reads a plain scalar, or returns "" where that is as it is written.
func reading(n *tree.Node, reader consumer.Consumer) string {
	read := tree.Reading(n.Value)
	decimal, err := strconv.ParseInt(n.Value, 10, 64)
	switch {
	case reader.OldBoolsAreText && n.IsOldBool():
		read = `the string "` + n.Value + `"`
	case reader.DatesAreTimes && n.Class == tree.Date:
		moment, _ := tree.ParseDate(n.Value) // its class says that it is one
		read = moment.Format(time.RFC3339)
	case reader.HasNoOctal && err == nil:
		read = strconv.FormatInt(decimal, 10)
	}
	if read == n.Value {
		return ""
	}
	return read
}

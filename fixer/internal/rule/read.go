package rule

import (
	"errors"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// Read parses a document and finds the schema of its objects. Its only error is a *tree.LimitError.
func Read(context *Context, text string) (*Document, error) {
	d := &Document{Context: context, Tree: &tree.Tree{Text: text}, Actions: classify.Actions(text)}
	if len(d.Actions) > 0 {
		return d, nil
	}
	parsed, err := tree.Parse(text)
	if errors.As(err, &d.Broken) {
		return d, nil
	} else if err != nil {
		return d, err
	}
	return Of(context, parsed), nil
}

// Of makes a document of a parsed tree.
func Of(context *Context, parsed *tree.Tree) *Document {
	return &Document{Context: context, Tree: parsed, Objects: context.bind(parsed.Root, 0)}
}

// Search runs the layout search, if the document shows signs of damage. It returns nil for one that has none.
func (d *Document) Search() *layout.Result {
	request := layout.Request{Text: d.Text, Partial: d.Partial, Bind: func(t *tree.Tree) { d.bind(t.Root, 0) }, TypeOf: d.TypeOf}
	switch {
	case d.Root != nil && layout.Wanted(d.Tree, d.Partial):
		request.Tree = d.Tree
	case d.Broken == nil:
		return nil
	}
	return layout.Search(request)
}

package rule

import (
	"errors"
	"strings"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Read parses a document and finds the schema of its objects. Its only error is a *tree.LimitError.
func Read(context *Context, text string) (*Document, error) {
	d := &Document{Context: context, Tree: &tree.Tree{Text: text}, Actions: Actions(text)}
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

// Search runs the layout search, if the document shows signs of damage.
func (d *Document) Search() {
	request := layout.Request{Text: d.Text, Partial: d.Partial, Bind: func(t *tree.Tree) { d.bind(t.Root, 0) }, TypeOf: d.TypeOf}
	if d.Root != nil {
		if !layout.Wanted(d.Tree, d.Partial) && (d.Root.Kind != tree.Scalar || !d.Manifest) {
			return
		}
		request.Tree = d.Tree
	} else if d.Broken == nil {
		return
	}
	d.Repair = layout.Repair(request)
}

// Actions finds the template actions that stand where a YAML parser would not take them for text.
func Actions(text string) []model.Span {
	if !strings.Contains(text, "{{") && !strings.Contains(text, "{%") {
		return nil
	}
	var actions []model.Span
	for line := range outline.All(text) {
		if line.Role != outline.Content {
			continue
		}
		for _, at := range []int{line.Start, line.ValueEnd - len(line.Bare())} {
			rest := strings.TrimLeft(line.Text[at:line.ValueEnd], "[ ")
			if strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "{%") || at == line.Start && opensActionInKey(line) {
				actions = append(actions, model.Span{Start: line.Offset + at, End: line.Offset + line.ValueEnd})
				break
			}
		}
	}
	return actions
}

func opensActionInKey(line outline.Line) bool {
	return line.HasKey && line.Key() == line.Name() && strings.Contains(line.Key(), "{{")
}

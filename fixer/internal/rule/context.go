package rule

import (
	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/envsubst"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Context is what holds for a whole file. Every stage hands it to a rule.
type Context struct {
	classify.Setting
	// Name is the file's name in the workspace.
	Name string
	// Parser reads the file's documents.
	Parser document.Reader
	// Untagged may hold the file's text, if that has no template's tag. A lone document then needs no second search.
	Untagged string
}

// NewContext makes the context of a file, whose documents may be of the kinds in a registry.
func NewContext(name string, setting classify.Setting, kinds schema.Registry) *Context {
	parser := document.Reader{
		Kinds:         kinds,
		Target:        setting.Target,
		Manifest:      setting.Manifest,
		Kustomization: setting.Kustomization,
		Partial:       setting.Partial,
	}
	if setting.Encrypted {
		parser.Exempt = classify.Unbind
	}
	return &Context{Setting: setting, Name: name, Parser: parser}
}

// Read parses one of the file's documents. Its only error is a *tree.LimitError.
func (c *Context) Read(text string) (*Document, error) {
	if text != c.Untagged {
		if actions := classify.Actions(text); len(actions) > 0 {
			return &Document{Context: c, Document: document.Unread(text), Actions: actions}, nil
		}
	}
	read, err := c.Parser.Read(text)
	d := &Document{Context: c, Document: read, hasVariables: envsubst.Holds(text)}
	if err == nil && d.isShapedByVariables() {
		return &Document{Context: c, Document: document.Unread(text), IsUnfilled: true}, nil
	}
	return d, err
}

// Of makes a document of a tree that has been parsed already.
func (c *Context) Of(parsed *tree.Tree) *Document {
	return &Document{Context: c, Document: c.Parser.Bind(parsed), hasVariables: envsubst.Holds(parsed.Text)}
}

// Text is what the text stage hands a rule.
type Text struct {
	*Context
	Reporter
	// Text always ends in a line end.
	Text string
	// Encoding is how the file is stored.
	Encoding model.Encoding
	// Others is for what a template takes from its chart.
	Others *index.View
	// IsRendered is true for a template whose chart is rendered. That shows what a rule could only foretell.
	IsRendered bool
	// Unreadable is set by a rule that found the syntax of the file's own language broken.
	Unreadable bool
}

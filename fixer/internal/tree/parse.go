package tree

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

const (
	maxDepth = 1000
	// maxValues bounds memory: yaml.v3 keeps some 200 bytes for a value that may be written in two.
	maxValues = 1_000_000
)

// LimitError reports a document that yamend refuses to read.
type LimitError struct{ Limit string }

func (e *LimitError) Error() string { return "a document is over the limit of " + e.Limit }

var errTooDeep = &LimitError{"1,000 levels of nesting"}

// SyntaxError is the parser's complaint. Its line is seldom that of the cause.
type SyntaxError struct {
	// Line counts from 1 in the document, and is 0 where the parser names none.
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// Tree is a parsed document.
type Tree struct {
	Text string
	// Root is nil where the document holds nothing.
	Root *Node
	// Nodes lists every value, but no key, in the order of the text.
	Nodes []*Node
	// Dropped is true where text follows the root that kubectl would not read.
	Dropped bool
	// Dangling lists the aliases that name no anchor, and the values whose anchor is written with `*` for `&`.
	Dangling []*Node

	habits *Habits
	room   *room
}

// Parse reads one document. Its error is a *SyntaxError or a *LimitError.
func Parse(text string) (*Tree, error) {
	if len(text) > maxValues && strings.Count(text, "\n")+strings.Count(text, ",") > maxValues {
		return nil, &LimitError{"1,000,000 lines and commas"}
	}
	parsed := maskJSONEscapes(text)
	hasJSONEscapes := parsed != text
	root, dropped, err := decode(parsed)
	var dangling map[int]bool
	if err != nil && strings.HasPrefix(err.Message, "unknown anchor") {
		parsed, dangling = maskDanglingAliases(parsed)
		root, dropped, err = decode(parsed)
	}
	switch {
	case err != nil && strings.HasPrefix(err.Message, "exceeded max depth"):
		return nil, errTooDeep
	case err != nil:
		return nil, err
	}
	tree := &Tree{Text: text, Dropped: dropped}
	if root == nil {
		return tree, nil
	}
	nodes, values, deep := measure(root, 0)
	if deep {
		return nil, errTooDeep
	}
	tree.room = roomFor(nodes, values)
	tree.Nodes = tree.room.links[values:values]
	b := builder{
		tree:     tree,
		nodes:    tree.room.nodes,
		links:    tree.room.links[:values],
		dangling: dangling,
		cursor:   newCursor(text),
	}
	tree.Root = b.build(root, nil, true)
	if hasJSONEscapes {
		tree.readJSONEscapes()
	}
	return tree, nil
}

func decode(text string) (root *yaml.Node, dropped bool, failure *SyntaxError) {
	defer func() {
		if cause := recover(); cause != nil {
			root, failure = nil, &SyntaxError{Message: fmt.Sprint(cause)}
		}
	}()
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document yaml.Node
	err := decoder.Decode(&document)
	switch {
	case errors.Is(err, io.EOF):
		return nil, false, nil
	case err != nil:
		return nil, false, syntaxError(err)
	}
	return document.Content[0], !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF), nil
}

func syntaxError(err error) *SyntaxError {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(message, "line "); ok {
		number, rest, _ := strings.Cut(rest, ": ")
		line, _ := strconv.Atoi(number)
		return &SyntaxError{line, rest}
	}
	return &SyntaxError{Message: message}
}

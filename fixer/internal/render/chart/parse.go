package chart

import (
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/yamend/yamend/model"
)

// Site is a place in a template that does something: a run of literal text, or an action.
type Site struct {
	// Template is nil within the text that a `tpl` is given.
	Template *Template
	Role     Role
	// Span is that of the literal text. For an action it is empty, and lies somewhere between the braces.
	model.Span

	// cost is what the action takes from the budget, beside its functions.
	cost int
	nesting
}

// nesting counts the blocks and parentheses around something, and the loops among them.
type nesting struct{ depth, loops int }

// Role is what a site does.
type Role uint8

// The roles.
const (
	// Literal text is written as it stands.
	Literal Role = iota
	// Prints is an action that writes a value.
	Prints
	// Steers is an action that writes nothing: an assignment, or the head of an `if`, `with` or `range`.
	Steers
	// Calls is a `template` action, and returns is its end.
	Calls
	returns
	// repeats is the start of each round of a `range`.
	repeats
)

// The functions that are added to a template's own actions. No template can call them, since the parser refuses that.
const (
	printedFunction  = "_printed"
	comparedFunction = "_compared"
	scannedFunction  = "_scanned"
	fetchedFunction  = "_fetched"
)

// parsed is a template, with a mark before each action.
//
// Go's templates hand each run of literal text to the writer as the very bytes that the parser made. So the address
// of the first byte tells the site. A mark is one more such run, which the writer knows and does not pass on.
type parsed struct {
	// main is what the file itself writes, and definitions are its `define` blocks.
	main        *parse.Tree
	definitions map[string]*parse.Tree
	sites       map[*byte]*Site
	// functions holds the names of those that it calls.
	functions map[string]bool
	err       error
}

// mainName is that of every file's own tree. Go's errors quote it.
const mainName = "template"

func parseTemplate(template *Template, text string) *parsed {
	p := &parsed{definitions: map[string]*parse.Tree{}, sites: map[*byte]*Site{}, functions: map[string]bool{}}
	p.main = parse.New(mainName + "\x00")
	_, p.err = p.main.Parse(text, "", "", p.definitions, Functions())
	if p.err != nil {
		return p
	}
	m := marker{parsed: p, template: template, variables: strings.Count(text, ":=")}
	for name, tree := range p.definitions {
		// An empty definition never replaces another, so it must stay empty.
		if !parse.IsEmptyTree(tree.Root) || tree == p.main {
			m.markList(tree.Root)
		} else {
			m.noteText(tree.Root)
		}
		if tree == p.main {
			delete(p.definitions, name)
		}
	}
	return p
}

// Parse returns why a text does not parse as a template, or nil.
func Parse(text string) error { return parseTemplate(nil, text).err }

// ParseLine returns the line that an error of Go's parser names. That error has no fields.
func ParseLine(err error) int {
	line, _ := splitParseError(err)
	return line
}

// ParseReason returns such an error without its place.
func ParseReason(err error) string {
	_, reason := splitParseError(err)
	return reason
}

// splitParseError reads "template: NAME:LINE: REASON".
func splitParseError(err error) (line int, reason string) {
	place, reason, _ := strings.Cut(strings.TrimPrefix(err.Error(), "template: "), ": ")
	line, _ = strconv.Atoi(place[strings.LastIndexByte(place, ':')+1:]) // the first line stands in for none
	return max(line, 1), strings.ReplaceAll(reason, "\x00", "")
}

type marker struct {
	*parsed
	template *Template
	// variables counts those that the file declares. Go goes through them all to find one.
	variables int
	nesting
}

// mark returns a node that tells the writer of a site, and guards the pipeline of that site, if it has one.
func (m marker) mark(role Role, at parse.Pos, pipe *parse.PipeNode) parse.Node {
	node := &parse.TextNode{NodeType: parse.NodeText, Pos: at, Text: []byte{' '}}
	site := &Site{Template: m.template, Role: role, Span: model.Span{Start: int(at), End: int(at)}, nesting: m.nesting}
	m.guardPipe(pipe, site, m.depth)
	m.sites[&node.Text[0]] = site
	return node
}

// noteText gives a site to each run of literal text in a list.
func (m marker) noteText(list *parse.ListNode) {
	for _, node := range list.Nodes {
		if text, isText := node.(*parse.TextNode); isText && len(text.Text) > 0 {
			span := model.Span{Start: int(text.Pos), End: int(text.Pos) + len(text.Text)}
			m.sites[&text.Text[0]] = &Site{Template: m.template, Role: Literal, Span: span}
		}
	}
}

func (m marker) markList(list *parse.ListNode) {
	if list == nil {
		return
	}
	m.noteText(list)
	marked := make([]parse.Node, 0, 2*len(list.Nodes))
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.ActionNode:
			marked = append(marked, m.markAction(node), node)
		case *parse.IfNode:
			marked = append(marked, m.markBranch(&node.BranchNode), node)
		case *parse.WithNode:
			marked = append(marked, m.markBranch(&node.BranchNode), node)
		case *parse.RangeNode:
			inLoop := m
			inLoop.loops++
			marked = append(marked, inLoop.markBranch(&node.BranchNode), node)
			node.Pipe.Cmds = append(node.Pipe.Cmds, command(scannedFunction, node.Pos))
			node.List.Nodes = append([]parse.Node{m.mark(repeats, node.Pos, nil)}, node.List.Nodes...)
		case *parse.TemplateNode:
			marked = append(marked, m.mark(Calls, node.Pos, node.Pipe), node, m.mark(returns, node.Pos, nil))
		default:
			marked = append(marked, node)
		}
	}
	list.Nodes = marked
}

func (m marker) markAction(action *parse.ActionNode) parse.Node {
	if len(action.Pipe.Decl) > 0 {
		return m.mark(Steers, action.Pos, action.Pipe)
	}
	mark := m.mark(Prints, action.Pos, action.Pipe)
	action.Pipe.Cmds = append(action.Pipe.Cmds, command(printedFunction, action.Pos))
	return mark
}

func (m marker) markBranch(branch *parse.BranchNode) parse.Node {
	m.depth++
	m.markList(branch.List)
	m.markList(branch.ElseList)
	return m.mark(Steers, branch.Pos, branch.Pipe)
}

func command(function string, at parse.Pos, arguments ...parse.Node) *parse.CommandNode {
	name := parse.NewIdentifier(function).SetPos(at)
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: at, Args: append([]parse.Node{name}, arguments...)}
}

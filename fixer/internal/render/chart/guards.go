package chart

import (
	"slices"
	"strings"
	"text/template/parse"

	"github.com/yamend/yamend/fixer/internal/gotmpl"
)

// This file makes an action pay for what Go's templates do by themselves, where no function of ours could count it.

// guardOfArguments names the function that each argument of a built-in function goes through.
// The errors of `eq` and `ne` print their arguments, and the others read a text to its end.
var guardOfArguments = map[string]string{
	"eq": comparedFunction, "ne": comparedFunction,
	"lt": comparedFunction, "le": comparedFunction, "gt": comparedFunction, "ge": comparedFunction,
	"index": scannedFunction,
}

// costlyMethods are those of .Files and .Values that may take long.
var costlyMethods = strings.Fields("Get Lines Glob AsConfig AsSecrets YAML")

// guardPipe notes the functions of a pipeline, adds its guards, and adds its cost and depth to those of its site.
func (m marker) guardPipe(pipe *parse.PipeNode, site *Site, depth int) {
	if pipe == nil {
		return
	}
	site.depth = max(site.depth, depth)
	site.cost += len(pipe.Decl) * m.variables
	var commands []*parse.CommandNode
	for i, each := range pipe.Cmds {
		for at, argument := range each.Args {
			m.guardArgument(argument, site, depth)
			if at > 0 && isCostlyMethod(argument) {
				each.Args[at] = through(fetchedFunction, argument)
			}
		}
		if function, isFunction := each.Args[0].(*parse.IdentifierNode); isFunction && guardOfArguments[function.Ident] != "" {
			guardArguments(each, function.Ident)
			if i > 0 {
				commands = append(commands, command(guardOfArguments[function.Ident], each.Pos))
			}
		}
		commands = append(commands, each)
		if isCostlyMethod(each.Args[0]) {
			commands = append(commands, command(fetchedFunction, each.Pos))
		}
	}
	pipe.Cmds = commands
}

func (m marker) guardArgument(argument parse.Node, site *Site, depth int) {
	site.cost += valueBytes
	switch argument := argument.(type) {
	case *parse.IdentifierNode:
		m.functions[argument.Ident] = true
	case *parse.PipeNode:
		m.guardPipe(argument, site, depth+1)
	case *parse.ChainNode:
		m.guardArgument(argument.Node, site, depth)
	case *parse.VariableNode:
		site.cost += m.variables
	case *parse.StringNode:
		site.cost += surfaceOf(argument.Text)
	}
	for _, field := range fieldsOf(argument) {
		site.cost += valueBytes + len(field)
	}
}

func fieldsOf(node parse.Node) []string {
	switch node := node.(type) {
	case *parse.FieldNode:
		return node.Ident
	case *parse.VariableNode:
		return node.Ident[1:]
	case *parse.ChainNode:
		return node.Field
	}
	return nil
}

func isCostlyMethod(node parse.Node) bool {
	fields := fieldsOf(node)
	return len(fields) > 0 && slices.Contains(costlyMethods, fields[len(fields)-1])
}

func guardArguments(call *parse.CommandNode, function string) {
	first := 1
	if function == "index" {
		first++ // it does not go through the map itself
	}
	for i := first; i < len(call.Args); i++ {
		switch argument := call.Args[i]; argument.Type() {
		case parse.NodeString, parse.NodeNumber, parse.NodeBool, parse.NodeNil:
		default:
			call.Args[i] = through(guardOfArguments[function], argument)
		}
	}
}

// through returns an argument that is first handed to a guard.
func through(guard string, argument parse.Node) parse.Node {
	at := argument.Position()
	return &parse.PipeNode{NodeType: parse.NodePipe, Pos: at, Cmds: []*parse.CommandNode{command(guard, at, argument)}}
}

// isTooHardToParse reports whether Go's parser could overflow its stack on a text, or take far too long.
// It recurses into each block and each `else if`, and goes through all variables at each use of one.
func isTooHardToParse(text string) bool {
	const mostComparisons, mostBranches = 1 << 26, 10 * deepestNesting
	if strings.Count(text, "=")*strings.Count(text, "$") > mostComparisons || strings.Count(text, "else") > mostBranches {
		return true
	}
	isTooDeep := func(action gotmpl.Action) bool { return action.Depth > deepestNesting }
	return strings.Count(text, "{{") > deepestNesting && slices.ContainsFunc(gotmpl.Actions(text), isTooDeep)
}

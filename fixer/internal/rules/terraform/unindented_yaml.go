package terraform

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/hclcode"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// UnindentedYAML finds a yamlencode() whose lines do not follow the indentation of the text around it.
var UnindentedYAML = &rule.Rule{
	Name:    "yamlencode-not-indented",
	Summary: "`${yamlencode(…)}` stands indented in a string, and only its first line is.",
	Explanation: "Its other lines start at the margin. A list then does not parse, and a map's keys leave their parent. " +
		"`indent()` moves them. After a key on the same line, only `jsonencode()` fits. " +
		"It is an error where the file shows that the value cannot parse there, and else a warning.",
	Effects: inBothModes(rule.Refuses,
		"did not find expected '-' indicator",
		"did not find expected key",
		"mapping values are not allowed in this context",
		"block sequence entries are not allowed in this context",
	),
	Example: rule.Example{
		Path: "main.tf",
		Bad: `locals {
  values = <<-YAML
    zones:
      ${yamlencode(["north", "south"])}
  YAML
}
`,
		Was:     `yamlencode(["north", "south"])`,
		Becomes: `indent(2, yamlencode(["north", "south"]))`,
	},
	Checks: []rule.Check{rule.TextCheck{Language: classify.TerraformCode, Run: findUnindentedYAML}},
}

func findUnindentedYAML(f *rule.Text) {
	if !strings.Contains(f.Text, "yamlencode") {
		return
	}
	body, complaint := hclcode.Parse(f.Text)
	if complaint != nil {
		return
	}
	locals := hclcode.LocalValues(body)
	// The visitor returns no diagnostics.
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		if template, ok := node.(*hclsyntax.TemplateExpr); ok {
			checkTemplate(f, template, locals)
		}
		return nil
	})
}

// checkTemplate checks each yamlencode() that has only literal text before it on its line.
// The parser has already taken off the margin of a `<<-` here-document.
func checkTemplate(f *rule.Text, template *hclsyntax.TemplateExpr, locals map[string]hclsyntax.Expression) {
	lead, isKnown := "", false
	for _, part := range template.Parts {
		if text, isText := hclcode.LiteralText(part); isText {
			lineStart := strings.LastIndexByte(text, '\n') + 1
			if lineStart > 0 {
				lead, isKnown = "", true
			}
			lead += text[lineStart:]
			continue
		}
		call, isCall := part.(*hclsyntax.FunctionCallExpr)
		if isKnown && isCall && call.Name == "yamlencode" && len(call.Args) == 1 {
			checkEncoding(f, call, lead, valueOf(call.Args[0], locals))
		}
		isKnown = false
	}
}

// valueOf follows an expression to the local value that it names, if the file has that.
func valueOf(expr hclsyntax.Expression, locals map[string]hclsyntax.Expression) hclsyntax.Expression {
	name, ok := expr.(*hclsyntax.ScopeTraversalExpr)
	if !ok || len(name.Traversal) != longestSureName || name.Traversal.RootName() != "local" {
		return expr
	}
	if step, ok := name.Traversal[1].(hcl.TraverseAttr); ok && locals[step.Name] != nil {
		return locals[step.Name]
	}
	return expr
}

func checkEncoding(f *rule.Text, call *hclsyntax.FunctionCallExpr, lead string, value hclsyntax.Expression) {
	span := hclcode.Span(call)
	lines, isSure := linesOf(value)
	_, isList := value.(*hclsyntax.TupleConsExpr)
	standsAlone := lead != "" && strings.Trim(strings.ReplaceAll(lead, "- ", ""), " ") == ""
	followsKey := strings.HasSuffix(lead, ": ") && !strings.Contains(lead, "#")
	switch {
	case followsKey && len(entriesOf(value)) > 0:
		name := tree.Splice(span.Start, span.Start+len(call.Name), "jsonencode")
		f.Report(rule.Problem{
			Span:    span,
			Message: "`yamlencode` writes a block, which cannot start on the line of its key",
			Fixes:   []*rule.Fix{{Title: "use jsonencode()", Change: name, Unwraps: true}},
		})
	case standsAlone && (lines > 1 || !isSure):
		opening := tree.Splice(span.Start, span.Start, fmt.Sprintf("indent(%d, ", len(lead)))
		problem := rule.Problem{
			Span:    span,
			Message: "only the first line that `yamlencode` writes is indented",
			Fixes:   rule.Review("indent the others too", tree.Join(opening, tree.Splice(span.End, span.End, ")"))),
		}
		if !isList || lines <= 1 {
			problem.Effects = inBothModes(rule.Misreads)
		}
		f.Report(problem)
	}
}

// linesOf returns how many lines yamlencode writes for a value at least, and whether it is sure to write no more.
func linesOf(value hclsyntax.Expression) (lines int, isSure bool) {
	entries := entriesOf(value)
	switch value.(type) {
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
	case *hclsyntax.LiteralValueExpr, *hclsyntax.TemplateExpr:
		return 1, true
	default:
		return 1, false
	}
	_, isMap := value.(*hclsyntax.ObjectConsExpr)
	isSure = true
	for _, entry := range entries {
		entryLines, entryIsSure := linesOf(entry)
		lines += entryLines
		isSure = isSure && entryIsSure
		// A block starts below its key, but on the line of its dash.
		if isMap && len(entriesOf(entry)) > 0 {
			lines++
		}
	}
	return max(lines, 1), isSure
}

// entriesOf returns the values of a list or a map that is written out, or else none.
func entriesOf(value hclsyntax.Expression) []hclsyntax.Expression {
	var entries []hclsyntax.Expression
	switch value := value.(type) {
	case *hclsyntax.TupleConsExpr:
		entries = value.Exprs
	case *hclsyntax.ObjectConsExpr:
		for _, item := range value.Items {
			entries = append(entries, item.ValueExpr)
		}
	}
	return entries
}

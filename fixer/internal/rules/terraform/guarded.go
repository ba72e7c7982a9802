package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/yamend/yamend/fixer/internal/hclcode"
	"github.com/yamend/yamend/model"
)

// This file says whether the E of a can(E) may fail, in what words, and where something else keeps it from that.

// mayFail is false for a literal, and for a mere name such as `var.size`. Terraform checks that before it evaluates.
func mayFail(expr hclsyntax.Expression) bool {
	switch expr := withoutParentheses(expr).(type) {
	case *hclsyntax.LiteralValueExpr:
		return false
	case *hclsyntax.TemplateExpr:
		return !expr.IsStringLiteral()
	case *hclsyntax.ScopeTraversalExpr:
		isDeclared := slices.Contains(declaredRoots, expr.Traversal.RootName())
		return len(expr.Traversal) > 1 && (!isDeclared || len(expr.Traversal) > longestSureName)
	case *hclsyntax.FunctionCallExpr:
		hasFallback := expr.Name == "try" && len(expr.Args) > 0 && !mayFail(expr.Args[len(expr.Args)-1])
		return expr.Name != "can" && !hasFallback
	}
	return true
}

var declaredRoots = []string{"var", "local", "module", "each", "count", "path", "terraform"}

// complaintAbout returns the likeliest of Terraform's messages for an expression that fails.
func complaintAbout(expr hclsyntax.Expression) string {
	switch expr := withoutParentheses(expr).(type) {
	case *hclsyntax.FunctionCallExpr:
		if strings.HasPrefix(expr.Name, "to") {
			return badArgument // the conversions, such as tonumber
		}
		return `Call to function "` + expr.Name + `" failed`
	case *hclsyntax.IndexExpr:
		return badIndex
	case *hclsyntax.ScopeTraversalExpr:
		return complaintAboutStep(expr.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return complaintAboutStep(expr.Traversal)
	}
	return badAttribute
}

func complaintAboutStep(steps hcl.Traversal) string {
	if _, isIndex := steps[len(steps)-1].(hcl.TraverseIndex); isIndex {
		return badIndex
	}
	return badAttribute
}

const (
	badArgument  = "Invalid function argument"
	badIndex     = "Invalid index"
	badAttribute = "Unsupported attribute"
)

// shelterOf returns the part of a node whose errors count only where a condition holds, and that condition.
// Those are the results of `C ? A : B`, and what a `for` with an `if` gives.
func shelterOf(node hclsyntax.Node) (sheltered model.Span, condition hclsyntax.Expression) {
	switch node := node.(type) {
	case *hclsyntax.ConditionalExpr:
		return model.Span{Start: hclcode.Span(node.TrueResult).Start, End: hclcode.Span(node).End}, node.Condition
	case *hclsyntax.ForExpr:
		return model.Span{Start: hclcode.Span(node.CollExpr).End, End: hclcode.Span(node.ValExpr).End}, node.CondExpr
	}
	return model.Span{}, nil
}

// shelters reports whether a node keeps a subject from failing at an offset, by a condition that tries it first.
func (g *guardFinder) shelters(node hclsyntax.Node, subject string, at int) bool {
	sheltered, condition := shelterOf(node)
	if condition == nil || at < sheltered.Start || at >= sheltered.End {
		return false
	}
	source := g.source(condition)
	return strings.Contains(source, "can("+subject) || strings.Contains(source, "try("+subject)
}

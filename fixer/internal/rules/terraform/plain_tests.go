package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// longestSureName is the two steps of `var.name`, which Terraform checks before it evaluates anything.
const longestSureName = 2

func isCondition(node hclsyntax.Node) bool {
	attribute, ok := node.(*hclsyntax.Attribute)
	return ok && attribute.Name == "condition"
}

// arePlainTests reports whether expressions only ask what a guarded subject is or holds.
// Anything more can fail for a reason of its own, and try() would hide that from the author.
func (g *guardFinder) arePlainTests(exprs []hclsyntax.Expression, subject string) bool {
	return !slices.ContainsFunc(exprs, func(expr hclsyntax.Expression) bool { return !g.isPlainTest(expr, subject) })
}

func (g *guardFinder) isPlainTest(expr hclsyntax.Expression, subject string) bool {
	if g.source(expr) == subject {
		return true
	}
	switch expr := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return true
	case *hclsyntax.ScopeTraversalExpr:
		root := expr.Traversal.RootName()
		isDeclared := root == "var" || root == "local"
		return len(expr.Traversal) == 1 || isDeclared && len(expr.Traversal) == longestSureName
	case *hclsyntax.TemplateExpr:
		return expr.IsStringLiteral() || len(expr.Parts) == 0
	case *hclsyntax.TupleConsExpr:
		return g.arePlainTests(expr.Exprs, subject)
	case *hclsyntax.ParenthesesExpr:
		return g.isPlainTest(expr.Expression, subject)
	case *hclsyntax.UnaryOpExpr:
		return expr.Op == hclsyntax.OpLogicalNot && g.isPlainTest(expr.Val, subject)
	case *hclsyntax.FunctionCallExpr:
		if isCall(expr, "can", "try") {
			return true
		}
		return isCall(expr, "length", "keys", "contains") && g.arePlainTests(expr.Args, subject)
	case *hclsyntax.BinaryOpExpr:
		return takesAnyOperands(expr) && g.arePlainTests([]hclsyntax.Expression{expr.LHS, expr.RHS}, subject)
	}
	return false
}

// takesAnyOperands is false for arithmetic or an order on what may be no number.
func takesAnyOperands(expr *hclsyntax.BinaryOpExpr) bool {
	switch expr.Op {
	case hclsyntax.OpEqual, hclsyntax.OpNotEqual, hclsyntax.OpLogicalAnd, hclsyntax.OpLogicalOr:
		return true
	}
	return isCount(expr.LHS) && isCount(expr.RHS)
}

func isCount(expr hclsyntax.Expression) bool {
	_, isLiteral := withoutParentheses(expr).(*hclsyntax.LiteralValueExpr)
	return isLiteral || isCall(withoutParentheses(expr), "length")
}

// Package terraform holds the rules on Terraform code, and on where `yamldecode` differs from kubectl.
package terraform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/hclcode"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// lastEager is the last Terraform that reports errors from both sides of && and ||.
const lastEager = 111

func both(effect func(model.Consumer, ...string) rule.Effect, says ...string) []rule.Effect {
	return []rule.Effect{effect(model.Terraform, says...), effect(model.TerraformSplit, says...)}
}

var guardSays = []string{"missing start of document", "Unsupported attribute", "Call to function \"…\" failed", "Invalid index", "Attempt to get attribute from null value"}

// CanGuard finds a can() that does not protect what it seems to.
var CanGuard = &rule.Rule{
	Name:    "can-does-not-guard",
	Summary: "`can(E) && …E…` or `!can(E) || …E…` fails where E fails.",
	Explanation: "Before 1.12 Terraform evaluates both sides of `&&` and `||`, and reports the errors of either. The guard is then false, and the second E fails all the same. " +
		"`try(…, false)` gives the result that was meant in every release. It also swallows any other error, " +
		"so it is safe only around a plain test of E, and never where a validation would then pass. " +
		"A module's `required_version` is honoured.",
	Effects: []rule.Effect{rule.Refuses(model.Terraform, guardSays...).Between(0, lastEager), rule.Refuses(model.TerraformSplit, guardSays...).Between(0, lastEager)},
	Example: rule.Example{Path: "main.tf", For: "terraform@1.5", Bad: "locals {\n  filled = can(yamldecode(var.text)) && length(yamldecode(var.text)) > 0\n}\n",
		Was: "can(yamldecode(var.text)) && length(yamldecode(var.text)) > 0", Becomes: "try(length(yamldecode(var.text)) > 0, false)"},
	Checks: []rule.Check{rule.TextCheck{Language: classify.TerraformCode, Run: findCanGuard}},
}

func findCanGuard(f *rule.Text) {
	if !strings.Contains(f.Text, "can") {
		return
	}
	if body, err := hclcode.Parse(f.Text); err == nil {
		_ = hclsyntax.Walk(body, &guardFinder{text: f, inChain: map[hclsyntax.Node]bool{}}) // the finder returns no diagnostics
	}
}

type guardFinder struct {
	text *rule.Text
	// protected counts the try() and can() calls around the node.
	protected int
	// conditions counts the `condition` attributes around the node, which refuse bad input.
	conditions int
	inChain    map[hclsyntax.Node]bool
}

func call(node hclsyntax.Node, names ...string) *hclsyntax.FunctionCallExpr {
	if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && slices.Contains(names, call.Name) {
		return call
	}
	return nil
}

func (g *guardFinder) Enter(node hclsyntax.Node) hcl.Diagnostics {
	if call(node, "try", "can") != nil {
		g.protected++
	}
	if isCondition(node) {
		g.conditions++
	}
	if chain, ok := node.(*hclsyntax.BinaryOpExpr); ok && g.protected == 0 && !g.inChain[node] && (chain.Op == hclsyntax.OpLogicalAnd || chain.Op == hclsyntax.OpLogicalOr) {
		g.checkChain(g.operands(chain, chain.Op), chain.Op == hclsyntax.OpLogicalOr)
	}
	return nil
}

func (g *guardFinder) Exit(node hclsyntax.Node) hcl.Diagnostics {
	if call(node, "try", "can") != nil {
		g.protected--
	}
	if isCondition(node) {
		g.conditions--
	}
	return nil
}

func (g *guardFinder) operands(expr hclsyntax.Expression, op *hclsyntax.Operation) []hclsyntax.Expression {
	if chain, ok := expr.(*hclsyntax.BinaryOpExpr); ok && chain.Op == op {
		g.inChain[chain] = true
		return append(g.operands(chain.LHS, op), g.operands(chain.RHS, op)...)
	}
	return []hclsyntax.Expression{expr}
}

func unwrap(expr hclsyntax.Expression) hclsyntax.Expression {
	for {
		inner, ok := expr.(*hclsyntax.ParenthesesExpr)
		if !ok {
			return expr
		}
		expr = inner.Expression
	}
}

// guarded returns the E of can(E), or of !can(E) in a chain of ||.
func guarded(expr hclsyntax.Expression, negated bool) hclsyntax.Expression {
	expr = unwrap(expr)
	if not, ok := expr.(*hclsyntax.UnaryOpExpr); ok && negated && not.Op == hclsyntax.OpLogicalNot {
		expr, negated = unwrap(not.Val), false
	}
	if guard := call(expr, "can"); guard != nil && len(guard.Args) == 1 && !negated {
		return guard.Args[0]
	}
	return nil
}

func (g *guardFinder) checkChain(operands []hclsyntax.Expression, negated bool) {
	for i, operand := range operands {
		subject := guarded(operand, negated)
		if subject == nil {
			continue
		}
		// The guard is dropped, and try() goes round everything from the next operand to the last that uses E.
		last := -1
		for j := i + 1; j < len(operands); j++ {
			if g.uses(operands[j], g.source(subject)) {
				last = j
			}
		}
		if last < 0 {
			continue
		}
		guard, first, end := hclcode.Span(operand), hclcode.Span(operands[i+1]), hclcode.Span(operands[last]).End
		opening := tree.Splice(guard.Start, first.Start, "try(")
		if between := g.text.Text[guard.Start:first.Start]; strings.Contains(between, "#") || strings.Contains(between, "//") || strings.Contains(between, "/*") {
			opening = tree.Splice(guard.Start, guard.Start, "try(") // the guard stays, and with it the comment
		}
		letsInputPass := negated && g.conditions > 0
		safe := !letsInputPass && g.arePlainTests(operands[i+1:last+1], g.source(subject))
		change := tree.Join(opening, tree.Splice(end, end, ", "+strconv.FormatBool(negated)+")"))
		g.text.Report(rule.Problem{Span: guard, Message: "this can() does not keep the same expression from failing again after it",
			Fixes: []*rule.Fix{{Title: "use try()", Safe: safe, Change: change, Cosmetic: true, Unwraps: true}}})
		return
	}
}

// source returns an expression without white space, so that layout does not count.
func (g *guardFinder) source(node hclsyntax.Node) string {
	return strings.Join(strings.Fields(g.text.Text[hclcode.Span(node).Start:hclcode.Span(node).End]), "")
}

// uses reports whether an operand evaluates an expression, or reaches into it, outside any try() or can().
func (g *guardFinder) uses(operand hclsyntax.Expression, subject string) bool {
	if !strings.Contains(g.source(operand), subject) {
		return false
	}
	found, protectedUntil := false, 0
	_ = hclsyntax.VisitAll(operand, func(node hclsyntax.Node) hcl.Diagnostics {
		if call(node, "try", "can") != nil {
			protectedUntil = max(protectedUntil, hclcode.Span(node).End)
		}
		if hclcode.Span(node).Start >= protectedUntil && strings.HasPrefix(g.text.Text[hclcode.Span(node).Start:], subject[:1]) {
			rest, starts := strings.CutPrefix(g.source(node), subject)
			found = found || starts && (rest == "" || rest[0] == '.' || rest[0] == '[')
		}
		return nil
	})
	return found
}

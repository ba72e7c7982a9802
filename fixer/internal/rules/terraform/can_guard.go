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

// CanGuard finds a can() that does not protect what it seems to.
var CanGuard = &rule.Rule{
	Name:    "can-does-not-guard",
	Summary: "`can(E) && …E…` or `!can(E) || …E…` fails where E fails.",
	Explanation: "Terraform before 1.12, and OpenTofu before 1.10, " +
		"evaluate both sides of `&&` and `||`, and report the errors of either. " +
		"The guard is then false, and the second E fails all the same. " +
		"`try(…, false)` gives the result that was meant in every release. It also swallows any other error, " +
		"so it is safe only around a plain test of E, and never where a validation would then pass. " +
		"A module's `required_version` is honoured.",
	Effects: failsUpTo(lastEager, guardSays),
	Example: rule.Example{
		Path: "main.tf",
		For:  "terraform@1.5",
		Bad: `locals {
  filled = can(yamldecode(var.text)) && length(yamldecode(var.text)) > 0
}
`,
		Was:     "can(yamldecode(var.text)) && length(yamldecode(var.text)) > 0",
		Becomes: "try(length(yamldecode(var.text)) > 0, false)",
	},
	Checks: []rule.Check{rule.TextCheck{Language: classify.TerraformCode, Run: findUselessGuards}},
}

// The last Terraform and the last OpenTofu that report errors from both sides of && and ||.
const (
	lastEager         = 111
	lastEagerOpenTofu = 109
)

var guardSays = []string{
	`Call to function "…" failed`,
	"missing start of document",
	badAttribute,
	badIndex,
	badArgument,
	"Attempt to get attribute from null value",
}

func failsUpTo(last model.Release, says []string) []rule.Effect {
	return []rule.Effect{
		rule.Refuses(model.Terraform, says...).Between(0, last),
		rule.Refuses(model.TerraformSplit, says...).Between(0, last),
	}
}

func findUselessGuards(f *rule.Text) {
	if !strings.Contains(f.Text, "can") {
		return
	}
	body, err := hclcode.Parse(f.Text)
	if err != nil {
		return
	}
	// The finder returns no diagnostics.
	_ = hclsyntax.Walk(body, &guardFinder{text: f, inChain: map[hclsyntax.Node]bool{}})
}

// guardFinder walks a file, and checks each chain of && or of || once.
type guardFinder struct {
	text *rule.Text
	// protected counts the try() and can() calls around the node.
	protected int
	// conditions counts the `condition` attributes around the node, which refuse bad input.
	conditions int
	// choices are the conditionals and `for` expressions around the node.
	choices []hclsyntax.Node
	// inChain holds the operators of the chains that have been checked.
	inChain map[hclsyntax.Node]bool
}

// Enter implements hclsyntax.Walker.
func (g *guardFinder) Enter(node hclsyntax.Node) hcl.Diagnostics {
	if isCall(node, "try", "can") {
		g.protected++
	}
	if isCondition(node) {
		g.conditions++
	}
	if _, condition := shelterOf(node); condition != nil {
		g.choices = append(g.choices, node)
	}
	chain, isBinary := node.(*hclsyntax.BinaryOpExpr)
	if !isBinary || g.protected > 0 || g.inChain[node] {
		return nil
	}
	if chain.Op == hclsyntax.OpLogicalAnd || chain.Op == hclsyntax.OpLogicalOr {
		g.checkChain(g.operands(chain, chain.Op), chain.Op == hclsyntax.OpLogicalOr)
	}
	return nil
}

// Exit implements hclsyntax.Walker.
func (g *guardFinder) Exit(node hclsyntax.Node) hcl.Diagnostics {
	if isCall(node, "try", "can") {
		g.protected--
	}
	if isCondition(node) {
		g.conditions--
	}
	if _, condition := shelterOf(node); condition != nil {
		g.choices = g.choices[:len(g.choices)-1]
	}
	return nil
}

// isCall reports whether a node calls one of some functions.
func isCall(node hclsyntax.Node, functions ...string) bool {
	call, ok := node.(*hclsyntax.FunctionCallExpr)
	return ok && slices.Contains(functions, call.Name)
}

// operands lists the operands of a chain of one operator, and marks the chain as checked.
func (g *guardFinder) operands(expr hclsyntax.Expression, op *hclsyntax.Operation) []hclsyntax.Expression {
	chain, ok := expr.(*hclsyntax.BinaryOpExpr)
	if !ok || chain.Op != op {
		return []hclsyntax.Expression{expr}
	}
	g.inChain[chain] = true
	return append(g.operands(chain.LHS, op), g.operands(chain.RHS, op)...)
}

// checkChain reports the first guard whose expression a later operand uses. In a chain of ||, guards are negated.
func (g *guardFinder) checkChain(operands []hclsyntax.Expression, negated bool) {
	for i, operand := range operands {
		guarded := guardedBy(operand, negated)
		if guarded == nil || !mayFail(guarded) {
			continue
		}
		subject := g.source(guarded)
		dependents := g.upToLastUse(operands[i+1:], subject)
		if len(dependents) > 0 {
			g.report(operand, guarded, dependents, negated)
			return
		}
	}
}

// guardedBy returns the E of can(E), or of !can(E) where guards are negated. It returns nil for anything else.
func guardedBy(expr hclsyntax.Expression, negated bool) hclsyntax.Expression {
	expr = withoutParentheses(expr)
	if negated {
		not, ok := expr.(*hclsyntax.UnaryOpExpr)
		if !ok || not.Op != hclsyntax.OpLogicalNot {
			return nil
		}
		expr = withoutParentheses(not.Val)
	}
	call, ok := expr.(*hclsyntax.FunctionCallExpr)
	if !ok || call.Name != "can" || len(call.Args) != 1 {
		return nil
	}
	return call.Args[0]
}

func withoutParentheses(expr hclsyntax.Expression) hclsyntax.Expression {
	for {
		inner, ok := expr.(*hclsyntax.ParenthesesExpr)
		if !ok {
			return expr
		}
		expr = inner.Expression
	}
}

// source returns an expression without white space, so that layout does not count.
func (g *guardFinder) source(node hclsyntax.Node) string {
	span := hclcode.Span(node)
	return strings.Join(strings.Fields(g.text.Text[span.Start:span.End]), "")
}

// upToLastUse returns the operands up to the last that uses a subject, or none.
func (g *guardFinder) upToLastUse(operands []hclsyntax.Expression, subject string) []hclsyntax.Expression {
	for i, operand := range slices.Backward(operands) {
		if g.uses(operand, subject) {
			return operands[:i+1]
		}
	}
	return nil
}

// uses reports whether an operand evaluates an expression, or reaches into it, where nothing else guards it.
func (g *guardFinder) uses(operand hclsyntax.Expression, subject string) bool {
	if !strings.Contains(g.source(operand), subject) {
		return false
	}
	found := false
	protectedUntil := 0
	choices := slices.Clone(g.choices)
	// The visitor returns no diagnostics.
	_ = hclsyntax.VisitAll(operand, func(node hclsyntax.Node) hcl.Diagnostics {
		span := hclcode.Span(node)
		if isCall(node, "try", "can") {
			protectedUntil = max(protectedUntil, span.End)
		}
		if _, condition := shelterOf(node); condition != nil {
			choices = append(choices, node)
		}
		// The first character rules out most nodes, before their source is built.
		mayMatch := strings.HasPrefix(g.text.Text[span.Start:], subject[:1])
		if !found && span.Start >= protectedUntil && mayMatch && reachesInto(g.source(node), subject) {
			shelters := func(choice hclsyntax.Node) bool { return g.shelters(choice, subject, span.Start) }
			found = !slices.ContainsFunc(choices, shelters)
		}
		return nil
	})
	return found
}

// reachesInto reports whether an expression is the subject, or an attribute or element of it.
func reachesInto(expr, subject string) bool {
	rest, found := strings.CutPrefix(expr, subject)
	if !found {
		return false
	}
	return rest == "" || rest[0] == '.' || rest[0] == '['
}

// report offers to drop a guard, and to put try() around the operands that depend on it.
func (g *guardFinder) report(guard, guarded hclsyntax.Expression, dependents []hclsyntax.Expression, negated bool) {
	span := hclcode.Span(guard)
	start := hclcode.Span(dependents[0]).Start
	end := hclcode.Span(dependents[len(dependents)-1]).End
	if holdsComment(g.text.Text[span.Start:start]) {
		// The guard stays, and with it the comment.
		start = span.Start
	}
	opening := tree.Splice(span.Start, start, "try(")
	closing := tree.Splice(end, end, ", "+strconv.FormatBool(negated)+")")
	letsInputPass := negated && g.conditions > 0
	last := model.Release(lastEager)
	if g.text.OpenTofu {
		last = lastEagerOpenTofu
	}
	g.text.Report(rule.Problem{
		Span:    span,
		Effects: failsUpTo(last, append([]string{complaintAbout(guarded)}, guardSays...)),
		Message: "this can() does not keep the same expression from failing again after it",
		Fixes: []*rule.Fix{{
			Title:    "use try()",
			Safe:     !letsInputPass && g.arePlainTests(dependents, g.source(guarded)),
			Change:   tree.Join(opening, closing),
			Cosmetic: true,
			Unwraps:  true,
		}},
	})
}

func holdsComment(code string) bool {
	return strings.Contains(code, "#") || strings.Contains(code, "//") || strings.Contains(code, "/*")
}

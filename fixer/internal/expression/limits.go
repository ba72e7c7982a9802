package expression

import (
	"errors"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
)

// CEL's type checker has no budget of its own. Its time grows with the square of an expression's length, faster
// still with its depth, and each map such as {x: x} can double a type. Real expressions are far within these limits.
const (
	longest          = 12_000
	deepest          = 64
	mostComputedKeys = 8
)

// ErrTooComplex says that an expression was left alone, since checking it could take very long.
var ErrTooComplex = errors.New("it is too long or too deeply nested")

// compileWithinLimits parses and checks an expression. The issues are what is wrong with it.
func compileWithinLimits(env *cel.Env, text string) (*cel.Ast, *cel.Issues, error) {
	if len(text) > longest {
		return nil, nil, ErrTooComplex
	}
	parsed, issues := env.Parse(text)
	if len(issues.Errors()) > 0 {
		return nil, issues, nil
	}
	depth := ast.Heights(parsed.NativeRep())[parsed.NativeRep().Expr().ID()]
	if depth > deepest || computedKeys(parsed) > mostComputedKeys {
		return nil, nil, ErrTooComplex
	}
	checked, issues := env.Check(parsed)
	return checked, issues, nil
}

// computedKeys counts the maps in an expression whose first key is no literal.
func computedKeys(parsed *cel.Ast) (count int) {
	ast.PreOrderVisit(parsed.NativeRep().Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() != ast.MapKind || e.AsMap().Size() == 0 {
			return
		}
		if e.AsMap().Entries()[0].AsMapEntry().Key().Kind() != ast.LiteralKind {
			count++
		}
	}))
	return count
}

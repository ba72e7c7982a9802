package hclcode

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var (
	openers = []hclsyntax.TokenType{
		hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen,
		hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl,
	}
	closers = []hclsyntax.TokenType{
		hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd,
	}
	// links each add a level to their expression with no bracket around it, as in `!!a`, `a + b + c` and `a[*][*]`.
	links = []hclsyntax.TokenType{
		hclsyntax.TokenBang, hclsyntax.TokenQuestion, hclsyntax.TokenAnd, hclsyntax.TokenOr,
		hclsyntax.TokenPlus, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
		hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
		hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq, hclsyntax.TokenOBrack, hclsyntax.TokenTemplateControl,
	}
)

// depthOf returns about how deep a text's expressions nest. It goes by tokens, so strings and comments do not count.
func depthOf(text string) int {
	tokens, _ := hclsyntax.LexConfig([]byte(text), "", hcl.InitialPos) // the parser has the same complaints
	// around holds the depth at which each open bracket stands. The first is for the file itself.
	around := []int{0}
	depth, greatest := 0, 0
	for _, token := range tokens {
		if slices.Contains(links, token.Type) {
			depth++
		}
		innermost := len(around) - 1
		switch {
		case slices.Contains(openers, token.Type):
			around = append(around, depth)
			depth++
		case slices.Contains(closers, token.Type) && innermost > 0:
			depth, around = around[innermost], around[:innermost]
		case token.Type == hclsyntax.TokenComma, token.Type == hclsyntax.TokenEqual:
			depth = around[innermost] + 1 // the next expression starts afresh
		}
		greatest = max(greatest, depth)
	}
	return greatest
}

// Package syntax holds the rules on text that does not parse, or parses into the wrong shape.
// Most of them only put into words what the layout search has found.
package syntax

import (
	"github.com/yamend/yamend/fixer/internal/rule"
)

const (
	mappingValues = "mapping values are not allowed in this context"
	expectedKey   = "did not find expected key"
	expectedDash  = "did not find expected '-' indicator"
	expectedColon = "could not find expected ':'"
	badToken      = "found character that cannot start any token"
	endOfStream   = "found unexpected end of stream"
	expectedComma = "did not find expected ',' or"
	cannotDecode  = "cannot unmarshal"
	unknownField  = "unknown field"
)

func unparsable(says ...string) []rule.Effect {
	return []rule.Effect{rule.Refuses(rule.Everyone, says...)}
}

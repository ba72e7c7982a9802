// Package syntax holds the rules on text that does not parse, or parses into the wrong shape.
// Most of them only put into words what the layout search has found.
package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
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

// reports makes the check of a rule that reports one cause.
func reports(cause layout.Cause) func(*rule.Document) {
	return func(d *rule.Document) { reportCause(d, cause) }
}

func reportCause(d *rule.Document, cause layout.Cause) {
	if d.Repair == nil || len(d.Repair.Readings) == 0 {
		return
	}
	for _, fault := range d.Repair.Readings[0].Faults {
		if fault.Cause == cause {
			d.Report(rule.Problem{Span: fault.Span, Message: fault.Message, Effects: damageEffects(d), Fixes: d.Repairs()})
		}
	}
}

func damageEffects(d *rule.Document) []rule.Effect {
	switch {
	case d.Broken != nil:
		return unparsable(d.Broken.Message)
	case d.Dropped || d.Refused:
		return unparsable()
	}
	return []rule.Effect{rule.Misreads(rule.Everyone)}
}

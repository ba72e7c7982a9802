// Package documents holds the rules on how a file is cut into documents, encoded and headed.
package documents

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// The consumers' own messages that several rules quote.
const (
	kubeadmNoKind   = "kind and apiVersion is mandatory"
	terraformNoDoc  = "missing start of document"
	terraformSecond = "unexpected extra content after value"
	badSeparator    = "invalid Yaml document separator"
	noDocumentStart = "did not find expected <document start>"
)

// consumersRefuse is for text that is good YAML, but that no consumer cuts as YAML says.
func consumersRefuse(says ...string) []rule.Effect {
	var effects []rule.Effect
	for _, name := range model.Consumers() {
		effects = append(effects, rule.Refuses(name, says...))
	}
	return effects
}

// allRefuse adds the programs that read a file of their own. Those cut nothing, and trip on what their parser does.
func allRefuse(says ...string) []rule.Effect {
	effects := consumersRefuse(says...)
	for _, program := range consumer.OwnFileReaders() {
		effects = append(effects, rule.Refuses(program, says...))
	}
	return effects
}

// except returns the effects on all but some consumers.
func except(effects []rule.Effect, consumers ...model.Consumer) []rule.Effect {
	return slices.DeleteFunc(slices.Clone(effects), func(effect rule.Effect) bool {
		return slices.Contains(consumers, effect.Consumer)
	})
}

// fewLines cuts a span down to the lines that a reader takes in at a glance.
func fewLines(text string, span model.Span) model.Span {
	const linesShown = 12
	lastLine := span.Start
	for range linesShown - 1 {
		lastLine = tree.NextLine(text, lastLine)
	}
	span.End = min(span.End, tree.LineEnd(text, lastLine))
	return span
}

// removeKeepingComments replaces some lines with the comments that they have.
func removeKeepingComments(text string, start, end int) tree.Change {
	return tree.Splice(start, end, tree.Comments(text[start:end]))
}

package complaint

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Comparison sets a message beside one checked file.
type Comparison struct {
	Message
	// Path and Text are those of the file.
	Path, Text string
	Consumer   model.Consumer
	Documents  []model.Document
}

// A finding's fit is a sum of points.
const (
	// mostForWords caps the points for the length of the words that match.
	mostForWords = 40
	// forRefusal is for a finding that the consumer does refuse.
	forRefusal = 30
	// forQuote is for a finding whose text the message quotes.
	forQuote = 20
	// forFile is for a finding in the template that the message names.
	forFile = 25
	// forLine is for a finding on the message's line. Each line between them costs one.
	forLine = 10

	shortestQuote = 3
	longestQuote  = 100
)

// Fit says how well a finding explains the message. It is 0 for one that does not.
func (c Comparison) Fit(f model.Finding) int {
	words := c.weights[f.Rule]
	if c.holds(f.Pattern) {
		words = max(words, len(f.Pattern))
	}
	// Helm names the template whose output it cannot read, whatever the slip.
	opening, _, _ := strings.Cut(f.Pattern, ": ")
	isOfSameOutput := f.Built != nil && strings.HasSuffix(opening, " "+f.Built.Name) && c.holds(opening)
	if isOfSameOutput {
		words = max(words, len(opening))
	}
	if words == 0 {
		return 0
	}
	fit := min(words, mostForWords)
	if f.Refused {
		fit += forRefusal
	}
	written := outline.Unquote(c.Text[f.Start:min(f.End, f.Start+longestQuote)])
	if len(written) >= shortestQuote && strings.Contains(c.text, written) {
		fit += forQuote
	}
	if isOfSameOutput || c.Consumer == model.Helm && c.holds("/"+filepath.Base(c.Path)+":") {
		fit += forFile
	}
	if c.Line > 0 && f.Built == nil {
		line := c.lineIn(f.Document)
		distance := max(line-f.EndLine, f.Line-line, 0)
		fit += max(0, forLine-distance)
	}
	return fit
}

// Rank returns some findings with those that explain the message first, and how many do.
func (c Comparison) Rank(findings []model.Finding) (ranked []model.Finding, matching int) {
	ranked = slices.Clone(findings)
	slices.SortStableFunc(ranked, func(a, b model.Finding) int {
		return cmp.Or(c.Fit(b)-c.Fit(a), cmp.Compare(b.Severity, a.Severity))
	})
	for matching < len(ranked) && c.Fit(ranked[matching]) > 0 {
		matching++
	}
	return ranked, matching
}

// Locate turns the consumer's line into the file's, or returns 0.
func (c Comparison) Locate(findings []model.Finding) int {
	ranked, matching := c.Rank(findings)
	switch {
	case c.Line == 0:
		return 0
	// The line is one of a text that was built, or else the message itself says whose it is.
	case matching > 0 && ranked[0].Built != nil, c.Consumer == model.Helm && c.holds("templates/"):
		return 0
	case matching > 0:
		return c.lineIn(ranked[0].Document)
	case len(c.Documents) == 1:
		return c.lineIn(0)
	}
	return 0
}

// lineIn counts the message's line from the start of a document.
func (c Comparison) lineIn(index int) int {
	document := c.Documents[index]
	first := document.Line
	// A marker on the file's first line stays with its document.
	if index == 0 && first == 2 || consumer.Named(c.Consumer).CountsLinesInFile {
		first = 1
	}
	line := first + c.Line - 1
	if c.holds("did not find expected") && !c.holds("did not find expected alphabetic") {
		line++ // the parser, unlike the scanner, counts from zero
	}
	return min(line, document.EndLine)
}

package syntax

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// PastedCharacter finds look-alikes of YAML's syntax.
var PastedCharacter = &rule.Rule{
	Name:    "pasted-character",
	Summary: "A no-break space, curly quote, typographic dash or invisible character stands where YAML has syntax.",
	Explanation: "Web pages, chat and word processors put these in. They look right and are read as text. " +
		"Within a quoted or block scalar, a comment or a sentence they are the author's, and stay.",
	Effects: unparsable(mappingValues, expectedColon, expectedKey, endOfStream, unknownField, cannotDecode),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Service + "  – port: 80\n",
		Was:     "–",
		Becomes: "-",
	},
	Checks: []rule.Check{
		rule.DamageCheck{Cause: layout.PastedCharacter},
		rule.TextCheck{Language: classify.HelmTemplate, Run: findPastedCharactersInTemplate},
	},
}

func findPastedCharactersInTemplate(f *rule.Text) {
	for _, line := range gotmpl.LiteralLines(f.Text) {
		literal, _, _ := strings.Cut(line.Text, "{{")
		mended, message := layout.MendCharacters(literal)
		if mended == literal {
			continue
		}
		span := model.Span{Start: line.Offset, End: line.Offset + len(literal)}
		replacement := tree.Splice(span.Start, span.End, mended)
		f.Report(rule.Problem{
			Span:    span,
			Message: message,
			Fixes:   rule.Review("replace the pasted characters with plain ones", replacement),
		})
	}
}

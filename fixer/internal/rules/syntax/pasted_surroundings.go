package syntax

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// PastedSurroundings finds what was copied along with the YAML.
var PastedSurroundings = &rule.Rule{
	Name:    "pasted-surroundings",
	Summary: "Markdown fences, a shell prompt, a here-document, line numbers or diff signs were pasted with the YAML.",
	Explanation: "The fix removes them, and turns any prose outside the fences into comments. " +
		"It is safe only at the edge of a document. It is for review within one, where the shell would have expanded " +
		"a variable, and for a diff that does not add a whole file. " +
		"A line that may have slid out of a block scalar is left to the repair search.",
	Effects: unparsable(mappingValues, expectedColon, badToken, expectedKey, "apiVersion not set"),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     "```yaml\n" + sample.Namespace + "```\n",
		Was:     "```yaml\n" + sample.Namespace + "```\n",
		Becomes: sample.Namespace,
	},
	Checks: []rule.Check{
		rule.TextCheck{Language: classify.YAML, Layer: rule.Surroundings, Run: findPastedSurroundings},
	},
}

func findPastedSurroundings(f *rule.Text) {
	if !hasOddMargin(f.Text) {
		return
	}
	lines := outline.Scan(f.Text)
	// A gutter hides what the lines are, so the wrappers are looked for only once it is gone.
	hasGutter := reportLineNumbers(f, lines)
	if !hasGutter {
		hasGutter = reportDiffSigns(f, lines)
	}
	if !hasGutter {
		reportWrappers(f, readPaste(lines, f.Manifest))
	}
}

// hasOddMargin spares a clean file a full scan: there, each line at the margin is a comment, item, bracket or key.
func hasOddMargin(text string) bool {
	first := strings.TrimLeft(text, " \t\r\n")
	if first != "" && strings.IndexByte("0123456789`", first[0]) >= 0 {
		return true
	}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, removedVersion) {
			return true
		}
		if strings.IndexByte(" \t\r\n#-{}]\"", line[0]) >= 0 {
			continue
		}
		line = strings.TrimRight(line, " \t\r\n")
		key, rest, hasColon := strings.Cut(line, ":")
		isEntry := hasColon && (rest == "" || rest[0] == ' ')
		if isEntry && !strings.ContainsAny(key, " @$+>") {
			continue
		}
		if line[0] == '+' || line[0] == '>' || wrapperOf(line) != noWrapper {
			return true
		}
	}
	return false
}

// reportWrappers reports the lines around the YAML. Those at the edges of documents share one fix.
// Each doubtful one has its own, so that it neither rides with them nor holds them back.
func reportWrappers(f *rule.Text, lines []pastedLine) {
	shared := &rule.Fix{Title: "remove what was pasted around the YAML", Safe: true, Unwraps: true}
	for _, line := range lines {
		shared.Safe = shared.Safe && line.wrapper != prose && !line.expands
		if line.wrapper == noWrapper {
			continue
		}
		fix := shared
		if line.doubtful {
			fix = &rule.Fix{Title: "remove it"}
		}
		removal := tree.Splice(line.Offset, tree.NextLine(f.Text, line.Offset), line.becomes)
		fix.Change.Edits = append(fix.Change.Edits, removal.Edits...)
		if wrapperNames[line.wrapper] != "" {
			f.Report(rule.Problem{
				Span:    model.Span{Start: line.Offset, End: line.Offset + len(line.Text)},
				Message: wrapperNames[line.wrapper] + " was pasted with the YAML",
				Fixes:   []*rule.Fix{fix},
			})
		}
	}
}

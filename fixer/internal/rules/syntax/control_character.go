package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// ControlCharacter finds what a terminal left in the text.
var ControlCharacter = &rule.Rule{
	Name:    "control-character",
	Summary: "The text holds colour codes or other control characters.",
	Explanation: "They come from saving coloured output, or from a paste into a terminal. " +
		"No YAML parser takes them anywhere, and none names a line. It is safe to remove the colours of output " +
		"whose keys are coloured too, the brackets of a paste, and a character that ends a comment or an empty line. " +
		"Any other is for review: in a value it may be meant, and elsewhere it may stand for a character or an edit.",
	Effects: unparsable("control characters are not allowed"),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.ConfigMap + "\x1b[36mimmutable\x1b[0m: true\n",
		Was:     "\x1b[36mimmutable\x1b[0m",
		Becomes: "immutable",
	},
	Checks: []rule.Check{rule.TextCheck{Language: classify.YAML, Layer: rule.ControlCodes, Run: findControlCharacter}},
}

func findControlCharacter(f *rule.Text) {
	if hasControl(f.Text) {
		reportControls(f, findControls(f.Text))
	}
}

// reportControls reports each run of lines with codes. Those that can only be a terminal's share one safe fix
// for the whole file. Each run of other codes has its own, for review.
func reportControls(f *rule.Text, controls []control) {
	keysAreColoured := false
	for _, c := range controls {
		keysAreColoured = keysAreColoured || c.isColour() && c.part == inStructure
	}
	var fromTerminal, doubtful []control
	for _, c := range controls {
		if c.isFromTerminal(keysAreColoured) {
			fromTerminal = append(fromTerminal, c)
		} else {
			doubtful = append(doubtful, c)
		}
	}
	removal := rule.Safe("remove the control characters", removeControls(fromTerminal))
	removal[0].Unwraps = true
	for _, run := range runsOfLines(f.Text, fromTerminal) {
		f.Report(rule.Problem{
			Span:    linesOf(f.Text, run),
			Message: "colour codes or other control characters stand in the text",
			Fixes:   removal,
		})
	}
	for _, run := range runsOfLines(f.Text, doubtful) {
		f.Report(rule.Problem{
			Span:    model.Span{Start: run[0].Start, End: run[len(run)-1].End},
			Message: "a control character stands here, which may be meant or may stand for something else",
			Fixes:   doubtfulControlFixes(f.Text, run),
		})
	}
}

// runsOfLines groups the codes that stand on the same or on adjoining lines.
func runsOfLines(text string, controls []control) [][]control {
	var runs [][]control
	first := 0
	for i, c := range controls {
		if i+1 == len(controls) || strings.Count(text[c.End:controls[i+1].Start], "\n") > 1 {
			runs = append(runs, controls[first:i+1])
			first = i + 1
		}
	}
	return runs
}

func linesOf(text string, run []control) model.Span {
	return model.Span{Start: tree.LineStart(text, run[0].Start), End: tree.LineEnd(text, run[len(run)-1].End)}
}

func removeControls(controls []control) tree.Change {
	var change tree.Change
	for _, c := range controls {
		change.Edits = append(change.Edits, model.Edit{Span: c.Span})
	}
	return change
}

// doubtfulControlFixes offers to do what the codes stood for, where that is known, and else to remove them.
func doubtfulControlFixes(text string, run []control) []*rule.Fix {
	removal := rule.Review("remove the control characters", removeControls(run))
	meant := removeControls(run)
	title := ""
	// A backspace erases nothing before floor, so that no two edits overlap.
	floor := tree.LineStart(text, run[0].Start)
	for i, c := range run {
		edit := &meant.Edits[i]
		switch {
		case c.code[0] == '\b' || c.code[0] == deleteCode:
			title = "erase what each backspace was meant to"
			for range len(c.code) {
				erased, size := utf8.DecodeLastRuneInString(text[floor:edit.Start])
				if erased != '\n' {
					edit.Start -= size
				}
			}
		case c.part == inDoubleQuotes:
			title = "write each as an escape"
			char, size := utf8.DecodeRuneInString(c.code)
			edit.Text = fmt.Sprintf(`\u%04x`, char) + c.code[size:]
		}
		floor = c.End
	}
	if title == "" {
		return removal
	}
	return append(rule.Review(title, meant), removal...)
}

// Package helm holds the rules on a chart's templates.
// They render nothing, and touch an action only where it is the fault.
package helm

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// TemplateSyntax reports a template that Helm cannot parse.
var TemplateSyntax = &rule.Rule{
	Name:    "template-syntax",
	Summary: "A chart's template does not parse.",
	Explanation: "yamend parses it with Go's own template parser and the names of Helm's functions. Where Helm " +
		"blames the end of the file or a later line, the finding is on the action or block that was left open.",
	Effects: []rule.Effect{
		rule.Refuses(model.Helm,
			"parse error at",
			"unexpected EOF",
			"unclosed action",
			`function "…" not defined`,
			"bad character",
		),
	},
	Example: rule.Example{
		For: "helm",
		Bad: sample.ConfigMap + `{{- if .Values.frozen }}
immutable: true
`,
	},
	Checks: []rule.Check{rule.TextCheck{Language: classify.HelmTemplate, Run: findTemplateSyntax}},
}

func findTemplateSyntax(f *rule.Text) {
	actions := gotmpl.Actions(f.Text)
	if len(foreignActions(f.Text, actions)) > 0 {
		f.Unreadable = true // another rule names the cause
		return
	}
	const name = "t"
	_, err := parse.Parse(name, f.Text, "", "", functions())
	if err == nil {
		return
	}
	f.Unreadable = true
	// The parser's error has no fields. It reads "template: NAME:LINE: MESSAGE".
	place, message, _ := strings.Cut(strings.TrimPrefix(err.Error(), "template: "+name+":"), ": ")
	number, _ := strconv.Atoi(place)
	start := min(model.IndexLines(f.Text).Start(number), len(f.Text)-1)
	f.Report(parseProblem(f.Text, actions, tree.LineSpan(f.Text, start), message))
}

// parseProblem traces the parser's complaint about a line to its cause.
func parseProblem(text string, actions []gotmpl.Action, line model.Span, message string) rule.Problem {
	problem := rule.Problem{
		Span:    line,
		Message: "the template does not parse: " + message,
		Effects: []rule.Effect{rule.Refuses(model.Helm, "parse error at (…): "+message)},
	}
	open := unclosedAction(text, actions)
	block := unclosedBlock(actions)
	quoted, isUndefined := strings.CutPrefix(message, `function "`)
	switch {
	case open >= 0 && open <= line.End:
		problem.Span = model.Span{Start: open, End: tree.LineEnd(text, open)}
		problem.Message = "this action is not closed with `}}`"
		problem.Fixes = closeAction(text, problem.Span)
	case block != nil && strings.Contains(message, "unexpected EOF"):
		problem.Span = block.Span
		problem.Message = "a block is never ended; this " + rule.Show(block.Word()) + " is the last one still open"
		problem.Help = "add `{{ end }}`"
	case isUndefined:
		function, _, _ := strings.Cut(quoted, `"`)
		problem.Fixes = renameFunction(text, line, function)
	}
	return problem
}

// unclosedAction returns the start of the first action that runs into another, or to the end, or -1.
func unclosedAction(text string, actions []gotmpl.Action) int {
	end := 0
	for _, action := range actions {
		runsIntoAnother := strings.Contains(action.Body, "\n") && strings.Contains(action.Body, "{{")
		mayHoldBraces := strings.Contains(action.Body, "`") || isComment(action)
		if runsIntoAnother && !mayHoldBraces {
			return action.Start
		}
		end = action.End
	}
	open := strings.Index(text[end:], "{{")
	if open < 0 {
		return -1
	}
	return end + open
}

// unclosedBlock returns the last action that opens a block and has no `end`, or nil.
func unclosedBlock(actions []gotmpl.Action) *gotmpl.Action {
	var open []*gotmpl.Action
	for i, action := range actions {
		switch action.Word() {
		case "if", "range", "with", "define", "block":
			open = append(open, &actions[i])
		case "end":
			open = open[:max(0, len(open)-1)]
		}
	}
	if len(open) == 0 {
		return nil
	}
	return open[len(open)-1]
}

func closeAction(text string, line model.Span) []*rule.Fix {
	rest := strings.TrimRight(text[line.Start:line.End], " \t")
	end := line.Start + len(rest)
	if strings.HasSuffix(rest, "}") {
		return rule.Review("add the missing brace", tree.Splice(end, end, "}"))
	}
	return rule.Review("close the action at the end of the line", tree.Splice(end, end, " }}"))
}

// renameFunction offers the functions whose names are near an unknown one.
func renameFunction(text string, line model.Span, name string) []*rule.Fix {
	column := strings.LastIndex(text[line.Start:line.End], name)
	if column < 0 {
		return nil
	}
	start := line.Start + column
	var fixes []*rule.Fix
	for _, near := range spell.Near(name, slices.Sorted(maps.Keys(functions()))) {
		fixes = append(fixes, rule.Review("write "+rule.Show(near), tree.Splice(start, start+len(name), near))...)
	}
	return fixes
}

// Package helm holds the rules on a chart's templates. They render nothing, and touch an action only where it is the fault.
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
	Explanation: "yamend parses it with Go's own template parser and the names of Helm's functions. Where Helm blames the end of the file or a later line, " +
		"the finding is on the action or block that was left open.",
	Effects: []rule.Effect{rule.Refuses(model.Helm, "parse error at", "unexpected EOF", "unclosed action", "function \"…\" not defined", "bad character")},
	Example: rule.Example{For: "helm", Bad: sample.ConfigMap + "{{- if .Values.frozen }}\nimmutable: true\n"},
	Checks:  []rule.Check{rule.TextCheck{Language: classify.HelmTemplate, Run: findTemplateSyntax}},
}

func findTemplateSyntax(f *rule.Text) {
	actions := gotmpl.Actions(f.Text)
	if len(foreignActions(f.Text, actions)) > 0 {
		f.Unreadable = true // another rule names the cause
		return
	}
	_, err := parse.Parse("t", f.Text, "", "", functions())
	if err == nil {
		return
	}
	f.Unreadable = true
	place, message, _ := strings.Cut(strings.TrimPrefix(err.Error(), "template: t:"), ": ")
	number, _ := strconv.Atoi(place)
	start := min(model.IndexLines(f.Text).Start(number), len(f.Text)-1)
	problem := rule.Problem{Span: tree.LineSpan(f.Text, start), Message: "the template does not parse: " + message, Effects: []rule.Effect{rule.Refuses(model.Helm, "parse error at (…): "+message)}}
	if open := unclosedAction(f.Text, actions); open >= 0 && open <= problem.End {
		problem.Span, problem.Message = model.Span{Start: open, End: tree.LineEnd(f.Text, open)}, "this action is not closed with `}}`"
		problem.Fixes = closeAction(f.Text, problem.Span)
	} else if block := unclosedBlock(actions); block != nil && strings.Contains(message, "unexpected EOF") {
		problem.Span, problem.Message, problem.Help = block.Span, "a block is never ended; this "+rule.Show(block.Word())+" is the last one still open", "add `{{ end }}`"
	} else if name, undefined := strings.CutPrefix(message, `function "`); undefined {
		name, _, _ = strings.Cut(name, `"`)
		problem.Fixes = renameFunction(f.Text, problem.Span, name)
	}
	f.Report(problem)
}

// unclosedAction returns the start of the first action that runs into another, or to the end, or -1.
func unclosedAction(text string, actions []gotmpl.Action) int {
	end := 0
	for _, a := range actions {
		if end = a.End; strings.Contains(a.Body, "\n") && strings.Contains(a.Body, "{{") && !strings.ContainsAny(a.Body, "`") && !strings.HasPrefix(a.Body, "/*") {
			return a.Start
		}
	}
	if open := strings.Index(text[end:], "{{"); open >= 0 {
		return end + open
	}
	return -1
}

func closeAction(text string, line model.Span) []*rule.Fix {
	rest := strings.TrimRight(text[line.Start:line.End], " \t")
	end := line.Start + len(rest)
	if strings.HasSuffix(rest, "}") {
		return rule.Review("add the missing brace", tree.Splice(end, end, "}"))
	}
	return rule.Review("close the action at the end of the line", tree.Splice(end, end, " }}"))
}

func unclosedBlock(actions []gotmpl.Action) *gotmpl.Action {
	var open []*gotmpl.Action
	for i, a := range actions {
		switch a.Word() {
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

func renameFunction(text string, line model.Span, name string) []*rule.Fix {
	var fixes []*rule.Fix
	source := text[line.Start:line.End]
	if at := strings.LastIndex(source, name); at >= 0 {
		for _, near := range spell.Near(name, slices.Sorted(maps.Keys(functions()))) {
			fixes = append(fixes, rule.Review("write "+rule.Show(near), tree.Splice(line.Start+at, line.Start+at+len(name), near))...)
		}
	}
	return fixes
}

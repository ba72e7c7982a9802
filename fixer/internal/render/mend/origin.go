package mend

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file leads from a span of the output to the text that wrote it.

// Locate returns the place that wrote a span of an output: a value, where that can be told, or else literal text
// or an action, as deep within the helpers as it can be followed. It fails where no file of the workspace did.
func (c Case) Locate(output *chart.Output, span model.Span) (Place, bool) {
	if value, isValue := c.valueAt(output, span); isValue {
		return value.place(), true
	}
	return LocateInTemplate(output, span)
}

// LocateInTemplate is Locate, but stops at the action that prints a value.
func LocateInTemplate(output *chart.Output, span model.Span) (Place, bool) {
	all := sources{}
	span.Start += len(output.Text[span.Start:span.End]) - len(strings.TrimLeft(output.Text[span.Start:span.End], " \t"))
	for _, step := range slices.Backward(output.At(min(span.Start, len(output.Text)-1))) {
		in := all.of(step.Site.Template)
		if a, isAction := all.actionOf(step.Site); isAction {
			return Place{in.Path, a.Span}, true
		}
		if in != nil {
			start := step.Site.Start + step.Offset
			end := min(start+span.End-span.Start, tree.LineEnd(in.Text, start))
			if end > step.Site.End {
				end = tree.LineEnd(in.Text, start) // an action follows, whose text has another length
			}
			return Place{in.Path, model.Span{Start: start, End: max(start, end)}}, true
		}
	}
	return Place{}, false
}

// FailedAt returns the innermost action of a failure that is in a file of the workspace.
func FailedAt(failure *chart.Failure) (Place, bool) {
	all := sources{}
	for _, site := range slices.Backward(failure.Stack) {
		if a, isEditable := all.actionOf(site); isEditable {
			return Place{a.in.Path, a.Span}, true
		}
	}
	return Place{}, false
}

// sourceLine is a line of a template whose indent reaches the output.
type sourceLine struct {
	// Place is the line without its indent.
	Place
	indent int
}

// sourceLine returns the line of a template that wrote the start of a line of the output, indent and all.
func (all sources) sourceLine(output *chart.Output, lineStart int) (sourceLine, bool) {
	steps := output.At(firstWord(output.Text, lineStart))
	for _, step := range slices.Backward(steps) {
		in := all.of(step.Site.Template)
		if in == nil {
			return sourceLine{}, false
		}
		start := step.Site.Start + step.Offset
		if a, isAction := all.actionOf(step.Site); isAction {
			if step.Offset > 0 || a.TrimsLeft {
				return sourceLine{}, false
			}
			start = a.Start
		}
		before := in.Text[tree.LineStart(in.Text, start):start]
		isTrimmed := step.Offset == 0 && step.Start == 0 && len(steps) > 1
		if strings.Trim(before, " ") == "" && !(isTrimmed && before != "") {
			return sourceLine{Place{in.Path, model.Span{Start: start, End: tree.LineEnd(in.Text, start)}}, len(before)}, true
		}
	}
	return sourceLine{}, false
}

// firstWord returns the offset after the indent of a line.
func firstWord(text string, lineStart int) int {
	return len(text) - len(strings.TrimLeft(text[lineStart:], " "))
}

func (l sourceLine) shifted(by int) ([]model.Edit, bool) {
	if by >= 0 {
		return splice(l.Start, l.Start, strings.Repeat(" ", by)), l.End > l.Start
	}
	return splice(l.Start+by, l.Start, ""), l.indent >= -by && l.End > l.Start
}

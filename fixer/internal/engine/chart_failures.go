package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// This file reports a template that does not parse or cannot be rendered, or says why that is no fault of its chart.

func (e *examination) examineSyntax() {
	for _, each := range e.Chart.All() {
		for _, template := range each.Templates {
			if err := e.ParseError(template); err != nil {
				e.reportSyntax(template, err)
			}
		}
	}
}

func (e *examination) reportSyntax(template *chart.Template, err error) {
	effects := []rule.Effect{rule.Refuses(model.Helm, "parse error at (…): "+chart.ParseReason(err))}
	if template.Path == "" {
		message := "a packaged subchart's " + template.Name + " does not parse: " + chart.ParseReason(err)
		e.recordAll(e.metadata, e.judge(mend.Unparsable, rule.Problem{Message: message, Effects: effects}))
		return
	}
	cause, repairs := mend.OfSyntax(template, err)
	helping := e.tryOnSyntax(template, repairs)
	if helping != nil {
		cause = helping[0].Repair
	}
	found := e.judge(mend.Unparsable, rule.Problem{Span: cause.Span, Message: cause.Message, Effects: effects})
	e.recordAll(template.Path, withFixes(found, helping))
	if helping == nil || !e.adopt(cause) {
		e.of(template.Path).leaveOut("what it renders, because it does not parse")
	}
}

// examineFailure returns true if it has adopted a repair.
func (e *examination) examineFailure(output *chart.Output) bool {
	failure := output.Failure
	e.lacksObjects = e.lacksObjects || !output.Template.IsNotes()
	if excuse := e.excuse(output); excuse != "" {
		if e.isFirst() {
			e.of(output.Template.Path).await("the rest of what it renders", excuse)
		}
		return false
	}
	place, isPlaced := mend.FailedAt(failure)
	if !isPlaced {
		place = mend.Place{Path: e.metadata}
	}
	cause, problem := e.problemOf(output.Failure)
	var helping []trial
	if cause == mend.Failed {
		helping = e.tryAll(output, e.OfFailure(output))
	}
	if helping != nil {
		cause, place, problem.Message = helping[0].Cause, helping[0].Place, helping[0].Message
	}
	e.isStopped = e.isStopped || cause == mend.OverLimit
	// With a switch turned on, the values that go with it may well be lacking.
	if helping == nil && e.switched != nil {
		return false
	}
	problem.Span = place.Span
	e.recordAll(place.Path, withFixes(e.judge(cause, problem), helping))
	e.blame(output, place.Path)
	if helping != nil && e.adopt(helping[0].Repair) {
		return true
	}
	if e.isFirst() {
		e.of(output.Template.Path).leaveOut("the rest of what it renders")
	}
	return false
}

// excuse says why a failure is no fault of the chart, or returns "".
func (e *examination) excuse(output *chart.Output) string {
	helper, isUndefined := mend.UndefinedHelper(output.Failure.Reason())
	switch {
	case output.Failure.Demand() != nil:
		return "the chart " + e.name + " asks for a value, which -f or --set can give: " + e.reasonOf(output.Failure)
	case isUndefined && e.hasUnparsable():
		return "the chart " + e.name + " has a template that does not parse, and may define the helpers"
	case e.missing != nil && e.MayLackDependency(output):
		return e.describeMissing()
	case isUndefined && e.MayLackHelpers(helper):
		return "the chart " + e.name + " calls helpers, and its _helpers.tpl or library chart is not here"
	case e.MayLackValues(output):
		return e.describeNoValues()
	}
	return ""
}

func (e *examination) describeNoValues() string {
	return "the chart " + e.name + " has no values of its own, and -f or --set can give them"
}

func (e *examination) hasUnparsable() bool {
	return slices.ContainsFunc(e.Chart.All(), func(each *chart.Chart) bool {
		return slices.ContainsFunc(each.Templates, func(t *chart.Template) bool { return e.ParseError(t) != nil })
	})
}

// reasonOf returns the words of a failure that a report may show.
func (e *examination) reasonOf(failure *chart.Failure) string {
	return rule.OneLine(e.vocabulary().Reason(failure))
}

// problemOf puts a failure into words, for where no repair explains it.
func (e *examination) problemOf(failure *chart.Failure) (mend.Cause, rule.Problem) {
	var outside *chart.OutsideError
	reason := e.reasonOf(failure)
	switch err := failure.Err; {
	case errors.Is(err, chart.ErrLimit):
		_, limit, _ := strings.Cut(reason, chart.ErrLimit.Error())
		problem := rule.Problem{Message: chart.ErrLimit.Error() + limit}
		if !errors.Is(err, chart.ErrTooDeep) {
			problem.Effects = []rule.Effect{rule.Refuses(model.Helm)} // it has no words for that, and may run out of memory
		}
		return mend.OverLimit, problem
	case errors.As(err, &outside) && outside.IsLink:
		return mend.OutsideChart, rule.Problem{
			Message: rule.Show(outside.Name) + " is reached through a link, which may lead out of the chart, and was not read",
			Help:    "put the file itself into the chart",
		}
	case outside != nil:
		return mend.OutsideChart, rule.Problem{
			Message: rule.Show(outside.Name) + " lies outside the chart, so Helm reads it as empty",
			Help:    "move the file into the chart, or pass it with --set-file",
		}
	}
	problem := rule.Problem{Message: "the template cannot be rendered: " + reason}
	problem.Effects = []rule.Effect{rule.Refuses(model.Helm, reason)}
	helper, isUndefined := mend.UndefinedHelper(reason)
	switch {
	case isUndefined:
		problem.Message = "nothing defines " + rule.Show(helper)
		problem.Help = "define it in _helpers.tpl, or add the library chart that has it to the dependencies"
	case strings.HasPrefix(reason, "nil pointer"):
		problem.Help = "the value above that field is not set; give it a default in values.yaml, or test it with `with`"
	case strings.Contains(reason, "incompatible types for comparison"):
		problem.Help = "both sides must be of one type; a number from a file of values is a float, and `int` converts it"
	case mend.IsOfAbsentValue(reason):
		problem.Help = "a value that it hands to a function is not set; give that a default, or test it with `with`"
	}
	return mend.Failed, problem
}

package mend

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file tells a fault of a chart from what only comes of a file, a subchart or a value that is not here.

// MayLackDependency reports whether a failure may come of a subchart that is not there: of a helper that it
// would define, or a value that it would give.
func (c Case) MayLackDependency(output *chart.Output) bool {
	if helper, isUndefined := UndefinedHelper(output.Failure.Reason()); isUndefined {
		isNear := func(defined string) bool { return spell.Distance(helper, defined, 1) <= 1 }
		return !slices.ContainsFunc(c.Definitions(), isNear)
	}
	names := []string{".Subcharts", ".global."}
	for _, dependency := range output.Chart.Metadata.Dependencies {
		names = append(names, "."+dependency.Key()+".", `"`+dependency.Key()+`"`)
		if dependency.ImportValues != nil {
			return true
		}
	}
	code := failingCode(output.Failure)
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(code, name) })
}

// failingCode returns the actions that led to a failure. Go's error quotes the last, even from the text of a `tpl`.
func failingCode(failure *chart.Failure) string {
	all := sources{}
	var code strings.Builder
	for _, site := range failure.Stack {
		a, _ := all.actionOf(site)
		code.WriteString(a.Body + "\n")
	}
	_, quoted, _ := strings.Cut(failure.Err.Error(), " at <")
	return code.String() + quoted
}

// IsOfAbsentValue reports whether a failure's reason is that a function was given a value which is not set.
func IsOfAbsentValue(reason string) bool {
	return strings.HasSuffix(reason, "; got interface {}") || strings.HasPrefix(reason, "invalid value; expected")
}

// MayLackHelpers reports whether a helper may be undefined for lack of a file: the chart has no file of helpers at
// all, and defines no name that is near.
func (c Case) MayLackHelpers(helper string) bool {
	hasHelpers := func(each *chart.Chart) bool { return slices.ContainsFunc(each.Templates, (*chart.Template).IsPartial) }
	return !slices.ContainsFunc(c.Chart.All(), hasHelpers) && nearDefinitions(helper, c.Definitions()) == nil
}

// hasNoValues reports whether the chart's values.yaml is absent or empty, and the user has given none either.
func (c Case) hasNoValues() bool { return len(c.Chart.Defaults) == 0 && len(c.givenValues()) == 0 }

// MayLackValues reports whether a failure comes of a value that is not set, in a chart that has none at all.
func (c Case) MayLackValues(output *chart.Output) bool {
	reason := output.Failure.Reason()
	isOfAbsence := strings.Contains(reason, "nil") || IsOfAbsentValue(reason)
	return isOfAbsence && c.hasNoValues() && strings.Contains(failingCode(output.Failure), ".Values")
}

// HasGaps reports whether a document has a gap where a value belongs, in a chart that has none at all.
func (c Case) HasGaps(output *chart.Output, document model.Span) bool {
	all := sources{}
	return c.hasNoValues() && slices.ContainsFunc(output.Pieces, func(piece *chart.Piece) bool {
		a, _ := all.actionOf(piece.Site)
		// A gap at the end of a document lies in the white space after it.
		isWithin := piece.Start >= document.Start && strings.TrimSpace(output.Text[min(document.End, piece.Start):piece.Start]) == ""
		return isWithin && strings.Contains(a.Body, ".Values") && printsNothing(output.Text[piece.Start:piece.End])
	})
}

// GapAt returns the code of an action that prints no value on the lines of a span, or "". A chart often leaves a value
// for its user to give. Once the user has given any, a gap is theirs.
func (c Case) GapAt(output *chart.Output, span model.Span) string {
	if len(c.givenValues()) > 0 {
		return ""
	}
	start, end := tree.LineStart(output.Text, span.Start), tree.LineSpan(output.Text, span.End).End
	all := sources{}
	for _, piece := range output.Pieces {
		if piece.Start < start || piece.Start > end || !printsNothing(output.Text[piece.Start:piece.End]) {
			continue
		}
		a, _ := all.actionOf(piece.Site)
		if code, _, _ := strings.Cut(a.Body, " "); strings.HasPrefix(strings.TrimPrefix(code, "$"), ".Values.") {
			return code
		}
	}
	return ""
}

// printsNothing reports whether an action's text is what a value that does not exist gives.
func printsNothing(text string) bool {
	return strings.Trim(text, " \r\n\"") == "" || strings.TrimSpace(text) == "null"
}

package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/wording"
	"github.com/yamend/yamend/model"
)

// This file traces each fault of a rendered document to the slip, the text or the value that causes it.

// examineFaults reports some findings of a document, whose offsets are that document's own.
func (e *examination) examineFaults(output *chart.Output, document model.Span, result *documentResult, found []finding) bool {
	text := output.Text[document.Start:document.End]
	faults := mapFindings(found, func(span model.Span) (model.Span, bool) {
		return model.Span{Start: span.Start + document.Start, End: span.End + document.Start}, true
	})
	// The chart has been rendered for one release, so what only older ones would say of the result is idle.
	faults = slices.DeleteFunc(faults, func(found finding) bool { return found.Severity == model.Note })
	repairs := make([][]trial, len(faults))
	for i := range faults {
		fault := &faults[i]
		fault.Start, fault.End = min(fault.Start, document.End), min(fault.End, document.End)
		e.describe(fault, output, document, result)
		repairs[i] = e.tryAll(output, e.repairsOf(output, document, fault))
		if repairs[i] != nil && repairs[i][0].Cause != mend.InText && e.reportSlip(output, *fault, repairs[i]) {
			return true
		}
	}
	for i, fault := range faults {
		// The search has taken a text that is accepted for damaged, and no template bears that out.
		if fault.Stage == rule.DamageStage && !fault.Refused && repairs[i] == nil {
			return e.examineFaults(output, document, result, e.objects.state(text).Findings)
		}
	}
	for i, fault := range faults {
		switch {
		case repairs[i] == nil && e.HasGaps(output, document):
			e.of(output.Template.Path).await("what it renders", e.describeNoValues())
		case repairs[i] == nil || repairs[i][0].Cause == mend.InText:
			e.reportInText(output, e.forAnyValues(e.forAnyRelease(fault, text), output), repairs[i])
		}
	}
	return false
}

// forAnyRelease makes a warning of a fault that a shorter name for the release would end. Its user picks that name.
func (e *examination) forAnyRelease(fault finding, text string) finding {
	if fault.Severity < model.Error || !strings.Contains(text, chart.ReleaseName) {
		return fault
	}
	shortened := strings.ReplaceAll(text, chart.ReleaseName, "r")
	if fault.Stage > rule.ShapeStage && e.objects.hasRule(text, fault.Rule) && !e.objects.hasRule(shortened, fault.Rule) {
		fault.Severity = model.Warning
		fault.Message += " (with a release named " + rule.Show(chart.ReleaseName) + ")"
	}
	return fault
}

// forAnyValues makes a warning of a fault beside a value that the chart leaves empty. Its user may yet give that.
func (e *examination) forAnyValues(fault finding, output *chart.Output) finding {
	if fault.Severity < model.Error {
		return fault
	}
	if code := e.GapAt(output, fault.Span); code != "" {
		fault.Severity = model.Warning
		fault.Message += " (with no value for " + rule.Show(code) + ", which -f or --set can give)"
	}
	return fault
}

// describe gives a fault the text that it was found in, and says who refuses that.
func (e *examination) describe(fault *finding, output *chart.Output, document model.Span, result *documentResult) {
	fault.Built = &model.Built{
		Name: output.Name,
		Text: output.Text[document.Start:document.End],
		Span: model.Span{Start: fault.Start - document.Start, End: fault.End - document.Start},
	}
	if result.summary.Broken && fault.Stage <= rule.DamageStage {
		fault.Affects = e.helm.context.Target
		fault.Pattern = fmt.Sprintf("YAML parse error on %s: error converting YAML to JSON: %s", output.Name, fault.Pattern)
		fault.Says = wording.Whole(fault.Pattern, wording.Fault{})
	}
}

// repairsOf lists what may mend a fault: its own fixes in the chart's terms, and slips in the actions around it.
func (e *examination) repairsOf(output *chart.Output, document model.Span, fault *finding) []mend.Repair {
	var repairs []mend.Repair
	for rank, fix := range fault.Fixes {
		if repair, isPossible := e.Translate(output, fix, rank); isPossible {
			repairs = append(repairs, repair)
		}
	}
	if !fault.Refused {
		return repairs
	}
	// Lines can be moved to hide almost any value. So only the template's own evidence counts against a bad value.
	// The same holds under a switch, where the values that go with it may be lacking.
	isOfShape := fault.Stage == rule.DamageStage || fault.Stage == rule.ShapeStage && !fault.ByCustomSchema && e.switched == nil
	for _, repair := range e.OfDocument(output, document, fault.Span, isOfShape || e.switched == nil) {
		if isOfShape || repair.Price < mend.Evident {
			repairs = append(repairs, repair)
		}
	}
	return repairs
}

// reportSlip reports a fault as the slip in a template that explains it, and goes on behind that if it can.
func (e *examination) reportSlip(output *chart.Output, fault finding, helping []trial) bool {
	best := helping[0]
	owner := e.helm.plan.render[best.Cause]
	if owner != nil && !slices.Contains(e.helm.Ignore, owner.Name) {
		fault.Rule, fault.Message, fault.Help, fault.Formerly = owner.Name, best.Message, "", ""
		fault.Span, fault.Askable = best.Span, false
		e.recordAll(best.Path, withFixes([]finding{fault}, helping))
		e.blame(output, best.Path)
	}
	return e.adopt(best.Repair)
}

// reportInText reports a fault under its own rule, where the text or the value that has it was written.
func (e *examination) reportInText(output *chart.Output, fault finding, helping []trial) {
	if helping == nil && e.switched != nil {
		return
	}
	place, isPlaced := e.Locate(output, fault.Span)
	if helping != nil {
		place, isPlaced = e.placeOfRepair(output, fault, helping[0].Repair), true
	}
	if !isPlaced {
		place = mend.Place{Path: e.metadata}
		fault.Message = "in " + output.Name + ": " + fault.Message
	}
	if helping == nil && len(fault.Fixes) > 0 {
		fault.Help = "in what is rendered: " + fault.Fixes[0].Title
	}
	written := e.Text(place.Path)
	fault.Askable = fault.Askable && written[place.Start:min(place.End, len(written))] == output.Text[fault.Start:fault.End]
	fault.Span = place.Span
	e.recordAll(place.Path, withFixes([]finding{fault}, helping))
	if fault.Severity == model.Error {
		e.blame(output, place.Path)
	}
}

// placeOfRepair returns where a fault stands that has a repair. That must be in the file which the repair edits.
func (e *examination) placeOfRepair(output *chart.Output, fault finding, repair mend.Repair) mend.Place {
	place, _ := e.Locate(output, fault.Span)
	if place.Path != repair.Path {
		place, _ = mend.LocateInTemplate(output, fault.Span)
	}
	if place.Path != repair.Path || fault.Stage == rule.DamageStage && !e.touches(repair, place) {
		return repair.Place
	}
	return place
}

// touches reports whether a repair edits a line of a place, or adds one beside it.
func (e *examination) touches(repair mend.Repair, place mend.Place) bool {
	lines := model.IndexLines(e.Text(place.Path))
	return slices.ContainsFunc(repair.Edits, func(edit model.Edit) bool {
		isOnLine := lines.At(edit.Start) <= lines.At(place.End) && lines.At(edit.End) >= lines.At(place.Start)
		return isOnLine || strings.Contains(edit.Text, "\n")
	})
}

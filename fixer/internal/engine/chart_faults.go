package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/wording"
	"github.com/yamend/yamend/model"
)

// examination is one case of a chart, as its faults are traced.
//
// A slip in an action hides what lies behind it, and may spoil several templates. So once its repair is known, the
// examination goes on in the case that has that repair. Findings are mapped back through the repairs so far.
type examination struct {
	*chartCheck
	mend.Case
	variant
	// products holds the weight of each output of the present case. It is made on first use.
	products map[string]proof.Product
	// outputs holds those that were rendered to their ends, by name, and placed their objects.
	outputs map[string]*chart.Output
	placed  []link.Placed
	// lacksObjects is true once a template has failed. A reference may be to what that would have given.
	lacksObjects bool
}

// deepestChartRepair bounds the slips in actions that are looked behind.
const deepestChartRepair = 20

// examine reports the faults of a case, and returns the case with their likeliest repairs.
func (c *chartCheck) examine(start mend.Case, v variant) mend.Case {
	e := &examination{chartCheck: c, Case: start, variant: v, outputs: map[string]*chart.Output{}}
	if v.label == "" {
		e.examineSyntax()
	}
	if v.switched == nil {
		e.examineValues()
	}
	done := map[string]bool{}
	isPending := func(output *chart.Output) bool {
		return !done[output.Name] && (v.switched == nil || v.switched.MayChange(output))
	}
	for isRepaired := true; isRepaired; {
		isRepaired = false
		for _, output := range e.Render(isPending) {
			isRepaired = e.examineOutput(output)
			if isRepaired {
				break
			}
			done[output.Name] = true
		}
	}
	// A switch has only some templates rendered, and a repair leaves the earlier outputs out of date.
	if v.switched == nil && e.Repairs == nil && !e.lacksObjects && !e.hasUnparsable() {
		e.examineLinks()
	}
	return e.Case
}

// adopt goes on in the case that has a repair. It fails once there are too many.
func (e *examination) adopt(repair mend.Repair) bool {
	next, err := e.With(repair)
	if err != nil || len(e.Repairs) == deepestChartRepair {
		return false
	}
	e.Case, e.products = next, nil
	return true
}

// record keeps a finding whose offsets are those of the present case.
func (e *examination) record(name string, found finding) {
	mapped := []finding{found}
	for _, repair := range slices.Backward(e.Repairs) {
		if repair.Path == name {
			mapped = mapBack(mapped, repair.Edits, true)
		}
	}
	found = mapped[0]
	if e.label != "" {
		found.Severity = min(found.Severity, model.Warning)
		found.Message += " (" + e.label + ")"
	}
	for _, fix := range found.Fixes {
		fix.Safe = fix.Safe && e.label == "" && e.Repairs == nil
	}
	e.of(name).add(found)
}

// blame tells a template that the cause of its fault lies in another file.
func (e *examination) blame(output *chart.Output, name string) {
	if own := output.Template.Path; own != "" && own != name && e.label == "" {
		e.of(own).leaveOut("what it renders, until the fault in " + path.Base(name) + " is mended")
		e.of(own).blamed = append(e.of(own).blamed, name)
	}
}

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

func (e *examination) recordAll(name string, found []finding) {
	for _, each := range found {
		e.record(name, each)
	}
}

// examineOutput reports the faults of one output. It stops at a repair that it adopts, and then returns true.
func (e *examination) examineOutput(output *chart.Output) bool {
	if output.Failure != nil {
		return e.examineFailure(output)
	}
	// A template with no action is plain YAML, and has had its own check.
	isPlain := output.Template.Path != "" && !strings.Contains(output.Template.Text, "{{")
	if output.Template.IsNotes() {
		return false
	}
	var objects []rule.Summary
	for _, document := range output.Documents() {
		text := output.Text[document.Start:document.End]
		result := e.objects.check(text)
		if result.summary.Kind != "" {
			objects = append(objects, result.summary)
		}
		if !isPlain && !e.seen[text] && e.examineDocument(output, document, result) {
			return true
		}
		e.seen[text] = true
	}
	if file := e.of(output.Template.Path); file.objects == nil {
		file.objects = objects
	}
	e.outputs[output.Name] = output
	e.placed = append(e.placed, e.objectsOf(output)...)
	return false
}

// examineDocument reports the faults of one document. It stops at a repair that it adopts, and then returns true.
func (e *examination) examineDocument(output *chart.Output, document model.Span, result *documentResult) bool {
	if e.label == "" && result.err != nil {
		e.of(output.Template.Path).leaveOut("what it renders: " + result.err.Error())
	} else if e.label == "" && !result.summary.Broken {
		e.of(output.Template.Path).leaveOut(result.unchecked)
	}
	return e.examineFaults(output, document, result, result.findings)
}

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
	hasFault := func(text string) bool {
		return slices.ContainsFunc(e.objects.state(text).Findings, func(other finding) bool { return other.Rule == fault.Rule })
	}
	if fault.Stage > rule.ShapeStage && hasFault(text) && !hasFault(strings.ReplaceAll(text, chart.ReleaseName, "r")) {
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

// mostReadings is how many repairs a finding offers.
const mostReadings = 4

// withFixes gives some findings the best repair, and the other readings within the same file.
func withFixes(found []finding, helping []trial) []finding {
	var fixes []*model.Fix
	for _, each := range helping {
		var footprint offsets.Footprint
		if each.Path == helping[0].Path && len(fixes) < mostReadings && footprint.Add(each.Edits) {
			fixes = append(fixes, &model.Fix{Title: each.Title, Safe: each.Safe, Edits: slices.Clone(each.Edits)})
		}
	}
	for i := range found {
		found[i].Fixes = fixes
	}
	return found
}

package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// This file goes through what one case of a chart renders, and keeps the findings.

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
	if v.isFirst() {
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
	if !e.isFirst() {
		found.Severity = min(found.Severity, model.Warning)
		found.Message += " (" + e.label + ")"
	}
	for _, fix := range found.Fixes {
		fix.Safe = fix.Safe && e.isFirst() && e.Repairs == nil
	}
	e.of(name).add(found)
}

func (e *examination) recordAll(name string, found []finding) {
	for _, each := range found {
		e.record(name, each)
	}
}

// blame tells a template that the cause of its fault lies in another file.
func (e *examination) blame(output *chart.Output, name string) {
	if own := output.Template.Path; own != "" && own != name && e.isFirst() {
		e.of(own).leaveOut("what it renders, until the fault in " + path.Base(name) + " is mended")
		e.of(own).blamed = append(e.of(own).blamed, name)
	}
}

// examineOutput reports the faults of one output. It stops at a repair that it adopts, and then returns true.
func (e *examination) examineOutput(output *chart.Output) bool {
	if output.Failure != nil {
		return e.examineFailure(output)
	}
	if output.Template.IsNotes() {
		return false
	}
	// A template with no action is plain YAML, and has had its own check.
	isPlain := output.Template.Path != "" && !strings.Contains(output.Template.Text, "{{")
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
	if e.isFirst() && result.err != nil {
		e.of(output.Template.Path).leaveOut("what it renders: " + result.err.Error())
	} else if e.isFirst() && !result.summary.Broken {
		e.of(output.Template.Path).leaveOut(result.unchecked)
	}
	return e.examineFaults(output, document, result, result.findings)
}

package engine

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// examineLinks is the link stage of all that a chart renders.
func (e *examination) examineLinks() {
	faults, failures := e.objects.runLinkChecks(link.Group{Own: link.NewSet(e.placed)})
	e.recordAll(e.metadata, failures)
	for _, fault := range faults {
		output := e.outputs[fault.At.Source]
		problem := rule.Problem{Span: fault.At.InSource(), Message: fault.Message, Help: fault.Help}
		for _, found := range e.objects.judgeAll(fault.owner, rule.ProjectStage, nil, []rule.Problem{problem}, nil) {
			e.describe(&found, output, documentAt(output, fault.At.Base), &documentResult{})
			found.Related = e.related(fault)
			e.reportInText(output, found, e.tryRewrites(fault))
		}
	}
}

func documentAt(output *chart.Output, start int) model.Span {
	documents := output.Documents()
	return documents[slices.IndexFunc(documents, func(document model.Span) bool { return document.Start == start })]
}

// related names the other end by its name in the workspace. Each file's own check then spells that as a path.
func (e *examination) related(fault linkFault) []model.Related {
	if fault.Other.Object == nil {
		return nil
	}
	place, isPlaced := e.Locate(e.outputs[fault.Other.Source], fault.Other.InSource())
	if !isPlaced {
		return nil
	}
	return []model.Related{{Path: place.Path, Line: model.IndexLines(e.Text(place.Path)).At(place.Start), Message: fault.OtherIs}}
}

// tryRewrites returns the rewrites of a fault's own word that can be made in the chart, and spoil nothing there.
func (e *examination) tryRewrites(fault linkFault) []trial {
	output := e.outputs[fault.At.Source]
	document := documentAt(output, fault.At.Base)
	parsed, err := tree.Parse(output.Text[document.Start:document.End] + "\n")
	if err != nil {
		return nil
	}
	var helping []trial
	for _, rewrite := range fault.Rewrites {
		change, isPossible := changeOf(parsed, rewrite)
		if rewrite.At != fault.At || !isPossible {
			continue
		}
		fix := &model.Fix{Title: titleOf(fault, rewrite), Edits: change.Shifted(document.Start).Edits}
		if repair, isMade := e.Translate(output, fix, 0); isMade && e.mendsLink(repair, fault) {
			helping = append(helping, trial{Repair: repair})
		}
	}
	return helping
}

// mendsLink renders the chart with a repair. The fault must be gone, since one value may give both ends.
func (e *examination) mendsLink(repair mend.Repair, fault linkFault) bool {
	copied, isMade := e.copyWith(repair)
	if !isMade {
		return false
	}
	var placed []link.Placed
	after := map[string]proof.Product{}
	for _, output := range copied.Render(everything) {
		after[output.Name] = e.weigh(output)
		if output.Failure == nil && !output.Template.IsNotes() {
			placed = append(placed, e.objectsOf(output)...)
		}
	}
	left, _ := e.objects.runLinkChecks(link.Group{Own: link.NewSet(placed)})
	isLeft := slices.ContainsFunc(left, func(other linkFault) bool {
		return other.owner == fault.owner && other.At.Source == fault.At.Source && other.At.Start == fault.At.Start
	})
	return !isLeft && proof.Compare(e.allProducts(), after).Gain >= 0
}

func (e *examination) objectsOf(output *chart.Output) []link.Placed {
	var placed []link.Placed
	for _, document := range output.Documents() {
		for _, object := range e.objects.check(output.Text[document.Start:document.End]).summary.Objects {
			placed = append(placed, link.Placed{Object: object, Source: output.Name, Base: document.Start})
		}
	}
	return placed
}

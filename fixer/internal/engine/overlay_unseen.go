package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// checkUnseen checks as whole those parts of a file's CRDs that the builds have passed over.
// The file's own check has allowed that a patch may complete them, and the builds have shown that none does.
func (w *Workspace) checkUnseen(r *run, out *outcome, results []*overlayResult) {
	if !r.context.Partial {
		return
	}
	// gravest holds the highest severity that a fault within each span may have.
	gravest := map[model.Span]model.Severity{}
	for _, result := range results {
		severity := model.Error
		if result.mayBeCompleted || w.target.Consumer == model.Kustomize {
			severity = model.Warning
		}
		for _, span := range result.unseen[r.context.Name] {
			gravest[span] = max(gravest[span], severity)
		}
	}
	for _, piece := range out.pieces {
		own := maps.Clone(gravest)
		maps.DeleteFunc(own, func(span model.Span, _ model.Severity) bool { return !startsIn(span, piece.Span) })
		if len(own) == 0 {
			continue
		}
		for _, found := range w.faultsAsWhole(r, piece) {
			allowed := gravestAt(own, found.Span)
			found.Severity = min(found.Severity, allowed)
			if allowed > 0 && !r.isSymptom(found, out) {
				r.built.add(found)
			}
		}
	}
}

func startsIn(inner, outer model.Span) bool {
	return outer.Start <= inner.Start && inner.Start < outer.End
}

// gravestAt returns the highest severity among the spans that hold a fault, or 0 for none.
func gravestAt(gravest map[model.Span]model.Severity, fault model.Span) (highest model.Severity) {
	for span, severity := range gravest {
		if startsIn(fault, span) {
			highest = max(highest, severity)
		}
	}
	return highest
}

// faultsAsWhole returns what the cluster would make of one of a file's documents, if nothing were added to it.
func (w *Workspace) faultsAsWhole(r *run, piece *rule.Piece) []finding {
	if piece.End > len(r.text) || piece.Broken || classify.IsEncrypted(r.text) {
		return nil
	}
	checker := w.newObjectChecker(r.others, r.context.Name, w.target)
	var result *documentResult
	if cause := catch(func() { result = checker.checkData(r.text[piece.Start:piece.End]) }); cause != nil {
		r.built.add(internalError("its CRDs", cause))
		return nil
	}
	r.built.leaveOut(result.unchecked)
	faults := mapFindings(result.findings, func(span model.Span) (model.Span, bool) { return piece.At(span), true })
	faults = slices.DeleteFunc(faults, func(found finding) bool {
		line := tree.LineSpan(r.text, found.Start)
		text := r.text[line.Start:line.End]
		// A variable is for the file's own check to judge.
		return !isForCluster(found) || strings.Contains(text, "$(") || rule.HasVariable(text)
	})
	for i := range faults {
		faults[i].Proposals = nil
		// No build has tried them.
		for _, fix := range faults[i].Fixes {
			fix.Safe = false
		}
	}
	return faults
}

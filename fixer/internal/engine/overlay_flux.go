package engine

import (
	"slices"
	"sort"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// mostComparedForFlux bounds the bytes that are parsed to judge the fixes of one file.
const mostComparedForFlux = 8 << 20

// guardFluxPointers leaves for review each fix that takes away a key which a patch of a Flux Kustomization names.
// No build has those patches, and Flux applies nothing once one of them fails.
func (r *run) guardFluxPointers(out *outcome) {
	safe := safeFixesOfData(out.findings)
	if safe == nil || r.identity.Language != classify.YAML {
		return
	}
	pointers := r.others.FluxPointers()
	if len(pointers) == 0 {
		return
	}
	compared := 0
	for _, fix := range safe {
		// A fix may be shared by several findings.
		if !fix.Safe {
			continue
		}
		if compared > mostComparedForFlux {
			leaveForReview(fix, "It was not held against the patches of the Flux Kustomizations that apply this file.")
			continue
		}
		before, after := r.documentsAround(fix.Edits, out.pieces)
		compared += len(before)
		if pointer := overlay.Stranded(pointers, before, after); pointer != "" {
			leaveForReview(fix, "A Flux Kustomization patches "+rule.Show(pointer)+". Change that path too.")
		}
	}
}

func safeFixesOfData(findings []finding) []*model.Fix {
	var safe []*model.Fix
	for _, found := range findings {
		for _, fix := range found.Fixes {
			if fix.Safe && mayChangeData(found) {
				safe = append(safe, fix)
			}
		}
	}
	return safe
}

// mayChangeData is false for a finding whose fixes move only comments and markers.
func mayChangeData(found finding) bool {
	return found.Proposals == nil || slices.ContainsFunc(found.Proposals, func(fix *rule.Fix) bool { return !fix.Cosmetic })
}

func leaveForReview(fix *model.Fix, remark string) {
	fix.Safe = false
	fix.Remarks = append(slices.Clip(fix.Remarks), remark)
}

// documentsAround returns the text of the documents that some edits touch, without and with them.
func (r *run) documentsAround(edits []model.Edit, pieces []*rule.Piece) (before, after string) {
	first, last := len(r.text), 0
	for _, edit := range edits {
		first, last = min(first, edit.Start), max(last, edit.End)
	}
	around := model.Span{End: len(r.text)}
	if next := sort.Search(len(pieces), func(i int) bool { return pieces[i].Start > min(first, last) }); next > 0 {
		around.Start = pieces[next-1].Start
	}
	if end := sort.Search(len(pieces), func(i int) bool { return pieces[i].End >= last }); end < len(pieces) {
		around.End = max(around.Start, min(around.End, pieces[end].End))
	}
	moved := slices.Clone(edits)
	for i := range moved {
		moved[i].Start -= around.Start
		moved[i].End -= around.Start
	}
	before = r.text[around.Start:around.End]
	after, _ = model.Apply(before, moved) // the prover has made them
	return before, after
}

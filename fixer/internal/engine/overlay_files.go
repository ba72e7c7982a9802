package engine

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// takeOverlays gives a file its part of each build that it goes into, and holds its own fixes against those builds.
func (w *Workspace) takeOverlays(r *run, out *outcome) {
	isUsed := r.context.Kustomization || r.others.Use().Part > classify.Data
	if !isUsed || r.built != nil || !w.buildsOverlays() || r.identity.Language != classify.YAML || r.identity.Template != "" {
		return
	}
	if r.context.Kustomization {
		out.findings = append(out.findings, r.checkInlinePatches()...)
	}
	// Fix has a text checked before it goes into the snapshot, and that is what gets built.
	name := r.context.Name
	if r.others.Text(name) != r.source.Text {
		return
	}
	overlays, isBare := r.others.Overlays()
	names := overlays
	if r.context.Kustomization && r.hasOwnBuild() {
		names = append(slices.Clip(names), name)
	}
	results := make([]*overlayResult, len(names))
	each(names, len(names), func(i int, name string) { results[i] = w.overlayOf(name, r.others) })

	r.built = &builtFile{}
	for _, result := range results {
		r.takePartOf(result, out)
	}
	w.checkUnseen(r, out, results)
	if !isBare && overlays != nil {
		out.findings = slices.DeleteFunc(out.findings, func(own finding) bool { return r.isOverridden(own, results[:len(overlays)]) })
	}
	w.guardFixes(r, out, overlays)
}

// hasOwnBuild reports whether a kustomization's own check can show more than those of its overlays do.
func (r *run) hasOwnBuild() bool {
	switch r.others.RoleOf(r.context.Name) {
	case index.Unbuilt:
		return false
	case index.Base:
		return strings.Contains(r.text, "target") || strings.Contains(r.text, "images")
	}
	return true
}

func (r *run) takePartOf(result *overlayResult, out *outcome) {
	own := result.files[r.context.Name]
	if own == nil {
		return
	}
	for _, found := range own.findings {
		if found.Joint != nil || !r.isSymptom(found, out) {
			r.built.add(found)
		} else if found.Built == nil && found.Refused {
			r.sayOfDamage(found.Says, out)
		}
	}
	for _, what := range own.unchecked {
		// A file that goes into many builds needs only a few reasons.
		const mostReasons = 3
		if len(r.built.unchecked) < mostReasons {
			r.built.leaveOut(what)
		}
	}
	r.built.isBuilt = r.built.isBuilt || own.isBuilt
	r.built.blamed = append(r.built.blamed, own.blamed...)
}

// sayOfDamage gives the damage in a patch kustomize's own words for it. Those leave the parser's out.
func (r *run) sayOfDamage(says string, out *outcome) {
	for i, own := range out.findings {
		isInPatch := r.context.Patch || r.context.Kustomization
		if isInPatch && own.Stage == rule.DamageStage && own.Refused && strings.HasPrefix(says, "unable to parse") {
			out.findings[i].Says = says
		}
	}
}

// isSymptom reports whether a fault of a build may only come of one that the file's own check has found elsewhere.
func (r *run) isSymptom(found finding, out *outcome) bool {
	within := model.Span{End: len(r.text)}
	// A failure with no known cause may stand anywhere in the file.
	isFailure := r.plan.build[overlay.Failed] == r.plan.byName[found.Rule]
	isVague := isFailure && found.Built == nil && found.Fixes == nil && found.Related == nil
	for _, piece := range out.pieces {
		if !isVague && piece.Start <= found.Start && found.Start < piece.End {
			within = piece.Span
		}
	}
	return slices.ContainsFunc(out.findings, func(own finding) bool {
		if own.Start < within.Start || own.Start >= within.End || found.Built != nil && r.isSameFault(own, found) {
			return false
		}
		isRepeat := own.Rule == found.Rule && own.Message == found.Message
		mayExplain := own.Severity > model.Note || isVague && concernsLibrary(own)
		return isRepeat || own.Refused && own.Stage.Hides() && mayExplain
	})
}

// concernsLibrary reports whether a finding holds for the kustomize that builds here, and not only for an older one.
func concernsLibrary(found finding) bool {
	return found.Affects.Consumer == model.Kustomize && found.Affects.To >= firstKustomize5
}

// isOverridden reports whether a finding is about text that each overlay replaces, and whose replacement is sound.
func (r *run) isOverridden(own finding, overlays []*overlayResult) bool {
	isOfObject := own.Affects.Consumer == consumer.Cluster && own.Stage >= rule.ShapeStage && own.Stage != rule.FileStage
	if !isOfObject || slices.ContainsFunc(r.built.findings, func(found finding) bool { return r.isSameFault(own, found) }) {
		return false
	}
	holds := func(unused overlay.Unused) bool { return unused.Holds(own.Span) }
	return !slices.ContainsFunc(overlays, func(result *overlayResult) bool {
		return !slices.ContainsFunc(result.unused[r.context.Name], holds)
	})
}

// checkInlinePatches checks the layout and the shape of the patches that a kustomization holds as strings.
// Their values are checked in what is built.
func (r *run) checkInlinePatches() []finding {
	var all []finding
	for _, inline := range overlay.InlinePatches(r.context.Name, r.source.Text) {
		checked := r.patchChecker(inline.Text).checkDocument(inline.Text, true).findings
		header := inline.Header()
		fixes := map[*model.Fix]*model.Fix{}
		for _, found := range checked {
			place := inline.PlaceOf(found.Span)
			// The header has to agree with the object's, whatever that says.
			if found.Stage > rule.ShapeStage || found.Severity == model.Note || slices.Contains(header, place) {
				continue
			}
			proposed := found.Fixes
			found.Span, found.Fixes, found.Askable = place.Span, nil, false
			for _, fix := range proposed {
				if fixes[fix] == nil {
					fixes[fix] = &model.Fix{Title: fix.Title, Safe: fix.Safe, Remarks: fix.Remarks, Edits: inline.InFile(fix.Edits)}
				}
				if fixes[fix].Edits != nil {
					found.Fixes = append(found.Fixes, fixes[fix])
				}
			}
			all = append(all, found)
		}
	}
	return all
}

// patchChecker returns a run that checks one document as a patch of the file's kustomization.
func (r *run) patchChecker(text string) *run {
	setting := r.context.Setting
	setting.Kustomization, setting.Patch, setting.Partial = false, true, true
	setting.Manifest = classify.HoldsObjects(text)
	return &run{setup: r.setup, others: r.others, context: rule.NewContext(r.context.Name, setting, r.others.Kinds())}
}

package engine

import (
	"hash/maphash"
	"maps"
	"slices"

	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/model"
)

// This file keeps a file's own fixes from changing what a kustomization builds, beyond what they say.
// The prover has seen only the file. Here each overlay is built again with the fix, and compared.

// buildState is what a build gave, in little.
type buildState struct {
	objects []builtObject
	// reach counts the objects that each patch applies to.
	reach map[overlay.Step]int
	// isWatched holds the files whose objects some step looks for, and the patches.
	isWatched map[string]bool
}

type builtObject struct {
	digest     uint64
	apiVersion string
	// files are its source and its patches.
	files []string
	// patchFaults counts the refusals that lie in its patches.
	patchFaults int
	// isMended is true for a patched object with no fault, whatever its files have by themselves.
	isMended bool
	// isPicked is true where a step may look for its version.
	isPicked bool
}

func (c *overlayCheck) stateOf(objects []*overlay.Object) *buildState {
	state := &buildState{reach: map[overlay.Step]int{}, isWatched: map[string]bool{}}
	for _, o := range objects {
		each := builtObject{digest: maphash.String(textSeed, o.Text), apiVersion: o.APIVersion, files: []string{o.File()}}
		for _, applied := range o.Patches() {
			state.reach[applied.Patch.Step]++
			each.files = append(each.files, applied.File)
		}
		isPatched := len(each.files) > 1
		each.isPicked = o.MayBePickedByVersion()
		for _, name := range each.files {
			state.isWatched[name] = state.isWatched[name] || isPatched || each.isPicked || o.IsSought()
		}
		if isPatched {
			faults := c.faultsOf(o)
			each.patchFaults, each.isMended = countPatchFaults(o, faults), len(faults) == 0
		}
		state.objects = append(state.objects, each)
	}
	return state
}

func countPatchFaults(o *overlay.Object, faults []finding) (count int) {
	for _, fault := range faults {
		if fault.Refused && o.Origin(o.NodeAt(fault.Start, fault.Message)).Patch != nil {
			count++
		}
	}
	return count
}

// effectOnBuild is what a fix does to the builds. A greater one is worse.
type effectOnBuild uint8

const (
	// asItSays is that of a fix which changes only the objects of its own file.
	asItSays effectOnBuild = iota
	// leavesVersion is that of one which does so too, but takes an object out of a version that a step may look for.
	leavesVersion
	// altersOthers is that of one which changes more, or changes an object that its patches had made sound.
	altersOthers
	// untried is that of a fix which the budget has not reached.
	untried
	// spoils is that of one after which a build fails, a patch no longer applies, or a respelling builds otherwise.
	spoils
)

// guard holds the fixes of one file against the builds that it goes into.
type guard struct {
	*run
	workspace *Workspace
	// checks has one for each overlay that builds, with that one's result.
	checks   []*overlayCheck
	costLeft int
	// spoilt names the overlay that the last fix has spoilt.
	spoilt string
}

// guardFixes withdraws each fix of a file that spoils one of its builds, and leaves for review one that alters others.
func (w *Workspace) guardFixes(r *run, out *outcome, overlays []string) {
	var fixable []*finding
	for i, found := range out.findings {
		if len(found.Fixes) > 0 && r.mayChangeBuild(&out.findings[i]) {
			fixable = append(fixable, &out.findings[i])
		}
	}
	if fixable == nil {
		return
	}
	name := r.context.Name
	if role := r.others.RoleOf(name); role == index.Base || role == index.Overlay {
		overlays = []string{name}
	}
	g := &guard{run: r, workspace: w, costLeft: mostOverlayCost}
	for _, kustomization := range overlays {
		result := w.overlayOf(kustomization, r.others)
		if r.context.Kustomization && result.faults != nil {
			fixable = slices.DeleteFunc(fixable, r.deferRespelling)
		}
		if result.state != nil && (r.context.Kustomization || result.state.isWatched[name]) {
			c := w.newOverlayCheck(kustomization, r.others)
			c.overlayResult = result
			g.checks = append(g.checks, c)
		}
	}
	if g.checks != nil && (r.context.Kustomization || !g.passesAll(fixable)) {
		g.judgeEach(fixable)
	}
}

// deferRespelling takes the fix from a finding that only a working build could vouch for, and reports whether it did.
func (r *run) deferRespelling(found *finding) bool {
	if !r.plan.byName[found.Rule].Respells || found.Refused || found.Fixes[0].Safe {
		return false
	}
	found.Help, found.Fixes = "once the kustomization builds: "+found.Fixes[0].Title, nil
	return true
}

// mayChangeBuild reports whether a finding's fixes need a build to be judged. Most of a kustomization's only respell
// it, and many others move only comments and markers.
func (r *run) mayChangeBuild(found *finding) bool {
	if !r.context.Kustomization {
		return mayChangeData(*found)
	}
	return slices.ContainsFunc(found.Fixes, func(fix *model.Fix) bool {
		files, fits := withEdits(r.others, map[string][]model.Edit{r.context.Name: fix.Edits})
		if fits && r.context.Target.From < firstKustomize5 && overlay.AddsPathToSeveral(r.context.Name, r.others, files) {
			leaveForReview(fix, "kustomize 4 takes no file of several patches as a `path`.")
		}
		return !fits || !overlay.SaysTheSame(r.context.Name, r.others, files)
	})
}

// passesAll tries the best fix of every finding at once, which is all that most files need.
func (g *guard) passesAll(fixable []*finding) bool {
	var best []*model.Fix
	for _, found := range fixable {
		if !slices.Contains(best, found.Fixes[0]) {
			best = append(best, found.Fixes[0])
		}
	}
	isOne := len(best) == 1
	if len(offsets.Compatible(best)) < len(best) || isOne {
		return false
	}
	return g.effectOf(map[string][]model.Edit{g.context.Name: offsets.EditsOf(best)}, false) == asItSays
}

func (g *guard) judgeEach(fixable []*finding) {
	effects := map[*model.Fix]effectOnBuild{}
	for _, found := range fixable {
		best := found.Fixes[0]
		for _, fix := range found.Fixes {
			if _, isKnown := effects[fix]; isKnown {
				continue
			}
			effects[fix] = g.effectOf(map[string][]model.Edit{g.context.Name: fix.Edits}, g.plan.byName[found.Rule].Respells)
			fix.Safe = fix.Safe && effects[fix] == asItSays
			switch effects[fix] {
			case untried:
				leaveForReview(fix, "It was not tried in every kustomization that uses this file.")
			case leavesVersion:
				leaveForReview(fix, "A step of a kustomization may pick this object by its version.")
			}
		}
		if effects[best] != spoils {
			found.Fixes = slices.DeleteFunc(found.Fixes, func(fix *model.Fix) bool { return effects[fix] == spoils })
			continue
		}
		// The other readings would get past the patches only by leaving the fault.
		found.Fixes = nil
		found.Help = "by hand, since that alone would change what " + shortName(g.spoilt) + " builds: " + best.Title
		if joint := g.takeAlong(found, best); joint != nil {
			setJoint(found, joint)
		}
	}
}

// effectOf builds each overlay with some edits.
func (g *guard) effectOf(edits map[string][]model.Edit, respells bool) effectOnBuild {
	files, fits := withEdits(g.others, edits)
	if !fits {
		return spoils
	}
	worst := asItSays
	for _, c := range g.checks {
		if g.costLeft <= 0 {
			return untried
		}
		c.plan = overlay.Load(files, c.name).Without(c.dropped...)
		g.costLeft -= c.plan.Cost()
		objects, err := c.plan.Build()
		switch {
		case err != nil && g.context.Kustomization && c.dropped != nil:
			// The steps that were left out may now stand elsewhere.
			worst = untried
		case err != nil:
			worst = spoils
		default:
			worst = max(worst, g.compare(c.state, c.stateOf(objects), respells))
		}
		if worst == spoils {
			g.spoilt = c.name
			break
		}
	}
	return worst
}

func (g *guard) compare(before, after *buildState, respells bool) effectOnBuild {
	sameText := func(a, b builtObject) bool { return a.digest == b.digest }
	switch {
	case slices.EqualFunc(before.objects, after.objects, sameText):
		return asItSays
	case respells:
		return spoils
	case g.context.Kustomization && altersMended(before, after):
		return altersOthers
	case g.context.Kustomization:
		return asItSays
	}
	for step, count := range before.reach {
		if after.reach[step] < count {
			return spoils
		}
	}
	if len(before.objects) != len(after.objects) || !maps.Equal(before.reach, after.reach) {
		return altersOthers
	}
	effect := asItSays
	for i, was := range before.objects {
		switch now := after.objects[i]; {
		case now.apiVersion != was.apiVersion && now.patchFaults > was.patchFaults:
			return spoils
		case !sameText(was, now) && (was.isMended || !slices.Contains(was.files, g.context.Name)):
			effect = altersOthers
		case now.apiVersion != was.apiVersion && was.isPicked:
			effect = max(effect, leavesVersion)
		}
	}
	return effect
}

// altersMended reports whether a patched object that had no fault is no longer built as it was.
func altersMended(before, after *buildState) bool {
	isBuilt := map[uint64]bool{}
	for _, now := range after.objects {
		isBuilt[now.digest] = true
	}
	return slices.ContainsFunc(before.objects, func(was builtObject) bool { return was.isMended && !isBuilt[was.digest] })
}

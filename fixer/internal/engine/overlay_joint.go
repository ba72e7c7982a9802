package engine

import (
	"maps"
	"slices"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/model"
)

// This file finds the joint fix that takes an object's patches along. joint.go makes it.

// takeAlong joins a fix that changes an object's header with the changes that keep its patches applying.
// It returns nil where the builds are spoilt all the same.
func (g *guard) takeAlong(found *finding, fix *model.Fix) *model.JointFix {
	if g.others.Use().Part != classify.Resource {
		return nil
	}
	for _, widens := range []bool{false, true} {
		edits := map[string][]model.Edit{g.context.Name: fix.Edits}
		files, _ := withEdits(g.others, edits) // it has been tried
		for _, c := range g.checks {
			g.followIn(overlay.Load(g.others, c.name).Without(c.dropped...), files, found, widens, edits)
		}
		if len(edits) == 1 || g.effectOf(edits, false) > leavesVersion {
			continue
		}
		joint := &model.JointFix{Title: fix.Title + ", with its patches", Remarks: fix.Remarks}
		for _, name := range slices.Sorted(maps.Keys(edits)) {
			own := model.FileEdits{Path: name, Edits: adapt(g.others.Text(name), edits[name])}
			joint.Files = append(joint.Files, own)
		}
		return g.spelt(joint)
	}
	return nil
}

// followIn adds the edits that each patch of a finding's object needs in one plan.
func (g *guard) followIn(plan *overlay.Plan, fixed editedFiles, found *finding, widens bool, edits map[string][]model.Edit) {
	name := g.context.Name
	add := func(d *overlay.Document, own []model.Edit) {
		for _, edit := range d.InFile(own) {
			if !slices.Contains(edits[d.File], edit) {
				edits[d.File] = append(edits[d.File], edit)
			}
		}
	}
	g.costLeft -= plan.Cost()
	objects, _ := plan.Build() // it has been built before
	source := plan.DocumentAt(name, found.Start)
	changed := plan.Counterpart(source, fixed.Text(name))
	for _, o := range objects {
		if o.Source() != source || changed == nil {
			continue
		}
		for _, applied := range o.Patches() {
			// A patch that has the same fault has its own fix for that, which may also move its fields.
			own := g.patchChecker(applied.Text).checkDocument(applied.Text, true).findings
			twin := slices.IndexFunc(own, func(other finding) bool { return other.Rule == found.Rule && len(other.Fixes) > 0 })
			if twin >= 0 {
				add(applied.Document, own[twin].Fixes[0].Edits)
			}
			if twin < 0 || applied.Patch.Target != nil {
				add(applied.Follow(source.Root, changed.Root, widens))
			}
		}
	}
}

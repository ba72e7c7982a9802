package engine

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/model"
)

// editedFiles is a view with some texts laid over it.
type editedFiles struct {
	*index.View
	texts map[string]string
}

func (f editedFiles) Text(name string) string {
	if text, isEdited := f.texts[name]; isEdited {
		return text
	}
	return f.View.Text(name)
}

// withEdits returns the files as they are after some edits, by file. It fails where those do not fit.
func withEdits(others *index.View, edits map[string][]model.Edit) (editedFiles, bool) {
	files := editedFiles{others, map[string]string{}}
	for name, own := range edits {
		text := others.Text(name)
		edited, err := model.Apply(text, adapt(text, own))
		if err != nil {
			return files, false
		}
		files.texts[name] = edited
	}
	return files, true
}

// overlayTrial is a repair that has been made on a copy, which was then built again.
type overlayTrial struct {
	overlay.Repair
	// weight sums up the faults that are left.
	weight int
}

// weighing says how many faults a plan with a repair has left, and whether the repair has helped at all.
type weighing func(*overlay.Plan) (weight int, helps bool)

// tryAll returns those repairs of a slip that help, and leave the fewest faults.
func (c *overlayCheck) tryAll(slip overlay.Slip, weigh weighing) []overlayTrial {
	var best []overlayTrial
	for _, repair := range slip.Repairs {
		files, fits := withEdits(c.others, map[string][]model.Edit{slip.File: repair.Edits})
		if !fits || !c.spend(1) {
			continue
		}
		plan := overlay.Load(files, c.name).Without(c.dropped...)
		if plan.Stop != nil || len(plan.Steps) != len(c.plan.Steps) {
			continue
		}
		weight, helps := weigh(plan)
		switch {
		case !helps:
		case best == nil || weight < best[0].weight:
			best = []overlayTrial{{repair, weight}}
		case weight == best[0].weight:
			best = append(best, overlayTrial{repair, weight})
		}
	}
	return best
}

// bestOf returns the first of the slips whose repairs leave the fewest faults. It fails where none has one that helps.
func (c *overlayCheck) bestOf(slips []overlay.Slip, weigh weighing) (best overlay.Slip, helping []overlayTrial) {
	for _, slip := range slips {
		trials := c.tryAll(slip, weigh)
		if trials != nil && (helping == nil || trials[0].weight < helping[0].weight) {
			best, helping = slip, trials
		}
		if helping != nil && helping[0].weight == 0 {
			break
		}
	}
	return best, helping
}

// bestOfFailure returns the slip that best explains why a step fails, with its fixes. Where no repair helps, that is
// the first slip.
func (c *overlayCheck) bestOfFailure(at int, slips []overlay.Slip) (overlay.Slip, []*model.Fix) {
	best, helping := c.bestOf(slips, func(plan *overlay.Plan) (int, bool) {
		objects, err := plan.BuildFirst(at + 1)
		if err == nil {
			return c.weigh(objects), true
		}
		// A patch may have a second slip, further down.
		before, _ := plan.BuildFirst(at)
		next := plan.SlipsOf(plan.Steps[at], before, err)[0]
		first := slips[0]
		isFurther := next.Cause == first.Cause && next.Cause != overlay.Failed && c.lineOf(next, plan) > c.lineOf(first, c.plan)
		return proof.WeightOfFailure, isFurther
	})
	if helping == nil {
		return slips[0], nil
	}
	return best, fixesOf(helping)
}

func (c *overlayCheck) lineOf(slip overlay.Slip, plan *overlay.Plan) int {
	return model.IndexLines(plan.Text(slip.File)).At(slip.Start)
}

// weigh sums up the faults for which some objects are refused.
func (c *overlayCheck) weigh(objects []*overlay.Object) int {
	var product proof.Product
	for _, o := range objects {
		product.Add(proof.State{Findings: c.faultsOf(o)})
	}
	return product.Weight - product.Weight%proof.WeightOfRefusal
}

// fixesOf makes fixes of trials. All are for review, since each changes what is built.
func fixesOf(helping []overlayTrial) []*model.Fix {
	var fixes []*model.Fix
	for _, each := range helping[:min(len(helping), mostReadings)] {
		fixes = append(fixes, &model.Fix{Title: each.Title, Edits: slices.Clone(each.Edits)})
	}
	return fixes
}

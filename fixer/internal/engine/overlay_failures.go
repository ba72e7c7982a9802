package engine

import (
	"math/bits"
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/source"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// buildPastFailures builds the plan. It reports each step that fails, and goes on without that.
func (c *overlayCheck) buildPastFailures() ([]*overlay.Object, bool) {
	if stop := c.plan.Stop; stop != nil {
		c.reportStop(stop)
		return nil, false
	}
	for {
		objects, err := c.plan.Build()
		if err == nil {
			return objects, true
		}
		if !c.spend(1) {
			c.giveUp("too many of its steps fail")
			return nil, false
		}
		dropped := c.excuseUnmatched(err)
		if step, isInBase := c.plan.FailingBase(err); dropped == nil && isInBase {
			dropped = c.takeFailuresOf(c.plan.Named[step], step)
		}
		if dropped == nil {
			dropped = c.locateFailure()
		}
		if dropped == nil {
			c.giveUp("it fails at no one step")
			return nil, false
		}
		c.dropped = append(c.dropped, dropped...)
		c.plan = c.plan.Without(dropped...)
	}
}

// excuseUnmatched returns the steps whose patches fail for want of an object that the kustomization may well have.
// A kustomization over a remote base has many such, so they are told from the failure's words alone.
func (c *overlayCheck) excuseUnmatched(failure error) []overlay.Step {
	var steps []overlay.Step
	for _, patch := range c.plan.Unmatched(failure) {
		if patch.File == c.name && c.plan.Lack >= overlay.LacksObjects {
			c.of(patch.Path).leaveOut(unsureOfPatch)
			steps = append(steps, patch.Step)
		}
	}
	return steps
}

const unsureOfPatch = "whether it applies, which depends on what was not built"

// spend takes some builds from the budget, and reports whether it had them.
func (c *overlayCheck) spend(builds int) bool {
	if c.costLeft <= 0 {
		return false
	}
	c.costLeft -= builds * c.plan.Cost()
	return true
}

// giveUp tells each file of the plan that nothing was built from it.
func (c *overlayCheck) giveUp(reason string) {
	c.of(c.name).leaveOut("what it builds: " + reason)
	names := slices.Clone(c.plan.Resources)
	for _, patch := range c.plan.Patches {
		names = append(names, patch.Path)
	}
	for _, name := range names {
		c.of(name).leaveOut("what " + shortName(c.name) + " makes of it: " + reason)
	}
}

func (c *overlayCheck) reportStop(stop *overlay.Stop) {
	if !stop.IsRefusal {
		c.giveUp(stop.Reason)
		return
	}
	place := c.plan.PlaceIn(stop.File)
	reason := overlay.Reason(stop.Reason)
	// Flux adds to the kustomization that it starts from, which is then not empty.
	if strings.HasSuffix(reason, "is empty") && stop.File == c.name && c.workspace.target.Consumer == "" {
		slip := overlay.Slip{Cause: overlay.Failed, Place: place, Message: "this kustomization is empty, which only Flux takes"}
		for _, found := range c.judge(slip, rule.Refuses(model.Kustomize, reason), nil) {
			found.Severity = model.Warning
			c.of(c.name).add(found)
		}
		return
	}
	slip := overlay.Slip{Cause: overlay.Failed, Place: place, Message: "kustomize cannot read this: " + reason}
	c.reportFailure(slip, reason, nil)
	c.giveUp("kustomize cannot read " + path.Join(shortName(stop.File), path.Base(stop.File)))
}

// noteMissing records the paths that lead nowhere. The check of their own kustomization reports them.
func (c *overlayCheck) noteMissing() {
	for _, step := range c.plan.Missing {
		c.addFaults(c.relatedAt(c.plan.PlaceOf(step), "this leads to nothing"))
		c.offerKustomization(step)
	}
}

// offerKustomization offers to write one for a folder of manifests that a step names, if that then builds soundly.
func (c *overlayCheck) offerKustomization(step overlay.Step) {
	_, entry := c.plan.Entry(step)
	folder := path.Join(path.Dir(step.File), entry.Text())
	if step.Field != "resources" && step.Field != "bases" || c.others.Stat(folder) != source.Folder || !c.spend(1) {
		return
	}
	name, text := path.Join(folder, classify.KustomizationNames[0]), kustomizationHeader
	names, _ := c.others.Entries(folder)
	for _, each := range names {
		if strings.EqualFold(strings.TrimSuffix(path.Base(each), path.Ext(each)), "kustomization") {
			return
		}
		if (path.Ext(each) == ".yaml" || path.Ext(each) == ".yml") && c.others.Objects(each) != nil {
			text += "- " + tree.Spell(path.Base(each)) + "\n"
		}
	}
	objects, err := overlay.Load(editedFiles{c.others, map[string]string{name: text}}, name).Build()
	if err != nil || objects == nil || c.weigh(objects) > 0 {
		return
	}
	slip := overlay.Slip{Cause: overlay.NoKustomization, Place: c.plan.PlaceOf(step)}
	slip.Message = "the folder " + rule.Show(entry.Text()) + " has no kustomization.yaml"
	for _, found := range c.judge(slip, rule.Refuses(model.Kustomize, "unable to find one of 'kustomization.yaml'"), nil) {
		created := model.FileEdits{Path: name, IsNew: true, Edits: []model.Edit{{Text: text}}}
		setJoint(&found, &model.JointFix{Title: "add one that lists its manifests", Files: []model.FileEdits{created}})
		c.of(step.File).add(found)
	}
}

const kustomizationHeader = "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:\n"

func (c *overlayCheck) addFaults(faults ...model.Related) {
	for _, fault := range faults {
		if !slices.Contains(c.faults, fault) {
			c.faults = append(c.faults, fault)
		}
	}
}

// locateFailure reports the first step that fails, and returns the steps to go on without.
func (c *overlayCheck) locateFailure() []overlay.Step {
	c.spend(1 + bits.Len(uint(len(c.plan.Steps))))
	at, failure := c.plan.Locate()
	if failure == nil {
		return nil
	}
	step := c.plan.Steps[at]
	if named := c.plan.Named[step]; classify.IsKustomization(named) {
		if dropped := c.takeFailuresOf(named, step); dropped != nil {
			return dropped
		}
	}
	before, _ := c.plan.BuildFirst(at) // the step is the first that fails
	slips := c.plan.SlipsOf(step, before, failure)
	slip, fixes := c.bestOfFailure(at, slips)
	reason := overlay.Reason(failure.Error())
	if slip.IsCertain || !c.mayFailForLack(slip, fixes) {
		c.reportFailure(slip, reason, fixes)
	} else if patch := c.plan.PatchOf(step); patch != nil {
		c.of(patch.Path).leaveOut(unsureOfPatch)
	}
	return []overlay.Step{step}
}

// mayFailForLack reports whether a step may fail only because the build is without something.
func (c *overlayCheck) mayFailForLack(slip overlay.Slip, fixes []*model.Fix) bool {
	lacksObjects := c.plan.Lack == overlay.LacksObjects
	for _, step := range c.dropped {
		lacksObjects = lacksObjects || c.plan.Named[step] != "" || strings.HasSuffix(step.Field, "Generator")
	}
	switch {
	case c.plan.Lack == overlay.LacksChanges:
		return true
	case slip.Cause == overlay.Twice:
		return c.dropped != nil
	case slip.Cause == overlay.BadOperation:
		return c.dropped != nil && fixes == nil
	case slip.Cause == overlay.Failed && c.dropped != nil:
		return true
	}
	return lacksObjects && slip.Cause != overlay.NoMergeKey
}

// takeFailuresOf takes over what keeps a base from building, and returns the steps to go on without, if any.
func (c *overlayCheck) takeFailuresOf(name string, step overlay.Step) []overlay.Step {
	if c.others.RoleOf(name) == index.Unbuilt {
		return nil
	}
	base := c.workspace.overlayOf(name, c.others)
	isDropped := func(step overlay.Step) bool { return slices.Contains(c.dropped, step) }
	fresh := slices.DeleteFunc(slices.Clone(base.dropped), isDropped)
	if base.state != nil && len(fresh) == 0 {
		return nil
	}
	c.addFaults(base.faults...)
	for name, file := range base.files {
		c.recordAll(name, file.findings)
		for _, what := range file.unchecked {
			c.of(name).leaveOut(what)
		}
	}
	if base.state == nil && base.faults == nil {
		c.of(c.name).leaveOut("what depends on " + shortName(name) + ", which was not built")
	}
	if base.state == nil {
		return []overlay.Step{step}
	}
	return fresh
}

func (c *overlayCheck) reportFailure(slip overlay.Slip, reason string, fixes []*model.Fix) {
	found := c.judge(slip, rule.Refuses(model.Kustomize, reason), fixes)
	if found != nil && slip.Other.File != "" {
		found[0].Related = []model.Related{c.relatedAt(slip.Other, "it is first defined here")}
	}
	c.recordAll(slip.File, found)
	if found != nil {
		c.addFaults(c.relatedAt(slip.Place, "the build fails here"))
	}
}

// reportFaultsOfOthers tells the kustomization of what keeps it from building, where that lies in other files.
// One that is being checked says so itself. For any other, the kustomization gets the error.
func (c *overlayCheck) reportFaultsOfOthers() {
	own := c.of(c.name)
	for _, fault := range c.faults {
		if fault.Path == c.name {
			continue
		}
		own.blamed = append(own.blamed, fault.Path)
		shown := beside(".", c.name, fault.Path)
		if c.workspace.isListed(fault.Path) {
			own.leaveOut("all that it builds, until the fault in " + shown + " is mended")
			continue
		}
		slip := overlay.Slip{Cause: overlay.Failed, Place: c.entryTowards(fault.Path)}
		slip.Message = "this does not build, for a fault in " + rule.Show(shown)
		for _, found := range c.judge(slip, rule.Refuses(model.Kustomize, "accumulating resources"), nil) {
			found.Related = []model.Related{fault}
			own.add(found)
		}
	}
}

// entryTowards returns the place of the kustomization's entry through which a file is reached.
func (c *overlayCheck) entryTowards(name string) overlay.Place {
	for _, step := range overlay.LoadAlone(c.others, c.name).Steps {
		_, entry := c.plan.Entry(step)
		target := path.Join(path.Dir(c.name), entry.Text(), entry.Get("path").Text())
		if inner := c.others.KustomizationIn(target); target == name || inner != c.name && c.others.LeadsTo(inner, name) {
			return c.plan.PlaceOf(step)
		}
	}
	return c.plan.PlaceIn(c.name)
}

func (c *overlayCheck) reportIdleSteps(objects []*overlay.Object) {
	for at, slip := range c.plan.IdleSteps(objects, c.spend) {
		fixes := c.tryAll(slip, func(plan *overlay.Plan) (int, bool) {
			after, err := plan.Build()
			if err != nil || plan.IsIdle(at, after) {
				return 0, false
			}
			return 0, c.weigh(after) <= c.weigh(objects)
		})
		c.recordAll(slip.File, c.judge(slip, rule.Misreads(model.Kustomize), fixesOf(fixes)))
	}
}

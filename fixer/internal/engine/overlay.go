package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// This file checks a kustomization by what it builds. overlay_failures.go finds the steps that fail,
// overlay_objects.go checks what comes out, and overlay_trials.go proves the repairs.
// overlay_files.go gives each file its part, and overlay_unseen.go checks the CRDs that the builds pass over.
// overlay_guard.go keeps a file's own fixes from spoiling a build, and overlay_flux.go from spoiling a patch of Flux.

// overlayResult is the check of one kustomization. It never changes.
type overlayResult struct {
	built
	// dropped lists the steps that fail, at every depth. The rest was built without them.
	dropped []overlay.Step
	// faults are the places that keep kustomize from building it.
	faults []model.Related
	// state is nil where nothing was built.
	state *buildState
	// ids names each object, as in "apps/v1 Deployment shop/web".
	ids []string
	// unused holds, by file, the text that does not reach the cluster as it is written.
	unused map[string][]overlay.Unused
	// unseen holds, by file, the spans of CRDs that do reach it so, and that the build has passed over.
	unseen map[string][]model.Span
	// mayBeCompleted is true where an overlay that is not among the files may yet add to the objects.
	mayBeCompleted bool
}

// overlayCheck is the making of such a result.
type overlayCheck struct {
	*overlayResult
	workspace *Workspace
	others    *index.View
	name      string
	plan      *overlay.Plan
	// whole checks an object that must be complete, and partial one that may not be.
	whole, partial *objectChecker
	// kustomize judges what kustomize itself trips on.
	kustomize *run
	// costLeft bounds the builds that locate a failure or try a repair.
	costLeft int
}

// mostOverlayCost is some seconds of building, in the units of Plan.Cost.
const mostOverlayCost = 1200

// buildsOverlays reports whether the files are checked for a consumer that would build a kustomization.
func (w *Workspace) buildsOverlays() bool {
	return slices.Contains([]model.Consumer{"", model.Kustomize, consumer.Cluster}, w.target.Consumer)
}

// overlayOf returns the check of a kustomization. All the files that go into it share one.
func (w *Workspace) overlayOf(name string, others *index.View) *overlayResult {
	return index.Built(others, w.keyOf("overlay", name), name, func(view *index.View) *overlayResult {
		c := w.newOverlayCheck(name, view)
		if cause := catch(c.checkAll); cause != nil {
			c.files = map[string]*builtFile{name: {findings: []finding{internalError("what it builds", cause)}}}
			c.state = nil
		}
		// The plan and its trees are let go.
		return c.overlayResult
	})
}

func (w *Workspace) newOverlayCheck(name string, others *index.View) *overlayCheck {
	result := &overlayResult{
		built:  built{files: map[string]*builtFile{}},
		unused: map[string][]overlay.Unused{},
		unseen: map[string][]model.Span{},
	}
	c := &overlayCheck{
		overlayResult: result,
		workspace:     w,
		others:        others,
		name:          name,
		whole:         w.newObjectChecker(others, name, w.target),
		partial:       w.newObjectChecker(others, name, w.target),
		kustomize:     &run{setup: w.setup, others: others},
		costLeft:      mostOverlayCost,
	}
	setting := c.whole.context.Setting
	c.mayBeCompleted = isCalledBase(name) && !setting.Asked
	setting.Substituted = setting.Asked && others.Flux().Substitutes
	c.whole.context = rule.NewContext(name, setting, others.Kinds())
	setting.Partial = true
	c.partial.context = rule.NewContext(name, setting, others.Kinds())

	setting = classify.Setting{Target: consumer.Everything(model.Kustomize), Manifest: true}
	if w.target.Consumer == model.Kustomize && w.target.To != 0 {
		setting.Target = w.target
	}
	c.kustomize.context = rule.NewContext(name, setting, others.Kinds())
	return c
}

// isCalledBase reports whether a kustomization lies in a folder of that name, or in one directly below that.
func isCalledBase(name string) bool {
	folders := strings.Split(path.Dir(name), "/")
	nearest := folders[max(0, len(folders)-2):]
	return slices.Contains(nearest, "base") || slices.Contains(nearest, "bases")
}

func (c *overlayCheck) checkAll() {
	role := c.others.RoleOf(c.name)
	if role == index.List && c.checkList() {
		return
	}
	c.plan = overlay.Load(c.others, c.name)
	if c.plan.IsComponent() {
		return
	}
	if c.plan.Omitted != nil {
		c.of(c.name).leaveOut("what depends on " + strings.Join(c.plan.Omitted, ", or on "))
	}
	c.noteMissing()
	objects, isBuilt := c.buildPastFailures()
	c.reportFaultsOfOthers()
	if !isBuilt {
		return
	}
	for _, o := range objects {
		c.ids = append(c.ids, o.APIVersion+" "+o.Kind+" "+path.Join(o.Namespace, o.Name))
	}
	c.state = c.stateOf(objects)
	if c.isComplete() {
		c.reportIdleSteps(objects)
	}
	if role == index.Overlay {
		c.examineObjects(objects)
	}
}

// isComplete reports whether the build has every object, with every change.
func (c *overlayCheck) isComplete() bool {
	return c.plan.Lack <= overlay.LacksValues && c.dropped == nil
}

// checkList finds the objects that two entries of a List define, with no build.
// It fails for one that cannot be read or names a component, which is for a build to explain.
func (c *overlayCheck) checkList() bool {
	c.plan = overlay.LoadAlone(c.others, c.name)
	isComponent := func(step overlay.Step) bool {
		name := c.plan.Named[step]
		return classify.IsKustomization(name) && c.others.RoleOf(name) == index.Unbuilt &&
			overlay.LoadAlone(c.others, name).IsComponent()
	}
	if c.plan.Stop != nil || slices.ContainsFunc(c.plan.Steps, isComponent) {
		return false
	}
	c.noteMissing()
	definedBy := map[string]overlay.Step{}
	for _, step := range c.plan.Steps {
		ids := c.idsOf(step)
		twice := slices.IndexFunc(ids, func(id string) bool { return definedBy[id] != overlay.Step{} })
		if twice >= 0 {
			c.reportTwice(step, ids[twice], definedBy[ids[twice]])
			continue
		}
		for _, id := range ids {
			definedBy[id] = step
		}
		c.ids = append(c.ids, ids...)
	}
	c.reportFaultsOfOthers()
	return true
}

func (c *overlayCheck) idsOf(step overlay.Step) []string {
	name := c.plan.Named[step]
	if !classify.IsKustomization(name) {
		return c.others.Objects(name)
	}
	if c.others.RoleOf(name) == index.Unbuilt {
		return nil
	}
	base := c.workspace.overlayOf(name, c.others)
	c.addFaults(base.faults...)
	return base.ids
}

func (c *overlayCheck) reportTwice(step overlay.Step, id string, earlier overlay.Step) {
	_, entry := c.plan.Entry(step)
	_, other := c.plan.Entry(earlier)
	c.reportFailure(overlay.Slip{
		Cause:   overlay.Twice,
		Place:   c.plan.PlaceOf(step),
		Message: rule.Show(entry.Text()) + " defines " + rule.Show(id) + ", and so does " + rule.Show(other.Text()),
	}, "may not add resource with an already registered id", nil)
}

// judge makes a finding of a slip, under the rule of its cause. It makes none if that is ignored.
func (c *overlayCheck) judge(slip overlay.Slip, effect rule.Effect, fixes []*model.Fix) []finding {
	owner := c.kustomize.plan.build[slip.Cause]
	if owner == nil {
		return nil
	}
	problem := rule.Problem{Span: slip.Span, Message: slip.Message, Effects: []rule.Effect{effect}}
	// The library is that of the newest release, and the older major one may take what it refuses.
	problem.Unconfirmed = c.kustomize.context.Target.To < firstKustomize5
	found := c.kustomize.judgeAll(owner, rule.RenderStage, nil, []rule.Problem{problem}, nil)
	for i := range found {
		found[i].Fixes = fixes
	}
	return found
}

const firstKustomize5 model.Release = 500

func (c *overlayCheck) recordAll(name string, found []finding) {
	for _, each := range found {
		c.of(name).add(each)
	}
}

func (c *overlayCheck) relatedAt(place overlay.Place, message string) model.Related {
	line := model.IndexLines(c.others.Text(place.File)).At(place.Start)
	return model.Related{Path: place.File, Line: line, Message: message}
}

// shortName names a kustomization in a message, by the end of its folder.
func shortName(kustomization string) string {
	folder := path.Dir(kustomization)
	if folder == "." {
		return kustomization
	}
	return path.Join(path.Base(path.Dir(folder)), path.Base(folder))
}

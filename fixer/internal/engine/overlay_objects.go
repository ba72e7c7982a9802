package engine

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/envsubst"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// resultOfObject checks a built object. It looks for no damage: a program has laid that text out.
func (c *overlayCheck) resultOfObject(o *overlay.Object) *documentResult {
	if c.mayLackChanges() {
		return c.partial.checkData(o.Text)
	}
	return c.whole.checkData(o.Text)
}

// mayLackChanges reports whether the build is without some step that might complete its objects.
func (c *overlayCheck) mayLackChanges() bool {
	return c.plan.Lack == overlay.LacksChanges || c.dropped != nil
}

func isForCluster(found finding) bool {
	return found.Affects.Consumer == consumer.Cluster && found.Severity > model.Note
}

// faultsOf returns what the cluster would make of a built object. Much else is for the check of its source to say.
func (c *overlayCheck) faultsOf(o *overlay.Object) []finding {
	if o.APIVersion == "builtin" || o.IsAbridged() || classify.IsEncrypted(o.Text) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.resultOfObject(o).findings), func(found finding) bool {
		if !isForCluster(found) {
			return true
		}
		// A variable is judged in the file that has it, by what is known to fill that in.
		value := o.NodeAt(found.Start, found.Message).Text()
		return c.plan.HasVar(value) || envsubst.Holds(value)
	})
}

// examineObjects reports the faults of what is built, each where it was written.
func (c *overlayCheck) examineObjects(objects []*overlay.Object) {
	for _, o := range objects {
		for _, unused := range o.Unused() {
			c.unused[unused.File] = append(c.unused[unused.File], unused)
		}
		if !c.mayLackChanges() {
			for _, place := range o.Unseen() {
				c.unseen[place.File] = append(c.unseen[place.File], place.Span)
			}
		}
		for _, applied := range o.Patches() {
			c.of(applied.Patch.Path).isBuilt = true
			c.of(applied.Patch.Path).leaveOut(c.resultOfObject(o).unchecked)
		}
		faults := c.faultsOf(o)
		if c.reportPatchSlips(o, faults, objects) {
			continue
		}
		for _, fault := range faults {
			c.reportInObject(o, fault, objects)
		}
	}
	c.examineLinks(objects)
}

func isRefused(found finding) bool { return found.Refused }

// lighterThan says that a repair helps if the objects then have fewer refusals, or as many where that is enough.
func (c *overlayCheck) lighterThan(objects []*overlay.Object, orAsHeavy bool) weighing {
	return func(plan *overlay.Plan) (int, bool) {
		after, err := plan.Build()
		weight, was := c.weigh(after), c.weigh(objects)
		return weight, err == nil && (weight < was || orAsHeavy && weight == was)
	}
}

// reportPatchSlips reports what kustomize has passed over in an object's patches: an item with no name, or a misspelt
// field of an operation. The object's faults may come of those.
func (c *overlayCheck) reportPatchSlips(o *overlay.Object, faults []finding, objects []*overlay.Object) (explains bool) {
	refusal := slices.IndexFunc(faults, isRefused)
	for _, applied := range o.Patches() {
		slips := overlay.FormSlips(applied.Document)
		if slips == nil && o.IsBuiltIn() {
			slips = overlay.MergeKeySlips(applied.Document, o)
		}
		for _, slip := range slips {
			helping := c.tryAll(slip, c.lighterThan(objects, slip.IsCertain))
			if refusal < 0 && slip.IsCertain {
				c.recordAll(slip.File, c.judge(slip, rule.Misreads(model.Kustomize), fixesOf(helping)))
			} else if refusal >= 0 && (slip.IsCertain || helping != nil) {
				c.recordAs(slip, o, faults[refusal], helping)
				explains = true
			}
		}
	}
	return explains
}

// recordAs reports an object's fault as the slip in a patch that explains it.
func (c *overlayCheck) recordAs(slip overlay.Slip, o *overlay.Object, fault finding, helping []overlayTrial) {
	for _, found := range c.judge(slip, rule.Misreads(model.Kustomize), fixesOf(helping)) {
		fault = c.describe(o, fault)
		found.Severity, found.Affects, found.Refused = fault.Severity, fault.Affects, fault.Refused
		found.Says, found.Pattern, found.Built = fault.Says, fault.Pattern, fault.Built
		c.of(slip.File).add(found)
	}
}

// describe gives a fault the object that it was found in.
func (c *overlayCheck) describe(o *overlay.Object, fault finding) finding {
	fault.Built = &model.Built{Name: shortName(c.name) + ": " + o.Kind + " " + o.Name, Text: o.Text, Span: fault.Span}
	if c.workspace.target.Consumer == model.Kustomize {
		fault.Severity = min(fault.Severity, model.Warning)
	}
	return fault
}

// originOf returns where a built node's fault was written. An object may have inherited it from its source.
// Where a patch has only had a hand in it, the fault gets that for a related place.
func (c *overlayCheck) originOf(o *overlay.Object, n *tree.Node, fault *finding) (origin overlay.Origin, isInherited bool) {
	origin = o.Origin(n)
	if origin.Patch != nil || o.Source() == nil {
		return origin, false
	}
	if c.whole.hasRule(o.Source().Text, fault.Rule) {
		return o.OriginInSource(n), true
	}
	inPatch, isNear := o.OriginInPatch(n)
	if origin.Document != o.Source() || inPatch.Document == nil {
		return origin, false
	}
	if isNear || !c.workspace.isListed(origin.File) {
		return inPatch, false
	}
	fault.Related = []model.Related{c.relatedAt(inPatch.At(inPatch.Node), "this patches the object")}
	return origin, false
}

func (c *overlayCheck) reportInObject(o *overlay.Object, fault finding, objects []*overlay.Object) {
	n := o.NodeAt(fault.Start, fault.Message)
	origin, isInherited := c.originOf(o, n, &fault)
	place := origin.Where(n, fault.Start)
	// The check of the source's own file reports such a fault too, and has its fixes.
	isFoundInSource := isInherited && c.partial.hasRule(origin.Text, fault.Rule)
	if isInherited && !isFoundInSource && c.mayBeCompleted {
		fault.Severity = min(fault.Severity, model.Warning)
	}
	var helping []overlayTrial
	if !isFoundInSource {
		helping = c.tryAll(translate(o, fault.Fixes, place.File), c.lighterThan(objects, true))
	}
	if helping == nil && fault.Refused && origin.Patch != nil && fault.Stage == rule.ShapeStage {
		shifts := overlay.ShiftSlips(origin.Document)
		if slip, shifted := c.bestOf(shifts, c.lighterThan(objects, false)); shifted != nil {
			c.recordAs(slip, o, fault, shifted)
			return
		}
	}
	c.recordInObject(o, fault, place, helping)
}

func (c *overlayCheck) recordInObject(o *overlay.Object, fault finding, place overlay.Place, helping []overlayTrial) {
	fault = c.describe(o, fault)
	if helping == nil && len(fault.Fixes) > 0 {
		fault.Help = "in what is built: " + fault.Fixes[0].Title
	}
	written := c.others.Text(place.File)
	fault.Askable = fault.Askable && strings.HasPrefix(written[min(place.Start, len(written)):], o.Text[fault.Start:fault.End])
	fault.Span, fault.Fixes, fault.Proposals = place.Span, fixesOf(helping), nil
	c.of(place.File).add(fault)
	if fault.Severity == model.Error && !c.workspace.isListed(place.File) {
		c.of(c.name).leaveOut(beside(".", c.name, place.File) + ", which has an error and was not named")
	}
}

// translate returns those fixes of a built object that can be made in a file, as repairs of that.
func translate(o *overlay.Object, fixes []*model.Fix, file string) overlay.Slip {
	all := overlay.Slip{Place: overlay.Place{File: file}}
	for _, fix := range fixes {
		if slip, isPossible := o.Translate(fix); isPossible && slip.File == file {
			all.Repairs = append(all.Repairs, slip.Repairs...)
		}
	}
	return all
}

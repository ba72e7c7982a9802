package engine

import (
	"slices"
	"strconv"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// examineLinks is the link stage of all that a kustomization builds.
func (c *overlayCheck) examineLinks(objects []*overlay.Object) {
	faults, failures := c.linkFaultsOf(objects)
	c.recordAll(c.name, failures)
	for _, fault := range faults {
		o, place := placeOfWord(objects, fault.At)
		if c.plan.HasVar(fault.At.Text) || c.plan.HasVar(fault.Other.Text) {
			continue
		}
		problem := rule.Problem{Span: fault.At.Span, Message: fault.Message, Help: fault.Help}
		for _, found := range c.whole.judgeAll(fault.owner, rule.ProjectStage, nil, []rule.Problem{problem}, nil) {
			if fault.Other.Object != nil {
				_, other := placeOfWord(objects, fault.Other)
				found.Related = []model.Related{c.relatedAt(other, fault.OtherIs)}
			}
			c.recordInObject(o, found, place, c.tryRewrites(o, fault, place.File, objects))
		}
	}
}

// linkFaultsOf gives each object its index for a source.
func (c *overlayCheck) linkFaultsOf(objects []*overlay.Object) ([]linkFault, []finding) {
	var placed []link.Placed
	for i, o := range objects {
		for _, object := range c.resultOfObject(o).summary.Objects {
			if classify.IsEncrypted(o.Text) {
				unsure := *object
				unsure.IsUnsure, object = true, &unsure
			}
			placed = append(placed, link.Placed{Object: object, Source: strconv.Itoa(i)})
		}
	}
	return c.whole.runLinkChecks(link.Group{Own: link.NewSet(placed)})
}

// placeOfWord returns the object that has a word, and where that was written.
func placeOfWord(objects []*overlay.Object, at link.At) (*overlay.Object, overlay.Place) {
	index, _ := strconv.Atoi(at.Source) // linkFaultsOf has written it
	o := objects[index]
	n := o.NodeAt(at.Start, rule.Show(at.Text))
	return o, o.Origin(n).Where(n, at.Start)
}

// tryRewrites returns the rewrites of a fault's own word that can be made where it was written, and mend it.
func (c *overlayCheck) tryRewrites(o *overlay.Object, fault linkFault, file string, objects []*overlay.Object) []overlayTrial {
	var fixes []*model.Fix
	for _, rewrite := range fault.Rewrites {
		if change, isPossible := changeOf(o.Tree(), rewrite); isPossible && rewrite.At == fault.At {
			fixes = append(fixes, &model.Fix{Title: titleOf(fault, rewrite), Edits: change.Edits})
		}
	}
	return c.tryAll(translate(o, fixes, file), func(plan *overlay.Plan) (int, bool) {
		after, err := plan.Build()
		left, _ := c.linkFaultsOf(after)
		isLeft := slices.ContainsFunc(left, func(other linkFault) bool {
			return other.owner == fault.owner && other.At.Source == fault.At.Source && other.At.Start == fault.At.Start
		})
		return 0, err == nil && !isLeft && c.weigh(after) <= c.weigh(objects)
	})
}

package fields

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// FieldNotInRelease finds a field that only other releases have.
var FieldNotInRelease = &rule.Rule{
	Name:    "field-not-in-release",
	Summary: "A field exists, but not in the target release.",
	Explanation: "The finding says which releases have the field. One that is too new is never \"corrected\". " +
		"One that was removed can be deleted, which is safe where the consumer only dropped it.",
	Effects: decoders(anUnknownField),
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + "---\n" + sample.KubeProxy + "udpIdleTimeout: 250ms\n",
		Was: "udpIdleTimeout: 250ms\n",
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Types, Run: findFieldsOfOtherReleases}},
	SelfContained: true,
}

func findFieldsOfOtherReleases(d *rule.Shape) {
	for n := range d.Unclaimed() {
		isInEveryRelease := n.Field == nil || n.Field.Life == (schema.Life{})
		if !isInEveryRelease && !n.IsNull() && !d.AwaitsConversion(d.ObjectAt(n.Start)) {
			reportFieldOfOtherReleases(d, n)
		}
	}
}

func reportFieldOfOtherReleases(d *rule.Shape, n *tree.Node) {
	reader, life := d.Reader(), n.Field.Life
	releases := d.Range(reader)
	problem := rule.Problem{
		Span:    d.Head(n),
		Message: rule.Show(n.Name()) + " " + describeLife(life, reader),
		Effects: refusedOutside(life, reader, anUnknownField),
	}
	if d.IsProgramFile() {
		problem.Effects = droppedUnlessStrict(problem.Effects, d.StrictFrom(n))
	}
	if life.To > 0 && life.To < releases.To {
		// A value of another shape may hold lines that have slipped under this key.
		isWellFormed := n.Fits(n.Type) && !n.HasStrays()
		onlyDropped := reader == model.Kubeadm && life.To < releases.From
		problem.Fixes = rule.Offer(onlyDropped && isWellFormed, "remove it", d.Remove(n))
	} else {
		problem.Help = "leave it out, or check for a release that has it with --for"
	}
	d.Report(problem)
}

// droppedUnlessStrict turns refusals into warnings for the releases before a program became strict. Zero is never.
func droppedUnlessStrict(refusals []rule.Effect, strictFrom model.Release) []rule.Effect {
	effects := []rule.Effect{}
	for _, refusal := range refusals {
		effects = append(effects, rule.Tolerates(refusal.Consumer).Between(refusal.From, refusal.To))
		if strictFrom > 0 {
			effects = append(effects, refusal.Between(max(refusal.From, strictFrom), refusal.To))
		}
	}
	return effects
}

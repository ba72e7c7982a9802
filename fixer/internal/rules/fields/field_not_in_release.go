package fields

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model"
)

// FieldNotInRelease finds a field that only other releases have.
var FieldNotInRelease = &rule.Rule{
	Name:    "field-not-in-release",
	Summary: "A field exists, but not in the target release.",
	Explanation: "The finding says which releases have the field. One that is too new is never \"corrected\". " +
		"One that was removed can be deleted, which is safe where the consumer only dropped it.",
	Effects:       decoders("unknown field \"…\""),
	Example:       rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "---\n" + sample.KubeProxy + "udpIdleTimeout: 250ms\n", Was: "udpIdleTimeout: 250ms\n"},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Types, Run: findFieldNotInRelease}},
	SelfContained: true,
}

func findFieldNotInRelease(d *rule.Shape) {
	for _, n := range d.Nodes {
		if n.Field == nil || n.Field.Life == (schema.Life{}) || n.IsNull() || d.Claimed(n) {
			continue
		}
		reader := d.Reader()
		// An object in a removed version is judged once it is converted.
		if o := d.Objects[0]; o.IsBuiltIn() && o.Schema.Removed > 0 && o.Schema.Removed <= d.Range(reader).From {
			return
		}
		problem := rule.Problem{Span: d.Head(n), Message: rule.Show(n.Name()) + " " + describeLife(n.Field.Life, reader),
			Effects: outside(n.Field.Life, reader, "unknown field \"…\""), Help: "leave it out, or check for a release that has it with --for"}
		if to := n.Field.To; to > 0 && to < d.Range(reader).To {
			// A value of another shape may hold lines that have slipped under this key.
			onlyDropped := reader == model.Kubeadm && to < d.Range(reader).From && n.Fits(n.Type) && !n.HasStrays()
			problem.Help, problem.Fixes = "", rule.Offer(onlyDropped, "remove it", d.Remove(n))
		}
		d.Report(problem)
	}
}

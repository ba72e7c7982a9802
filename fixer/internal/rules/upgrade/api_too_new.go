package upgrade

import (
	"fmt"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// APITooNew finds a version that only later releases serve.
var APITooNew = &rule.Rule{
	Name:    "api-too-new",
	Summary: "The `apiVersion` is newer than the target.",
	Explanation: "For a kubeadm before 1.31, the fix takes a v1beta4 document back to v1beta3, where nothing is " +
		"lost by that. Otherwise the finding names the first release that has the version.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, notServed),
		rule.Rejects(model.Kubeadm, "experimental API spec", notRegistered),
		rule.Rejects(model.APIServer, notRegistered),
		rule.Rejects(model.Kubelet, notRegistered),
	},
	Example: rule.Example{
		For:     "kubeadm@1.30",
		Bad:     sample.Cluster,
		Was:     "v1beta4",
		Becomes: "v1beta3",
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Version, Run: findNewVersions}},
	SelfContained: true,
}

func findNewVersions(d *rule.Shape) {
	for _, o := range d.Objects {
		if !o.IsBuiltIn() || o.Guessed || o.Schema.From == 0 {
			continue
		}
		reader := o.Schema.Reader()
		refusal := rule.Rejects(reader, notServed).Between(0, o.Schema.From-1)
		problem := rule.Problem{
			Span:    d.Place(o.VersionNode),
			Message: fmt.Sprintf("%s in %s exists only from %s on", o.Kind, rule.Show(o.APIVersion), o.Schema.From),
			Effects: []rule.Effect{refusal},
		}
		older := schema.Lookup(v1beta3, o.Kind)
		if reader == model.Kubeadm && older != nil {
			problem.Effects = []rule.Effect{refusal.Saying("experimental API spec")}
			problem.Fixes, problem.Help = downgrade(d.Document, o, older)
		}
		if o.Schema.IsProgramFile() {
			problem.Effects = []rule.Effect{refusal.Saying(notRegistered)}
		}
		d.Report(problem)
	}
}

// downgrade offers to take a kubeadm document back to v1beta3, or else says why that would lose something.
func downgrade(d *rule.Document, o *rule.Object, older *schema.Kind) (fixes []*rule.Fix, help string) {
	changes := []tree.Change{d.SetString(o.VersionNode, older.APIVersion)}
	for n := range o.Root.Walk() {
		if !isArguments(n) || n.Kind != tree.List {
			continue
		}
		pairs, ok := d.ItemsToPairs(n)
		if !ok {
			return nil, "v1beta3 cannot repeat an argument, so use kubeadm 1.31 or later"
		}
		changes = append(changes, pairs)
	}
	change := tree.Join(changes...)
	lost := firstLostField(d, o, change, older)
	if lost != "" {
		return nil, "v1beta3 has no " + rule.Show(lost) + ", so remove that or use kubeadm 1.31 or later"
	}
	onlyVersionChanges := len(change.Edits) == 1
	return rule.Offer(onlyVersionChanges, "convert it to "+rule.Show(older.APIVersion), change), ""
}

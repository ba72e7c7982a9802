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
	Explanation: "For a kubeadm before 1.31, the fix takes a v1beta4 document back to v1beta3, where nothing is lost by that. " +
		"Otherwise the finding names the first release that has the version.",
	Effects:       []rule.Effect{rule.Rejects(model.Kubectl, "no matches for kind \"…\" in version"), rule.Rejects(model.Kubeadm, "experimental API spec", "no kind \"…\" is registered for version")},
	Example:       rule.Example{For: "kubeadm@1.30", Bad: sample.Cluster, Was: "v1beta4", Becomes: "v1beta3"},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Version, Run: findAPITooNew}},
	SelfContained: true,
}

func findAPITooNew(d *rule.Shape) {
	for _, o := range d.Objects {
		if !o.IsBuiltIn() || o.Guessed || o.Schema.From == 0 {
			continue
		}
		reader := o.Schema.Reader()
		problem := rule.Problem{Span: d.Place(o.VersionNode), Message: fmt.Sprintf("%s in %s exists only from %s on", o.Kind, rule.Show(o.APIVersion), o.Schema.From),
			Effects: []rule.Effect{rule.Rejects(reader, "no matches for kind \"…\" in version").Between(0, o.Schema.From-1)}}
		if older := schema.Lookup("kubeadm.k8s.io/v1beta3", o.Kind); reader == model.Kubeadm && older != nil {
			problem.Effects[0] = problem.Effects[0].Saying("experimental API spec")
			problem.Fixes, problem.Help = downgrade(d.Document, o, older)
		}
		d.Report(problem)
	}
}

func downgrade(d *rule.Document, o *rule.Object, older *schema.Kind) ([]*rule.Fix, string) {
	change := d.SetString(o.VersionNode, older.APIVersion)
	for _, n := range d.Nodes {
		if isArguments(n) && n.Kind == tree.List {
			pairs, ok := d.ItemsToPairs(n)
			if !ok {
				return nil, "v1beta3 cannot repeat an argument, so use kubeadm 1.31 or later"
			}
			change = tree.Join(change, pairs)
		}
	}
	if stray := strayAfter(d, o, change, older); stray != "" {
		return nil, "v1beta3 has no " + rule.Show(stray) + ", so remove that or use kubeadm 1.31 or later"
	}
	return rule.Offer(len(change.Edits) == 1, "convert it to "+rule.Show(older.APIVersion), change), ""
}

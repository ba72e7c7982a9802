package pods

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// RepeatedLabelKey finds a label that both a selector and `matchLabelKeys` speak of.
var RepeatedLabelKey = &rule.Rule{
	Name:    "repeated-label-key",
	Summary: "A key is in `matchLabelKeys`, and in the `labelSelector` beside it too.",
	Explanation: "`matchLabelKeys` adds the pod's own value of a label to the selector, " +
		"so the selector may not have that key already. Some releases take it in a template, and refuse each pod.",
	Effects:   []rule.Effect{rule.Rejects(model.Kubectl, inBoth)},
	Validates: true,
	Example: rule.Example{
		For: "kubectl@1.33",
		Bad: sample.Container + `  topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: DoNotSchedule
    labelSelector: {matchLabels: {app: web}}
    matchLabelKeys:
    - app
    - pod-template-hash
`,
		Was: "    - app\n",
	},
	Checks: []rule.Check{onMapsOf(checkLabelKeys, "TopologySpreadConstraint", "PodAffinityTerm")},
}

const (
	inBoth = "exists in both matchLabelKeys and labelSelector"
	// lastToCompareKeys is the last release that holds the keys of a spread against its selector as they are written.
	// Later ones first merge them into a Pod's selector, as all do for an affinity, and then look for a repeat.
	lastToCompareKeys = 133
)

func checkLabelKeys(d *rule.Document, term *tree.Node) {
	if term.Own("matchLabelKeys") == nil {
		return
	}
	uses := map[string]int{}
	for _, label := range term.Get("labelSelector", "matchLabels").Entries() {
		uses[label.Name()]++
	}
	for _, expression := range term.Get("labelSelector", "matchExpressions").Items() {
		uses[expression.Get("key").Text()]++
	}
	o := d.ObjectAt(term.Start)
	for key := range d.Strings(term, "matchLabelKeys") {
		count := uses[key.Value]
		isMergedIn := o.Is("Pod") && o.Root.Get("metadata", "labels", key.Value) != nil
		if isMergedIn {
			uses[key.Value]++
		}
		if count == 0 {
			continue
		}
		effects := tolerated()
		if isMergedIn || count > 1 {
			effects = refused(inBoth)
		} else if term.TypeName() == "TopologySpreadConstraint" {
			effects = append(effects, rule.Rejects(model.Kubectl, inBoth).Between(0, lastToCompareKeys))
		}
		d.Report(rule.Problem{
			Span:    d.Place(key),
			Message: "the selector already has the key " + rule.Show(key.Value),
			Effects: effects,
			Fixes:   rule.Review("remove it here", d.Remove(key)),
		})
	}
}

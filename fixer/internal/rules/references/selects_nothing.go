package references

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/rule"
)

// SelectsNothing finds a selector that just misses.
var SelectsNothing = &rule.Rule{
	Name:    "selects-nothing",
	Summary: "A selector picks nothing here, and misses one object by a single label.",
	Explanation: "This covers a Service, a PodDisruptionBudget, a ServiceMonitor and a PodMonitor. The label must be " +
		"nearly right, or the two objects must have one name, and nothing else of that kind may pick the object. " +
		"A label that a controller adds to a running pod is left alone.",
	Effects: accepted("does not have any active Endpoint", "no endpoints available for service", "No matching pods found"),
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: wbe}
  ports: [{port: 80}]
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: {app: web}
spec:
  containers: [{name: web, image: "nginx:1.27"}]
`,
		Was:     "wbe",
		Becomes: "web",
	},
	Checks: []rule.Check{rule.LinkCheck{Run: findEmptySelectors}},
}

func findEmptySelectors(l *rule.Links) {
	for owner := range sureObjects(l) {
		if owner.Selector == nil {
			continue
		}
		if problem, isFound := findNearMiss(l, owner); isFound {
			l.Report(problem)
		}
	}
}

// findNearMiss returns the problem of a selector that picks nothing. Its other end is the object that was meant.
func findNearMiss(l *rule.Links, owner link.Placed) (rule.LinkProblem, bool) {
	if selected, isKnown := l.Selected(owner); !isKnown || len(selected) > 0 {
		return rule.LinkProblem{}, false
	}
	akin := preferOwn(owner, l.Akin(owner))
	// One that is not known in full may be what the selector picks.
	if !areSure(akin) {
		return rule.LinkProblem{}, false
	}
	for _, object := range akin {
		lacking := owner.Selector.Lacking(object.Object)
		if len(lacking) != 1 || isAddedLater(lacking[0]) {
			continue
		}
		problem, isNear := nearMiss(owner, object, lacking[0])
		if isNear && !l.IsPicked(object, owner.Kind) {
			return problem, true
		}
	}
	return rule.LinkProblem{}, false
}

// isAddedLater reports whether a controller, or the program itself, commonly gives a running pod a label.
func isAddedLater(label link.Label) bool {
	words := []string{"pod-name", "pod-index", "hash", "job-name", "role", "leader", "active", "master", "primary"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(label.Key.Text, word) })
}

// nearMiss looks among an object's labels for the one that a selector's was meant to be.
func nearMiss(owner, object link.Placed, wanted link.Label) (rule.LinkProblem, bool) {
	isNamesake := owner.Name.Text == object.Name.Text
	isSelectedBy := func(label link.Label) bool {
		hasSameKey := func(own link.Label) bool { return own.Key.Text == label.Key.Text }
		return slices.ContainsFunc(owner.Selector.Labels, hasSameKey)
	}
	for _, label := range object.Labels {
		if label.Key.Text == wanted.Key.Text {
			isNear := isNamesake || link.Compare("", wanted.Value.Text, label.Value.Text) != link.Unlike
			return missOf(owner.At(wanted.Value), object.At(label.Value), wanted, label), isNear
		}
	}
	for _, label := range object.Labels {
		if label.Value.Text == wanted.Value.Text && !isSelectedBy(label) {
			return missOf(owner.At(wanted.Key), object.At(label.Key), wanted, label), true
		}
	}
	return rule.LinkProblem{}, false
}

func missOf(at, other link.At, wanted, label link.Label) rule.LinkProblem {
	show := func(label link.Label) string { return rule.Show(label.Key.Text + ": " + label.Value.Text) }
	sort, holder := "pod", "the pods of "+describe(other.Placed)+" have "
	if other.Kind == "Service" || other.Kind == "Pod" {
		sort, holder = other.Kind, describe(other.Placed)+" has "
	}
	return rule.LinkProblem{
		At:       at,
		Message:  "this selects no " + sort + " here: it asks for " + show(wanted) + ", and " + holder + show(label),
		Other:    other,
		OtherIs:  "the label of " + describe(other.Placed),
		Rewrites: []rule.Rewrite{{At: at, Text: other.Text}, {At: other, Text: at.Text}},
	}
}

// Package pods holds the rules on pods and Jobs that no row of a constraint's table can say.
// They follow pkg/apis/core/validation, pkg/apis/batch/validation and pkg/api/pod/warnings.go in Kubernetes.
package pods

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// onMapsOf makes a check of the maps of some types, in an object that is sent to the API server.
// A patch is merged into another object first, and a version that has been removed is converted first.
func onMapsOf(visit func(*rule.Document, *tree.Node), types ...string) rule.Check {
	return rule.ValueCheck{
		Of: rule.MapsOf(types...).ReadBy(model.Kubectl),
		Visit: func(d *rule.Document, n *tree.Node) {
			if !d.Patch && !rule.IsIgnoredByServer(n) && !d.AwaitsConversion(d.ObjectAt(n.Start)) {
				visit(d, n)
			}
		},
	}
}

// containersOf returns a pod's init containers and then its others.
func containersOf(spec *tree.Node) []*tree.Node {
	return slices.Concat(spec.Get("initContainers").Items(), spec.Get("containers").Items())
}

// refused is the effect of a fault that every release refuses, in some words.
func refused(words string) []rule.Effect { return []rule.Effect{rule.Rejects(model.Kubectl, words)} }

// refusedSince is the effect of a fault that only later releases refuse.
func refusedSince(release model.Release, words string) []rule.Effect {
	return []rule.Effect{rule.Rejects(model.Kubectl, words).Between(release, 0), rule.Tolerates(model.Kubectl)}
}

// tolerated is the effect of a fault that the server takes, with the words of its warning if it has one.
func tolerated(words ...string) []rule.Effect {
	return []rule.Effect{rule.Tolerates(model.Kubectl, words...)}
}

// refusedInPod is the effect of a fault that the server takes in a template, and refuses in each pod made of that.
func refusedInPod(spec *tree.Node, words string) []rule.Effect {
	if spec.In("Pod") {
		return refused(words)
	}
	return tolerated()
}

// Package kubeadm holds the rules on kubeadm's own kinds, the kubelet's and kube-proxy's.
// They follow cmd/kubeadm/app/apis/kubeadm/validation in Kubernetes 1.37.
package kubeadm

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const (
	initKind    = "InitConfiguration"
	clusterKind = "ClusterConfiguration"
	joinKind    = "JoinConfiguration"
	resetKind   = "ResetConfiguration"
	upgradeKind = "UpgradeConfiguration"
	kubeletKind = "KubeletConfiguration"
	proxyKind   = "KubeProxyConfiguration"
)

// toleratedByKubeadm is the effect of a fault that kubeadm takes without a word.
var toleratedByKubeadm = []rule.Effect{rule.Tolerates(model.Kubeadm)}

// valueCheck makes a check that runs only on the documents that kubeadm reads.
func valueCheck(of rule.Subscription, visit func(*rule.Document, *tree.Node)) rule.ValueCheck {
	return rule.ValueCheck{Of: of.ReadBy(model.Kubeadm), Visit: visit}
}

// stringCheck makes a check of each string at some dotted paths in the objects of a kind.
func stringCheck(kind string, visit func(*rule.Document, *tree.Node), paths ...string) rule.ValueCheck {
	return valueCheck(rule.Kinds(kind), func(d *rule.Document, root *tree.Node) {
		for _, path := range paths {
			for n := range d.Strings(root, strings.Split(path, ".")...) {
				visit(d, n)
			}
		}
	})
}

// emptyItemCheck makes a check for empty items in some lists in the maps of a schema type.
// kubeadm reads such an item as "", which none of those lists takes.
func emptyItemCheck(typeName string, lists ...string) rule.ValueCheck {
	return valueCheck(rule.MapsOf(typeName), func(d *rule.Document, n *tree.Node) {
		for _, list := range lists {
			reportEmptyItems(d, n.Own(list))
		}
	})
}

func reportEmptyItems(d *rule.Document, list *tree.Node) {
	if !list.Is(tree.List) {
		return
	}
	for n := range d.Children(list.Resolve()) {
		if n.Kind == tree.Scalar && n.IsEmpty() {
			d.Report(rule.Problem{
				Span:    tree.LineSpan(d.Text, n.Start),
				Message: "this item of " + rule.Show(list.Name()) + " is empty",
				Effects: []rule.Effect{rule.Rejects(model.Kubeadm)},
				// The item may have lost a value that is needed.
				Fixes: rule.Review("remove it", d.Remove(n)),
			})
		}
	}
}

// rootOf returns a document's root if it is of a kind, or else nil.
func rootOf(d *rule.Document, kind string) *tree.Node {
	if len(d.Objects) == 1 && d.Objects[0].Is(kind) {
		return d.Root
	}
	return nil
}

// isOwn reports whether a file is kubeadm's.
func isOwn(f *rule.File) bool { return f.Target.Consumer == model.Kubeadm }

// firstOfEachKind returns, for each kind in a file, the first of its documents that parses.
func firstOfEachKind(f *rule.File) map[string]*rule.Piece {
	first := map[string]*rule.Piece{}
	for _, p := range f.Pieces {
		if first[p.Kind] == nil && f.Open(p).Root != nil {
			first[p.Kind] = p
		}
	}
	return first
}

// badValue makes a problem of a value that only the author can mend.
func badValue(d *rule.Document, n *tree.Node, message string) rule.Problem {
	return rule.Problem{Span: d.Place(n), Message: message, Askable: true}
}

// betterValue makes a problem of a value, and offers a better one unless that is empty.
func betterValue(d *rule.Document, n *tree.Node, message, better string, safe bool) rule.Problem {
	problem := badValue(d, n, message)
	if better != "" && better != n.Value {
		problem.Fixes = rule.Offer(safe, "write "+rule.Show(better), d.SetString(n, better))
	}
	return problem
}

// tolerated marks a problem as one that kubeadm takes without a word.
func tolerated(problem rule.Problem) rule.Problem {
	problem.Effects = toleratedByKubeadm
	return problem
}

// refusedFrom marks a problem as one that kubeadm takes without a word before a release, and refuses from then on.
func refusedFrom(first model.Release, says string, problem rule.Problem) rule.Problem {
	problem.Effects = []rule.Effect{
		rule.Tolerates(model.Kubeadm).Between(0, first-1),
		rule.Rejects(model.Kubeadm, says).Between(first, 0),
	}
	return problem
}

// refused marks a problem as one that every kubeadm refuses, in a rule whose other problems it takes.
func refused(says string, problem rule.Problem) rule.Problem {
	problem.Effects = []rule.Effect{rule.Rejects(model.Kubeadm, says)}
	return problem
}

// isWrittenString reports whether a node is a string that stands in its place, and not behind an alias.
func isWrittenString(n *tree.Node) bool { return n.Kind == tree.Scalar && n.IsString() }

// mayBePlaceholder reports whether a text is better left to the rule on placeholders.
func mayBePlaceholder(text string) bool { return strings.ContainsAny(text, "$<{") }

// Package kubeadm holds the rules on kubeadm's own kinds, the kubelet's and kube-proxy's.
// They follow cmd/kubeadm/app/apis/kubeadm/validation in Kubernetes 1.37.
package kubeadm

import (
	"iter"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// at yields the strings at a dotted path in a document of a kind.
func at(d *rule.Document, kind, path string) iter.Seq[*tree.Node] {
	return d.Strings(root(d, kind), strings.Split(path, ".")...)
}

// root returns a document's root if it is of a kind, or else nil.
func root(d *rule.Document, kind string) *tree.Node {
	if len(d.Objects) == 1 && d.Objects[0].Is(kind) {
		return d.Root
	}
	return nil
}

// isOwn reports whether a file is kubeadm's, and small enough that its documents are worth comparing.
func isOwn(f *rule.File) bool { return f.Target.Consumer == model.Kubeadm && len(f.Pieces) <= 100 }

// find returns the first document of a kind that parses, or nil.
func find(f *rule.File, kind string) *rule.Piece {
	for _, p := range f.Pieces {
		if p.Kind == kind && f.Open(p).Root != nil {
			return p
		}
	}
	return nil
}

const (
	initKind    = "InitConfiguration"
	clusterKind = "ClusterConfiguration"
	joinKind    = "JoinConfiguration"
	kubeletKind = "KubeletConfiguration"
	proxyKind   = "KubeProxyConfiguration"
)

var silently = []rule.Effect{rule.Tolerates(model.Kubeadm)}

// value makes a problem of a value. A better one, if given, is offered as the fix.
func value(d *rule.Document, n *tree.Node, message, better string, safe bool) rule.Problem {
	problem := rule.Problem{Span: d.Place(n), Message: message, Askable: true}
	if better != "" && better != n.Value {
		problem.Fixes = rule.Offer(safe, "write "+rule.Show(better), d.SetString(n, better))
	}
	return problem
}

// accepted marks a problem as one that kubeadm takes without a word.
func accepted(problem rule.Problem) rule.Problem {
	problem.Effects = silently
	return problem
}

// argument returns the last value of an extra argument, whether those are a map or a list.
func argument(arguments *tree.Node, name string) *tree.Node {
	found := arguments.Get(name)
	for _, item := range arguments.Items() {
		if item.Get("name").Text() == name {
			found = item.Get("value")
		}
	}
	return found
}

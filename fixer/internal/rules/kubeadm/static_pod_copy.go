package kubeadm

import (
	"path"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// StaticPodCopy finds a second file that defines the same static pod.
var StaticPodCopy = &rule.Rule{
	Name:    "static-pod-copy",
	Summary: "Another file in the static pod folder defines the same pod.",
	Explanation: "The kubelet loads every file in /etc/kubernetes/manifests whose name does not start with a dot, whatever its extension. " +
		"Of two that define one pod the later name wins, so `etcd.yaml.bak` overrides `etcd.yaml`, and edits seem to do nothing.",
	Effects: []rule.Effect{rule.Refuses(model.Kubectl), rule.Refuses(model.Kubeadm)},
	Example: rule.Example{Path: "etc/kubernetes/manifests/web.yaml", Bad: sample.Container, Beside: map[string]string{"etc/kubernetes/manifests/web.yaml.bak": sample.Container}},
	Checks:  []rule.Check{rule.ProjectCheck{Run: findStaticPodCopy}},
}

func findStaticPodCopy(f *rule.Project) {
	if !f.Others.HoldsStaticPods() || len(f.Filled()) == 0 {
		return
	}
	pod := f.Filled()[0]
	name := f.Open(pod).Root.Get("metadata", "name")
	if pod.Kind != "Pod" || name == nil {
		return
	}
	for _, other := range f.Others.List(path.Dir(f.Name)) {
		if other == f.Name || strings.HasPrefix(path.Base(other), ".") {
			continue
		}
		twin := f.Others.FirstDocument(other)
		if twin.Get("kind").Text() != "Pod" || twin.Get("metadata", "name").Text() != pod.Name || twin.Get("metadata", "namespace").Text() != pod.Namespace {
			continue
		}
		winner := "this file wins"
		if other > f.Name {
			winner = "that file wins over this one"
		}
		f.Report(rule.Problem{Span: pod.At(f.Open(pod).Place(name)), Message: "the kubelet also loads this pod from " + rule.Show(path.Base(other)) + ", and " + winner,
			Help: "move the copy out of the folder, or start its name with a dot"})
	}
}

package kubeadm

import (
	"path"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// StaticPodCopy finds a second file that defines the same static pod.
var StaticPodCopy = &rule.Rule{
	Name:    "static-pod-copy",
	Summary: "Another file in the static pod folder defines the same pod.",
	Explanation: "The kubelet loads every file in /etc/kubernetes/manifests whose name does not start with a dot, " +
		"whatever its extension. Of two that define one pod the later name wins, " +
		"so `etcd.yaml.bak` overrides `etcd.yaml`, and edits seem to do nothing.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kubectl),
		rule.Refuses(model.Kubeadm),
	},
	Example: rule.Example{
		Path:   "etc/kubernetes/manifests/web.yaml",
		Bad:    sample.Container,
		Beside: map[string]string{"etc/kubernetes/manifests/web.yaml.bak": sample.Container},
	},
	Checks: []rule.Check{rule.ProjectCheck{Run: findStaticPodCopy}},
}

func findStaticPodCopy(f *rule.Project) {
	if !f.Others.HoldsStaticPods() || len(f.Filled()) == 0 {
		return
	}
	pod := f.Filled()[0]
	d := f.Open(pod)
	name := d.Root.Get("metadata", "name")
	if pod.Kind != "Pod" || name == nil {
		return
	}
	other := f.Others.LastOtherPodFile(pod.Namespace, pod.Name)
	if other == "" {
		return
	}
	winner := "this file wins"
	if other > f.Name {
		winner = "that file wins over this one"
	}
	f.Report(rule.Problem{
		Span:    pod.At(d.Place(name)),
		Message: "the kubelet also loads this pod from " + rule.Show(path.Base(other)) + ", and " + winner,
		Help:    "move the copy out of the folder, or start its name with a dot",
	})
}

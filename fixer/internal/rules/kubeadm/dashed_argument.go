package kubeadm

import (
	"cmp"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// DashedArgument finds an extra argument that is written as on a command line.
var DashedArgument = &rule.Rule{
	Name:    "invalid-argument-name",
	Summary: "An extra argument's name starts with dashes, or is empty.",
	Explanation: "kubeadm adds the two dashes itself. It accepts `--name`, passes `----name` to the component, " +
		"and the component then does not start.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubeadm, "argument has no name")},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "apiServer:\n  extraArgs:\n  - name: --profiling\n    value: \"false\"\n", Was: "--prof", Becomes: "prof"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root().ReadBy(model.Kubeadm), Visit: findDashedArgument}},
}

func findDashedArgument(d *rule.Document, _ *tree.Node) {
	for _, arguments := range d.Nodes {
		if arguments.Field == nil || !strings.HasSuffix(arguments.Name(), "xtraArgs") || d.Claimed(arguments) {
			continue
		}
		for _, child := range arguments.Children {
			name := cmp.Or(child.Key, child.Meant("name"))
			if name.IsEmpty() && child.Is(tree.Map) && !child.HasStrays() {
				d.Report(rule.Problem{Span: d.Head(child), Message: "this argument has no `name`", Effects: []rule.Effect{rule.Rejects(model.Kubeadm, "argument has no name")}})
			} else if better := strings.TrimLeft(name.Text(), "-"); better != name.Text() && better != "" {
				d.Report(rule.Problem{Span: d.Span(name), Message: "kubeadm adds the dashes itself, so this becomes " + rule.Show("--"+name.Value),
					Fixes: rule.Review("write "+rule.Show(better), d.SetString(name, better).Touching(child))})
			}
		}
	}
}

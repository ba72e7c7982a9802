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
	Effects: []rule.Effect{rule.Tolerates(model.Kubeadm, namelessArgument)},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `apiServer:
  extraArgs:
  - name: --profiling
    value: "false"
`,
		Was:     "--prof",
		Becomes: "prof",
	},
	Checks: []rule.Check{valueCheck(rule.Fields("extraArgs", "kubeletExtraArgs"), checkArguments)},
}

const (
	firstToCheckArguments = 129
	namelessArgument      = "argument has no name"
)

func checkArguments(d *rule.Document, arguments *tree.Node) {
	for argument := range d.Children(arguments) {
		d.Separately(func() { checkArgumentName(d, argument) })
	}
}

// checkArgumentName takes an entry of a map of arguments, or an item of a list of them.
func checkArgumentName(d *rule.Document, argument *tree.Node) {
	name := cmp.Or(argument.Key, argument.Meant("name"))
	isBareItem := argument.Key == nil && argument.IsNull()
	if isBareItem || name.IsEmpty() && argument.Is(tree.Map) {
		d.Need(argument)
		problem := rule.Problem{Span: d.Head(argument), Message: "this argument has no `name`"}
		d.Report(refused(namelessArgument, problem))
		return
	}
	if argument.Key != nil && name.Text() == "" {
		problem := rule.Problem{Span: d.Head(argument), Message: "this argument has no name"}
		d.Report(refusedFrom(firstToCheckArguments, namelessArgument, problem))
		return
	}
	better := strings.TrimLeft(name.Text(), "-")
	if better != name.Text() && better != "" {
		d.Report(rule.Problem{
			Span:    d.Span(name),
			Message: "kubeadm adds the dashes itself, so this becomes " + rule.Show("--"+name.Value),
			Fixes:   rule.Review("write "+rule.Show(better), d.SetString(name, better).Touching(argument)),
		})
	}
}

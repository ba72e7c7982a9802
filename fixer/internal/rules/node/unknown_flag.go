package node

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/model"
)

// UnknownFlag finds a flag that a program does not have.
var UnknownFlag = &rule.Rule{
	Name:    "unknown-flag",
	Summary: "A flag is misspelt, or the program does not have it in this release.",
	Explanation: "kubeadm passes `extraArgs` on unread, and then waits for a program that has already exited. " +
		"The release is that of `kubernetesVersion`, or of a pod's image. " +
		"The fix writes the nearest flag, or removes one that is gone.",
	Effects:       everyProgram("unknown flag: --"),
	HasFixedNames: true,
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `apiServer:
  extraArgs:
  - name: oidc-clientid
    value: kubernetes
`,
		Was:     "oidc-clientid",
		Becomes: "oidc-client-id",
	},
	Checks:        onCommandLines(findUnknownFlags),
	SelfContained: true,
}

func findUnknownFlags(d *rule.Document, line *commandLine) {
	for _, each := range line.arguments {
		missing := lacking(line.target, each.flag.In)
		if len(missing) == 0 || isKubeletSetting(line, each) {
			continue
		}
		if isForWindows(line.target.Consumer, each.name) {
			d.LeaveOut("the flags for Windows")
			continue
		}
		problem := exitsIn(line.target, missing, "unknown flag: --"+each.name)
		problem.Span = each.namePlace(d)
		explainUnknownFlag(d, line, each, &problem)
		d.Report(problem)
	}
}

func explainUnknownFlag(d *rule.Document, line *commandLine, each *argument, problem *rule.Problem) {
	target := line.target
	past, isRetired := retiredFlag(target.Consumer, each.name)
	switch {
	case isGone(target, each.flag.In), isRetired && each.flag.In == nil:
		problem.Message = each.shown() + " was removed before Kubernetes " + target.Consumer.Releases()[0].String()
		if each.flag.In != nil {
			problem.Message = each.shown() + " " + lifeOf(target, each.flag.In)
		}
		if past.instead != "" {
			problem.Message += "; " + past.instead
		}
		if past.renamed != "" {
			problem.Message += "; it is now " + rule.Show("--"+past.renamed)
			problem.Fixes = each.rename(d, past.renamed)
		}
		problem.Fixes = append(problem.Fixes, rule.Review("remove it", each.remove(d))...)
	case each.flag.In != nil:
		problem.Message = each.shown() + " " + lifeOf(target, each.flag.In)
		problem.Help = "leave it out, or set up a release that has it"
	default:
		problem.Message = string(target.Consumer) + " has no flag " + each.shown()
		suggestFlag(d, line, each, problem)
	}
}

func suggestFlag(d *rule.Document, line *commandLine, each *argument, problem *rule.Problem) {
	target := line.target
	// A flag that another program has by that very name is more likely in the wrong place than misspelt.
	for _, other := range component.Programs {
		if component.FlagOf(other, each.name).In.Has(target.To) {
			problem.Help = "it is a flag of " + string(other)
			return
		}
	}
	near := spell.Near(each.name, component.FlagNames(target.Consumer, target.To))
	if len(near) == 0 {
		problem.Help = "`" + string(target.Consumer) + " --help` lists its flags"
		return
	}
	problem.Message += "; the nearest is " + rule.Show("--"+near[0])
	// Of two settings of one flag, the later would silently win.
	problem.MayMeanOther = line.last(near[0]) != nil
	for _, name := range near[:min(len(near), mostSuggestions)] {
		problem.Fixes = append(problem.Fixes, each.rename(d, name)...)
	}
}

const mostSuggestions = 3

// isForWindows reports whether a flag is one that only a Windows build has. The facts are about Linux.
func isForWindows(program model.Consumer, name string) bool {
	proxyFlags := []string{
		"enable-dsr", "forward-healthcheck-vip", "network-name", "root-hnsendpoint-name", "source-vip",
	}
	switch program {
	case model.Kubelet:
		return strings.HasPrefix(name, "windows-")
	case model.KubeProxy:
		return strings.HasPrefix(name, "windows-") || slices.Contains(proxyFlags, name)
	}
	return false
}

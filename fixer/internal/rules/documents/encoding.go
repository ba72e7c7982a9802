package documents

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Encoding finds the ways of storing text that hide markers from a consumer.
var Encoding = &rule.Rule{
	Name:    "file-encoding",
	Summary: "The file is UTF-16 or has CR-only line ends, and the consumer trips on that.",
	Explanation: "Consumers look for markers in bytes. In UTF-16, which PowerShell's `>` writes, or with a bare CR at each line's end, they find none, " +
		"and drop every document but the first. kubectl alone decodes UTF-16 first. The fix saves the same text as UTF-8 with LF.",
	Effects: []rule.Effect{rule.Refuses(model.Kubeadm, "incomplete UTF-16 character"), rule.Refuses(model.Kubectl, "control characters are not allowed"),
		rule.Refuses(model.Kustomize), rule.Refuses(model.Terraform, "are not valid UTF-8"), rule.Refuses(model.TerraformSplit, "are not valid UTF-8"), rule.Refuses(model.Helm)},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster, Encoding: model.Encoding{UTF16: true, BOM: true}},
	Checks:  []rule.Check{rule.FileCheck{Run: findEncoding}},
}

func findEncoding(f *rule.File) {
	e, filled := f.Encoding, f.Filled()
	if !e.UTF16 && !e.CROnly {
		return
	}
	problem := rule.Problem{Span: tree.LineSpan(f.Text, 0), Message: "the file is UTF-16, and its consumer reads UTF-8", Effects: consumersRefuse()}
	drops := len(filled) > 1
	switch {
	case !e.UTF16 && !drops:
		return
	case !e.UTF16:
		problem.Message, problem.Effects = "the lines end in a bare CR", except(problem.Effects, model.Terraform)
	case !e.BOM:
		problem.Effects, drops = []rule.Effect{rule.Refuses(rule.Everyone, "control characters are not allowed")}, false
	case drops:
		problem.Effects = except(problem.Effects, model.Kubectl)
	case e.BigEndian:
		problem.Effects = except(consumersRefuse("are not valid UTF-8"), model.Kubectl, model.Kustomize, model.Kubeadm)
	default:
		problem.Effects = append(except(consumersRefuse("are not valid UTF-8"), model.Kubectl, model.Kustomize, model.Kubeadm), rule.Refuses(model.Kubeadm, "incomplete UTF-16 character"))
	}
	if drops = drops && f.Target.Consumer != model.Terraform && f.Target.Consumer != model.TerraformSplit; drops {
		problem.Message += ", so every document after the first is dropped"
		problem.Span = fewLines(f.Text, model.Span{End: filled[1].Cut.End})
	}
	problem.Fixes = []*rule.Fix{{Title: "save it as UTF-8 with LF line ends", Safe: !drops, Cosmetic: true, Recode: true,
		Remarks: []string{"The text stays the same; only its bytes on disk change."}}}
	f.Report(problem)
}

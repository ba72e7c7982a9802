package documents

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// EndMarker finds `...` where it loses a document or makes an empty one.
var EndMarker = &rule.Rule{
	Name:    "end-marker-as-separator",
	Summary: "`...` stands between two documents in place of `---`.",
	Explanation: "Consumers cut a file only at `---`, and read the first document of each piece. " +
		"Whatever follows `...` is dropped without a warning. A `...` that ends nothing is a syntax error. " +
		"One within an object probably stands for lines that were left out, and has no fix.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kubeadm),
		rule.Refuses(model.Kubectl),
		rule.Refuses(model.Kustomize),
		rule.Refuses(model.Helm),
		rule.Refuses(model.Terraform, noDocumentStart),
		rule.Refuses(model.TerraformSplit, noDocumentStart),
	},
	Example: rule.Example{
		For:     "kubeadm@1.34",
		Bad:     sample.Cluster + "...\n" + sample.Kubelet,
		Was:     "...",
		Becomes: "---",
	},
	Checks: []rule.Check{rule.FileCheck{Run: findEndMarker}},
}

func findEndMarker(f *rule.File) {
	for i, p := range f.Pieces {
		if p.Form != split.End {
			continue
		}
		if !f.Pieces[i-1].Filled {
			reportEndOfNothing(f, p)
		} else if p.Filled {
			reportEndBeforeData(f, p)
		}
	}
}

func reportEndOfNothing(f *rule.File, p *rule.Piece) {
	removal := removeKeepingComments(f.Text, p.Cut.Start, p.Start)
	f.Report(rule.Problem{
		Span:    p.Cut,
		Message: "this `...` ends a document that has nothing in it",
		Effects: allRefuse("did not find expected node content"),
		Fixes:   rule.Cosmetic(!p.Filled || isWholeObject(p), "remove the `...`", removal),
	})
}

func reportEndBeforeData(f *rule.File, p *rule.Piece) {
	problem := rule.Problem{
		Span:    p.Cut,
		Message: "`...` does not start a document, so what follows it is dropped",
	}
	if isWholeObject(f.Pieces[p.Index-1]) && p.APIVersion == "" && p.Kind == "" {
		// What follows is the rest of the object, and a marker would only make the loss look meant.
		problem.Help = "if it stands for lines that were left out, write those or remove it"
	} else {
		safe := f.Target.Consumer == model.TerraformSplit && partsDocuments(f, p.Index)
		problem.Fixes = rule.Cosmetic(safe, "write `---`", tree.Splice(p.Cut.Start, p.Cut.Start+len("..."), "---"))
	}
	f.Report(problem)
}

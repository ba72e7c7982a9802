package documents

import (
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/model"
)

// SeveralDocuments finds a second document where only one is read.
var SeveralDocuments = &rule.Rule{
	Name:    "several-documents",
	Summary: "A file of several documents is given to something that reads one.",
	Explanation: "`yamldecode` decodes one document and refuses a second. kustomize reads only the first " +
		"document of a kustomization, and a node's programs only the first of each of their files. " +
		"Which file the others belong in is the author's choice, so there is no fix.",
	Effects: []rule.Effect{rule.Refuses(model.Terraform, terraformSecond).OnlyWhenAsked()},
	Example: rule.Example{
		For: "terraform",
		Bad: sample.Namespace + "---\n" + sample.ConfigMap,
	},
	Checks: []rule.Check{rule.FileCheck{Run: findSeveralDocuments}},
}

func findSeveralDocuments(f *rule.File) {
	filled := f.Filled()
	if len(filled) < 2 || filled[1].Form != split.Marker {
		return
	}
	problem := rule.Problem{
		Span:    filled[1].Cut,
		Message: "a second document starts here, and `yamldecode` takes only one",
		Help: "give each document a file, " +
			"or split the text in Terraform with provider::kubernetes::manifest_decode_multi",
	}
	if f.Kustomization {
		problem.Message = "kustomize ignores everything after a kustomization's first document"
		problem.Help = "move the rest to a file, and list that under `resources`"
		problem.Effects = []rule.Effect{rule.Misreads(model.Kustomize)}
	}
	if program := f.Target.Consumer; consumer.Named(program).ReadsOwnFile {
		problem.Message = string(program) + " ignores everything after the file's first document"
		problem.Help = "join the documents, or give each a file"
		problem.Effects = []rule.Effect{rule.Misreads(program)}
	}
	f.Report(problem)
}

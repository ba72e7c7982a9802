package documents

import (
	"fmt"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// DuplicateObject finds an object that a file defines twice.
var DuplicateObject = &rule.Rule{
	Name:    "duplicate-object",
	Summary: "The same object is defined twice.",
	Explanation: "Two documents have the same group, kind, namespace and name. kubectl applies both, so the later one overwrites the earlier. " +
		"kustomize refuses the file. Where the two hold the same data, the fix removes the second.",
	Effects: []rule.Effect{rule.Refuses(model.Kustomize, "may not add resource with an already registered id"), rule.Tolerates(model.Kubectl)},
	Example: rule.Example{For: "kustomize", Bad: sample.Namespace + "---\n" + sample.Namespace, Was: "---\n" + sample.Namespace},
	Checks:  []rule.Check{rule.FileCheck{Run: findDuplicateObject}},
}

func findDuplicateObject(f *rule.File) {
	seen := map[[4]string]*rule.Piece{}
	for _, p := range f.Pieces {
		if p.Name == "" || p.Kind == "" || f.Patch || !f.Manifest {
			continue
		}
		id := [4]string{schema.Group(p.APIVersion), p.Kind, p.Namespace, p.Name}
		first := seen[id]
		if seen[id] = p; first == nil {
			continue
		}
		problem := rule.Problem{Span: firstData(f.Text, p), Message: fmt.Sprintf("%s %s is already defined above, with other contents", p.Kind, rule.Show(p.Name)),
			Help: "rename one, or join the two"}
		if first.Digest == p.Digest && !p.Broken && p.Form == split.Marker {
			problem.Message = fmt.Sprintf("%s %s is already defined above, with the same contents", p.Kind, rule.Show(p.Name))
			problem.Fixes = rule.Offer(f.Asked && f.Target.Consumer == model.Kustomize, "remove this copy", tree.Splice(p.Cut.Start, p.End, tree.Comments(f.Text[p.Cut.Start:p.End])))
			problem.Fixes[0].Parts = []rule.Part{{Piece: p, Gone: true}}
		}
		f.Report(problem)
	}
}

// firstData returns a document's first line that is no comment.
func firstData(text string, p *rule.Piece) model.Span {
	for line := range outline.All(text[p.Start:p.End]) {
		if line.Role == outline.Content {
			return p.At(model.Span{Start: line.Offset + line.Indent, End: line.Offset + line.ValueEnd})
		}
	}
	return p.Cut
}

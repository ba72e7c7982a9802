package documents

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// DuplicateObject finds an object that a file defines twice.
var DuplicateObject = &rule.Rule{
	Name:    "duplicate-object",
	Summary: "The same object is defined twice.",
	Explanation: "Two documents have the same group, kind, namespace and name. kubectl applies both, so the " +
		"later one overwrites the earlier. kustomize refuses the file. Where the two hold the same data, the fix " +
		"removes the second.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kustomize, "may not add resource with an already registered id"),
		rule.Tolerates(model.Kubectl),
	},
	Example: rule.Example{
		For: "kustomize",
		Bad: sample.Namespace + "---\n" + sample.Namespace,
		Was: "---\n" + sample.Namespace,
	},
	Checks: []rule.Check{rule.FileCheck{Run: findDuplicateObject}},
}

func findDuplicateObject(f *rule.File) {
	if f.Patch || !f.Manifest {
		return
	}
	type identity struct{ group, kind, namespace, name string }
	latest := make(map[identity]*rule.Piece, len(f.Pieces))
	for _, p := range f.Pieces {
		if p.Name == "" || p.Kind == "" {
			continue
		}
		id := identity{schema.Group(p.APIVersion), p.Kind, p.Namespace, p.Name}
		if earlier := latest[id]; earlier != nil {
			reportDuplicateObject(f, earlier, p)
		}
		latest[id] = p
	}
}

func reportDuplicateObject(f *rule.File, earlier, p *rule.Piece) {
	defined := p.Kind + " " + rule.Show(p.Name) + " is already defined above"
	problem := rule.Problem{
		Span:    firstData(f.Text, p),
		Message: defined + ", with other contents",
		Help:    "rename one, or join the two",
	}
	if earlier.Digest == p.Digest && !p.Broken && p.Form == split.Marker {
		problem.Message = defined + ", with the same contents"
		problem.Fixes = []*rule.Fix{{
			Title:  "remove this copy",
			Safe:   f.Asked && f.Target.Consumer == model.Kustomize,
			Change: removeKeepingComments(f.Text, p.Cut.Start, p.End),
			Parts:  []rule.Part{{Piece: p, Gone: true}},
		}}
	}
	f.Report(problem)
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

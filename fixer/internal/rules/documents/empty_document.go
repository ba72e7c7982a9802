package documents

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// firstToRefuseEmpty is the first kustomize that refuses an empty kustomization: 5.0.
const firstToRefuseEmpty = 500

// EmptyDocument finds the empty documents that CommentBeforeMarker does not.
var EmptyDocument = &rule.Rule{
	Name:    "empty-document",
	Summary: "A document is empty, blank or only comments.",
	Explanation: "kubectl and kustomize skip an empty document. kubeadm asks it for a kind, and Terraform's " +
		"`yamldecode` refuses it. It comes from a doubled marker, a marker at the end of the file, or an object " +
		"that was commented out. The fix removes the needless marker and keeps the comments.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kubeadm, kubeadmNoKind),
		rule.Refuses(model.TerraformSplit, terraformNoDoc),
		rule.Refuses(model.Terraform, terraformSecond),
		rule.Refuses(model.Kubectl, "no objects passed to", "apiVersion not set, kind not set"),
		rule.Refuses(model.Kustomize, "kustomization.yaml is empty"),
	},
	Example: rule.Example{
		For: "terraform-split",
		Bad: sample.Namespace + `---
# The quota moved to another file.
---
` + sample.ConfigMap,
		Was: `file.
---
`,
		Becomes: "file.\n",
	},
	Checks: []rule.Check{rule.FileCheck{Run: findEmptyDocument}},
}

func findEmptyDocument(f *rule.File) {
	if len(f.Filled()) == 0 {
		reportEmptyFile(f)
		return
	}
	for _, g := range gaps(f) {
		if !g.isBelowText() && len(g.needless()) > 0 {
			reportNeedlessMarkers(f, g)
		}
	}
	for _, p := range f.Pieces {
		if p.Hollow {
			reportEmptyValue(f, p)
		}
	}
}

func reportEmptyFile(f *rule.File) {
	effects := []rule.Effect{
		rule.Refuses(model.Kubeadm, kubeadmNoKind),
		rule.Refuses(model.Kubectl, "no objects passed to apply").OnlyWhenAsked(),
	}
	if len(f.Pieces) == 1 && !f.Pieces[0].Filled {
		effects = append(effects,
			rule.Refuses(model.Terraform, terraformNoDoc),
			rule.Refuses(model.TerraformSplit, terraformNoDoc).OnlyWhenAsked(),
		)
	}
	if f.Kustomization {
		refusal := rule.Refuses(model.Kustomize, "kustomization.yaml is empty")
		effects = append(effects, refusal.Between(firstToRefuseEmpty, 0))
	}
	f.Report(rule.Problem{
		Span:    tree.LineSpan(f.Text, 0),
		Message: "the file holds no document",
		Effects: effects,
	})
}

func reportNeedlessMarkers(f *rule.File, g gap) {
	message := "nothing but comments or blank lines stands between these markers"
	if g.trailing {
		message = "this `---` opens a document with nothing in it"
	}
	span := g.span()
	if fewLines(f.Text, span) != span {
		span = g.needless()[0].Cut
	}
	safe := !mayEndBlockText(f, g.markers[0])
	f.Report(rule.Problem{
		Span:    span,
		Message: message,
		Effects: g.effects(),
		Fixes:   rule.Cosmetic(safe, "remove the needless `---`", g.removal(f.Text)),
	})
}

// reportEmptyValue reports a document that is only `null` or `{}`.
func reportEmptyValue(f *rule.File, p *rule.Piece) {
	d := f.Open(p)
	effects := []rule.Effect{rule.Refuses(model.Kubeadm, kubeadmNoKind)}
	if d.Root.Kind == tree.Map {
		effects = append(effects, rule.Refuses(model.Kubectl, "apiVersion not set, kind not set"))
	}
	lines := p.At(d.Lines(d.Root))
	f.Report(rule.Problem{
		Span:    p.At(d.Span(d.Root)),
		Message: "this document is only " + rule.Show(d.Raw(d.Root)),
		Effects: effects,
		Fixes:   rule.Cosmetic(true, "remove it", removeKeepingComments(f.Text, lines.Start, lines.End)),
	})
}

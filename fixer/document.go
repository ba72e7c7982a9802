package fixer

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// documentResult is what outlives a document's tree. Its offsets are relative to the document.
type documentResult struct {
	summary   rule.Summary
	findings  []finding
	unchecked string
	err       error
}

func (r *run) document(text string, filled bool) (result *documentResult) {
	if !filled && !strings.Contains(text, "\t") {
		return &documentResult{}
	}
	defer func() {
		if cause := recover(); cause != nil {
			result = &documentResult{findings: []finding{internalError("its syntax", cause)}, unchecked: "yamend failed on it"}
		}
	}()
	d, err := rule.Read(r.context, text)
	if err != nil {
		return &documentResult{err: err}
	}
	return r.examine(d, 0)
}

// examine checks a document and proves the fixes. Where it is damaged, it also looks behind the damage.
func (r *run) examine(d *rule.Document, depth int) *documentResult {
	found := r.earlyRules(d)
	var repair *layout.Result
	if depth < deepestRepair && !d.HasClaims() {
		repair = d.Search()
	}
	if repair != nil {
		return r.examineDamaged(d, repair, depth)
	}
	found = append(found, r.documentRules(d)...)
	if len(found) > 0 {
		proof.Prove(proof.Subject{Text: d.Text, Before: documentState(d, found), Check: r.checkCopy})
	}
	return &documentResult{summary: summarise(d), findings: found, unchecked: r.unchecked(d)}
}

// checkCopy checks a document with fixes made. It looks for no repair, and proves nothing.
func (r *run) checkCopy(text string, _ bool) proof.State {
	d, err := rule.Read(r.context, text)
	if err != nil {
		return proof.State{Documents: []proof.Document{{Unreadable: true}}}
	}
	return r.checkPlainly(d)
}

func (r *run) checkPlainly(d *rule.Document) proof.State {
	return documentState(d, append(r.earlyRules(d), r.documentRules(d)...))
}

// documentState is the check of one document, as the prover sees it.
func documentState(d *rule.Document, found []finding) proof.State {
	document := proof.Document{Span: model.Span{End: len(d.Text)}, Unreadable: d.Broken != nil || d.Dropped, Digest: tree.Digest(d.Root)}
	document.Tree = func() *tree.Tree { return d.Tree }
	return proof.State{Findings: found, Documents: []proof.Document{document}}
}

func (r *run) earlyRules(d *rule.Document) []finding {
	var found []finding
	reader := d.Reader()
	for _, each := range r.checker.rules {
		if each.Early != nil && d.Root != nil && !d.Dropped {
			found = append(found, r.apply(each, &d.Reporter, reader, func() { each.Early(d) })...)
		}
	}
	return found
}

func (r *run) documentRules(d *rule.Document) []finding {
	var found []finding
	reader := d.Reader()
	for _, each := range r.checker.rules {
		if each.Document != nil {
			found = append(found, r.apply(each, &d.Reporter, reader, func() { each.Document(d) })...)
		}
	}
	return found
}

func summarise(d *rule.Document) rule.Summary {
	summary := rule.Summary{Broken: d.Broken != nil, Dangling: len(d.Dangling) > 0, Digest: tree.Digest(d.Root)}
	if d.Root == nil {
		summary.APIVersion, summary.Kind = layout.Header(d.Text)
		return summary
	}
	summary.Hollow = d.Root.IsNull() || d.Root.Kind == tree.Map && len(d.Root.Children) == 0
	summary.APIVersion, summary.Kind = d.Root.Get("apiVersion").Text(), d.Root.Get("kind").Text()
	if summary.Kind == "" && d.Kustomization {
		summary.Kind = "Kustomization"
	}
	summary.Name, summary.Namespace = d.Root.Get("metadata", "name").Text(), d.Root.Get("metadata", "namespace").Text()
	return summary
}

func (r *run) unchecked(d *rule.Document) string {
	switch {
	case len(d.Actions) > 0:
		return "a template: check what it renders"
	case d.Broken != nil:
		return "its fields, because it does not parse"
	case d.Root.IsNull():
		return ""
	case !d.Manifest:
		return "no manifest: only its syntax was checked"
	}
	if index := slices.IndexFunc(d.Objects, func(o *rule.Object) bool { return !o.Checked() }); index >= 0 {
		return "no schema for " + rule.Show(d.Objects[index].Kind) + ": only its syntax and metadata were checked; --crds gives it one"
	}
	return ""
}

// behind reports the findings of a Text rule, and those that its repair would bring to light.
func (r *run) behind(text string, encoding model.Encoding, surface []finding, depth int) outcome {
	unread := func(text string, findings []finding) proof.State {
		return wholeState(text, outcome{findings: findings, broken: 1})
	}
	check := func(text string, _ bool) proof.State { return unread(text, r.surface(text)) }
	proof.Prove(proof.Subject{Text: text, Before: unread(text, surface), Check: check})
	var best []*model.Fix
	safe := true
	for _, found := range surface {
		if len(found.Fixes) > 0 {
			best, safe = append(best, found.Fixes[0]), safe && found.Fixes[0].Safe
		}
	}
	edits := offsets.EditsOf(offsets.Compatible(best))
	repaired, err := model.Apply(text, edits)
	if err != nil || len(edits) == 0 || depth == deepestRepair {
		whole := &rule.Piece{}
		whole.End, whole.Filled = len(text), true
		return outcome{findings: surface, pieces: []*rule.Piece{whole}, unchecked: []string{"the rest, until this is mended"}, broken: 1}
	}
	out := r.file(repaired, encoding, depth+1)
	through := offsets.Through(edits)
	for _, piece := range out.pieces {
		piece.Span = model.Span{Start: through.Back(piece.Start), End: through.Back(piece.End)}
	}
	out.findings = append(surface, mapBack(out.findings, edits, safe)...)
	out.broken = len(out.pieces)
	return out
}

package engine

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/link"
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
	// err is set for a document that is over a limit.
	err error
}

// checkDocument takes the text of one document through its stages.
func (r *run) checkDocument(text string, filled bool) *documentResult {
	// Comments alone have no fault but a tab before them.
	if !filled && !strings.Contains(text, "\t") {
		return &documentResult{}
	}
	var result *documentResult
	cause := catch(func() {
		d, err := r.context.Read(text)
		if err != nil {
			result = &documentResult{err: err}
			return
		}
		result = r.conclude(r.pass(d, true), 0)
		d.Release() // a result has only texts and offsets
	})
	if cause != nil {
		failure := internalError("its syntax", cause)
		return &documentResult{findings: []finding{failure}, unchecked: "yamend failed on it"}
	}
	return result
}

// passed is a document that has been through its stages, but whose fixes are yet to be proved.
type passed struct {
	*rule.Document
	// findings are about the text as it stands.
	findings []finding
	// repair is what the layout search found, or nil.
	repair *layout.Result
}

// pass runs a document's stages, each once: the search for damage if it is wanted, then shape, then values.
func (r *run) pass(d *rule.Document, search bool) passed {
	p := passed{Document: d}
	isOtherForm := false
	if d.Root != nil && !d.Dropped {
		p.findings, isOtherForm = r.checkShape(d, rule.Form)
	}
	if search && !isOtherForm {
		p.repair = r.context.Parser.Search(d.Document)
	}
	if p.repair != nil && d.Root == nil {
		return p // the damage is all that can be said of it
	}
	for step := rule.Form + 1; step <= rule.Structure; step++ {
		found, _ := r.checkShape(d, step)
		p.findings = append(p.findings, found...)
	}
	p.findings = append(p.findings, r.checkValues(d)...)
	return p
}

// checkShape runs one step of the shape stage, and reports whether a node was claimed.
func (r *run) checkShape(d *rule.Document, step rule.Step) (found []finding, claimed bool) {
	checks := r.plan.shape[step]
	shapes := make([]rule.Shape, len(checks))
	for i, each := range checks {
		shapes[i].Document = d
		cause := catch(func() { each.check.Run(&shapes[i]) })
		found = append(found, r.judgeAll(each.rule, rule.ShapeStage, d, d.Take(), cause)...)
	}
	for i := range shapes {
		if shapes[i].Publish() {
			claimed = true
		}
	}
	return found, claimed
}

// conclude has the fixes of a document proved. Where it is damaged, it also looks behind the damage.
func (r *run) conclude(p passed, depth int) *documentResult {
	if p.repair != nil {
		return r.concludeDamaged(p, depth)
	}
	if len(p.findings) > 0 {
		before := documentState(p.Document, p.findings)
		proof.Prove(proof.Subject{Text: p.Text, Before: before, Check: r.checkDocumentCopy})
	}
	return r.resultOf(p.Document, p.findings)
}

// checkDocumentCopy checks a document with fixes made, for the prover. It looks for no repair.
func (r *run) checkDocumentCopy(text string, _ bool) proof.State {
	d, err := r.context.Read(text)
	if err != nil {
		return overLimit
	}
	return documentState(d, r.pass(d, false).findings)
}

// documentState is the check of one document, as the prover sees it.
func documentState(d *rule.Document, found []finding) proof.State {
	whole := proof.Document{
		Span:       model.Span{End: len(d.Text)},
		Unreadable: d.Broken != nil || d.Dropped,
		Digest:     tree.Digest(d.Root),
		Tree:       func() *tree.Tree { return d.Tree },
	}
	return proof.State{Findings: found, Documents: []proof.Document{whole}}
}

func (r *run) resultOf(d *rule.Document, found []finding) *documentResult {
	result := &documentResult{summary: summarise(d), findings: found, unchecked: leftOut(d)}
	if d.Reader() == consumer.Cluster && !d.Patch {
		// A fault of shape may hide a key or a port.
		hides := func(each finding) bool { return each.Stage.Hides() && each.Severity > model.Note }
		result.summary.Objects = link.Read(d.Document, d.Partial || d.Encrypted || slices.ContainsFunc(found, hides))
	}
	return result
}

func summarise(d *rule.Document) rule.Summary {
	summary := rule.Summary{Broken: d.Broken != nil, Dangling: len(d.Dangling) > 0, Digest: tree.Digest(d.Root)}
	if d.Root == nil {
		header := document.ReadHeader(d.Text)
		summary.APIVersion, summary.Kind = header.APIVersion, header.Kind
		return summary
	}
	summary.Hollow = d.Root.IsNull() || d.Root.Kind == tree.Map && len(d.Root.Children) == 0
	summary.APIVersion = d.Root.Get("apiVersion").Text()
	summary.Kind = d.Root.Get("kind").Text()
	summary.Name = d.Root.Get("metadata", "name").Text()
	summary.Namespace = d.Root.Get("metadata", "namespace").Text()
	if summary.Kind == "" && d.Kustomization {
		summary.Kind = "Kustomization"
	}
	return summary
}

// leftOut says what could not be checked in a document, or returns "".
func leftOut(d *rule.Document) string {
	switch {
	case len(d.Actions) > 0:
		return "a template: check what it renders"
	case d.IsUnfilled:
		return "its fields, until its variables are filled in"
	case d.Broken != nil:
		return "its fields, because it does not parse"
	case d.Root.IsNull():
		return ""
	case !d.Manifest:
		return "no manifest: only its syntax was checked"
	}
	unknown := slices.IndexFunc(d.Objects, func(o *rule.Object) bool { return !o.Checked() })
	if unknown >= 0 {
		kind := rule.Show(d.Objects[unknown].Kind)
		return "no schema for " + kind + ": only its syntax and metadata were checked; --crds gives it one"
	}
	return strings.Join(d.LeftOut(), "; ")
}

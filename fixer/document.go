package fixer

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules"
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
	found := r.documentRules(d, depth < deepestRepair)
	if d.Repair == nil || len(d.Repair.Readings) == 0 {
		r.proveDocument(d, found)
		return &documentResult{summary: summarise(d), findings: found, unchecked: r.unchecked(d)}
	}
	// The search has parsed each reading, and changes no word; only the comments are left to prove.
	eachProposal(found, func(fix *rule.Fix) bool { return keepsComments(d.Text, fix.Change.Edits) })
	best := d.Repair.Readings[0]
	result := r.examine(rule.Of(r.context, best.Tree), depth+1)
	result.findings = append(found, mapBack(result.findings, best.Edits, d.Repair.Clear)...)
	result.summary.Broken, result.summary.Hollow, result.summary.Digest = d.Broken != nil, false, tree.Digest(d.Root)
	return result
}

// documentRules runs the rules, and between the early ones and the rest the layout search.
func (r *run) documentRules(d *rule.Document, search bool) []finding {
	var found []finding
	reader := d.Reader()
	for _, each := range rules.All() {
		if each.Early != nil && d.Root != nil && !d.Dropped {
			found = append(found, r.apply(each, &d.Reporter, reader, func() { each.Early(d) })...)
		}
	}
	if search && !d.HasClaims() {
		d.Search()
	}
	repair := d.Repair
	if repair == nil {
		return append(found, r.applyAll(d, rules.All())...)
	}
	if d.Root != nil && len(repair.Readings) > 0 {
		// The other rules know what the consumer refuses: the damage is an error if mending it cures one.
		d.Repair = nil
		d.Refused = r.countErrors(d) > r.countErrors(rule.Of(r.context, repair.Readings[0].Tree))
		d.Repair = repair
	}
	return r.applyAll(d, rules.Damage())
}

func (r *run) countErrors(d *rule.Document) int {
	return len(slices.DeleteFunc(r.applyAll(d, rules.All()), func(f finding) bool { return f.Severity != model.Error }))
}

func (r *run) applyAll(d *rule.Document, list []*rule.Rule) []finding {
	var found []finding
	reader := d.Reader()
	for _, each := range list {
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
	eachProposal(surface, func(fix *rule.Fix) bool {
		repaired, err := model.Apply(text, fix.Change.Edits)
		return err == nil && repaired != text && keepsComments(text, fix.Change.Edits)
	})
	var best []*model.Fix
	safe := true
	for _, found := range surface {
		if len(found.Fixes) > 0 {
			best, safe = append(best, found.Fixes[0]), safe && found.Fixes[0].Safe
		}
	}
	edits := editsOf(compatible(best))
	repaired, err := model.Apply(text, edits)
	if err != nil || len(edits) == 0 || depth == deepestRepair {
		whole := &rule.Piece{}
		whole.End, whole.Filled = len(text), true
		return outcome{findings: surface, pieces: []*rule.Piece{whole}, unchecked: []string{"the rest, until this is mended"}, broken: 1}
	}
	out := r.file(repaired, encoding, depth+1)
	back := newOffsets(edits)
	for _, piece := range out.pieces {
		piece.Span = model.Span{Start: back.original(piece.Start), End: back.original(piece.End)}
	}
	out.findings = append(surface, mapBack(out.findings, edits, safe)...)
	out.broken = len(out.pieces)
	return out
}

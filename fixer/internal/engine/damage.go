package engine

import (
	"slices"
	"sort"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// concludeDamaged reports what the layout search found, and the faults that its repairs would bring to light.
//
// The findings of the text as written are only symptoms, so they are not reported. But where that text parses,
// they say whether the consumer refuses it: the repaired text has its own pass, and the errors of the two are compared.
func (r *run) concludeDamaged(written passed, depth int) *documentResult {
	d, repair := written.Document, written.repair
	if len(repair.Damages) == 0 {
		return r.resultOf(d, r.reportFault(d, givenUp(d), refusedOutright, nil))
	}
	explained := repair.Explained()
	repaired := r.pass(r.context.Of(repair.Tree), explained && depth+1 < deepestRepair)

	refused := refusedDamages(written, repaired)
	// A repair that only trades one error for another is no evidence of what was meant.
	curesMore := d.Dropped || len(errorsOf(repaired.findings)) < len(errorsOf(written.findings))
	hasErrors := len(errorsOf(written.findings)) > 0
	var found []finding
	var standIns []proof.StandIn
	allSafe := true
	for _, damage := range repair.Damages {
		// What a consumer accepts as it stands is changed only with a person's consent.
		accepted := d.Broken == nil && (!hasErrors || refused[damage] == notRefused || damage.Regroups && !d.Dropped)
		safe := damage.Evident && !accepted && (d.Broken != nil || curesMore)
		allSafe = allSafe && safe
		found = append(found, r.reportDamage(d, damage, refused[damage], safe)...)
		standIns = append(standIns, proof.StandIn{Span: damage.Span, Edits: damage.Repairs[0].Edits})
	}
	checkCopy := func(text string, recoded bool) proof.State {
		if text == repaired.Text {
			return documentState(repaired.Document, repaired.findings)
		}
		return r.checkDocumentCopy(text, recoded)
	}
	proof.Prove(proof.Subject{Text: d.Text, Before: documentState(d, found), Check: checkCopy, StandIns: standIns})
	if !explained {
		return r.resultOf(d, found)
	}

	result := r.conclude(repaired, depth+1)
	result.findings = slices.Concat(found, mapBack(result.findings, repair.Edits, allSafe))
	result.summary.Broken = d.Broken != nil
	result.summary.Hollow = false
	// The objects' offsets are those of the repaired text.
	for _, object := range result.summary.Objects {
		object.IsUnsure = true
	}
	result.summary.Digest = tree.Digest(d.Root)
	return result
}

// refusal is why the consumer refuses a damaged document.
type refusal uint8

const (
	notRefused refusal = iota
	refusedByCustomSchema
	refusedOutright
)

// refusedDamages says which damages make the consumer refuse the document.
// Where that parses, it is the nearest one to each error that the repair cures.
func refusedDamages(written, repaired passed) map[*layout.Damage]refusal {
	damages := written.repair.Damages
	refused := map[*layout.Damage]refusal{}
	if written.Broken != nil || written.Dropped {
		for _, damage := range damages {
			refused[damage] = refusedOutright
		}
		return refused
	}
	before, after := errorsOf(written.findings), errorsOf(repaired.findings)
	type place struct {
		rule  string
		start int
	}
	through := offsets.Through(written.repair.Edits)
	remaining := map[place]bool{}
	for _, found := range after {
		remaining[place{found.Rule, through.Back(found.Start)}] = true
	}
	for _, found := range before {
		if remaining[place{found.Rule, found.Start}] {
			continue
		}
		why := refusedOutright
		if found.ByCustomSchema {
			why = refusedByCustomSchema
		}
		damage := nearestDamage(damages, found.Start)
		refused[damage] = max(refused[damage], why)
	}
	return refused
}

// errorsOf also keeps what would be an error if a custom resource's schema were known to be the cluster's.
func errorsOf(found []finding) []finding {
	return slices.DeleteFunc(slices.Clone(found), func(f finding) bool {
		return f.Severity != model.Error && !(f.ByCustomSchema && f.Refused)
	})
}

func nearestDamage(damages []*layout.Damage, at int) *layout.Damage {
	next := sort.Search(len(damages), func(i int) bool { return damages[i].End >= at })
	if next == len(damages) || next > 0 && at-damages[next-1].End < damages[next].Start-at {
		return damages[next-1]
	}
	return damages[next]
}

// reportDamage makes a finding of each fault of a damage. They share its repairs.
func (r *run) reportDamage(d *rule.Document, damage *layout.Damage, refused refusal, safe bool) []finding {
	if damage.Unexplained {
		return r.reportFault(d, unexplained(d, damage.Stuck), refused, nil)
	}
	var fixes []*rule.Fix
	for _, repair := range damage.Repairs {
		change := tree.Change{Edits: repair.Edits}
		fixes = append(fixes, &rule.Fix{Title: repair.Title, Safe: safe, Change: change, Rereads: true})
	}
	var found []finding
	for _, fault := range damage.Faults {
		found = append(found, r.reportFault(d, fault, refused, fixes)...)
	}
	return found
}

// reportFault reports a fault under the name of the rule for its cause.
func (r *run) reportFault(d *rule.Document, fault layout.Fault, refused refusal, fixes []*rule.Fix) []finding {
	owner := r.plan.damage[fault.Cause]
	if owner == nil {
		return nil
	}
	effect := rule.Misreads(rule.Everyone)
	switch {
	case d.Broken != nil:
		effect = rule.Refuses(rule.Everyone, d.Broken.Message)
	case refused == refusedOutright:
		effect = rule.Refuses(rule.Everyone)
	case refused == refusedByCustomSchema:
		effect = rule.Rejects(d.Reader())
	}
	problem := rule.Problem{Span: fault.Span, Message: fault.Message, Effects: []rule.Effect{effect}, Fixes: fixes}
	if fixes == nil {
		problem.Help = "mend it by hand; no repair is plausible enough to offer"
	}
	return r.judgeAll(owner, rule.DamageStage, d, []rule.Problem{problem}, nil)
}

// unexplained is the fault of a line for which no repair is likely.
func unexplained(d *rule.Document, line model.Span) layout.Fault {
	message := "the text from here on is not part of the document, and is dropped"
	if d.Broken != nil {
		message = "this line is not YAML that fits here: " + d.Broken.Message
	}
	return layout.Fault{Cause: layout.Unexplained, Span: line, Message: message}
}

// givenUp is the fault of a document of which the search made nothing. All that is known is the parser's line.
func givenUp(d *rule.Document) layout.Fault {
	if d.Broken == nil {
		return unexplained(d, tree.LineSpan(d.Text, d.Lines(d.Root).End))
	}
	start := min(model.IndexLines(d.Text).Start(d.Broken.Line), len(d.Text)-1)
	fault := unexplained(d, tree.LineSpan(d.Text, tree.LineStart(d.Text, start)))
	fault.Message = "the document does not parse, at or near this line: " + d.Broken.Message
	return fault
}

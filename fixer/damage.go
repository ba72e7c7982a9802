package fixer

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

// examineDamaged reports what the layout search found, and the faults that its repairs would bring to light.
func (r *run) examineDamaged(d *rule.Document, repair *layout.Result, depth int) *documentResult {
	if len(repair.Damages) == 0 {
		return &documentResult{summary: summarise(d), findings: r.reportFault(d, givenUp(d), true, nil), unchecked: r.unchecked(d)}
	}
	repaired := r.checkPlainly(rule.Of(r.context, repair.Tree))
	var errors []finding
	if d.Root != nil {
		errors = errorsOf(r.documentRules(d))
	}
	refused := refusedDamages(d, repair, errors, errorsOf(repaired.Findings))
	subject := proof.Subject{Text: d.Text}
	subject.Check = func(text string, recoded bool) proof.State {
		if text == repair.Tree.Text {
			return repaired
		}
		return r.checkCopy(text, recoded)
	}
	var found []finding
	allSafe, allExplained := true, true
	for _, damage := range repair.Damages {
		// What a consumer accepts as it stands is changed only with a person's consent.
		accepted := d.Broken == nil && (len(errors) == 0 || !refused[damage] || damage.Regroups && !d.Dropped)
		safe := damage.Evident && !accepted
		found = append(found, r.reportDamage(d, damage, refused[damage], safe)...)
		subject.StandIns = append(subject.StandIns, proof.StandIn{Span: damage.Span, Edits: damage.Repairs[0].Edits})
		allSafe, allExplained = allSafe && safe, allExplained && !damage.Unexplained
	}
	subject.Before = documentState(d, found)
	proof.Prove(subject)
	if !allExplained {
		return &documentResult{summary: summarise(d), findings: found, unchecked: r.unchecked(d)}
	}
	result := r.examine(rule.Of(r.context, repair.Tree), depth+1)
	result.findings = append(found, mapBack(result.findings, repair.Edits, allSafe)...)
	result.summary.Broken, result.summary.Hollow, result.summary.Digest = d.Broken != nil, false, tree.Digest(d.Root)
	return result
}

// refusedDamages says which damages make the consumer refuse the document. Where that parses,
// the other rules know: a damage is an error if it is the nearest to one that the repair cures.
func refusedDamages(d *rule.Document, repair *layout.Result, before, after []finding) map[*layout.Damage]bool {
	refused := map[*layout.Damage]bool{}
	if d.Broken != nil || d.Dropped {
		for _, damage := range repair.Damages {
			refused[damage] = true
		}
		return refused
	}
	type place struct {
		rule  string
		start int
	}
	through, remaining := offsets.Through(repair.Edits), map[place]bool{}
	for _, found := range after {
		remaining[place{found.Rule, through.Back(found.Start)}] = true
	}
	for _, found := range before {
		if len(before) > len(after) && !remaining[place{found.Rule, found.Start}] {
			refused[nearestDamage(repair.Damages, found.Start)] = true
		}
	}
	return refused
}

func errorsOf(found []finding) []finding {
	return slices.DeleteFunc(slices.Clone(found), func(f finding) bool { return f.Severity != model.Error })
}

func nearestDamage(damages []*layout.Damage, at int) *layout.Damage {
	next := sort.Search(len(damages), func(i int) bool { return damages[i].End >= at })
	if next == len(damages) || next > 0 && at-damages[next-1].End < damages[next].Start-at {
		return damages[next-1]
	}
	return damages[next]
}

// reportDamage makes a finding of each fault of a damage. They share its repairs.
func (r *run) reportDamage(d *rule.Document, damage *layout.Damage, refused, safe bool) []finding {
	if damage.Unexplained {
		return r.reportFault(d, unexplained(d, damage.Stuck), refused, nil)
	}
	var fixes []*rule.Fix
	for _, repair := range damage.Repairs {
		fixes = append(fixes, &rule.Fix{Title: repair.Title, Safe: safe, Change: tree.Change{Edits: repair.Edits}, Rereads: true})
	}
	var found []finding
	for _, fault := range damage.Faults {
		found = append(found, r.reportFault(d, fault, refused, fixes)...)
	}
	return found
}

// reportFault reports a fault under the name of the rule for its cause.
func (r *run) reportFault(d *rule.Document, fault layout.Fault, refused bool, fixes []*rule.Fix) []finding {
	index := slices.IndexFunc(r.checker.rules, func(each *rule.Rule) bool { return each.Damage == fault.Cause })
	if index < 0 {
		return nil
	}
	effect := rule.Misreads(rule.Everyone)
	if d.Broken != nil {
		effect = rule.Refuses(rule.Everyone, d.Broken.Message)
	} else if refused {
		effect = rule.Refuses(rule.Everyone)
	}
	problem := rule.Problem{Span: fault.Span, Message: fault.Message, Effects: []rule.Effect{effect}, Fixes: fixes}
	if fixes == nil {
		problem.Help = "mend it by hand; no repair is plausible enough to offer"
	}
	return r.apply(r.checker.rules[index], &d.Reporter, d.Reader(), func() { d.Report(problem) })
}

// unexplained is the fault of a line for which no repair is likely.
func unexplained(d *rule.Document, line model.Span) layout.Fault {
	fault := layout.Fault{Cause: layout.Unexplained, Span: line, Message: "the text from here on is not part of the document, and is dropped"}
	if d.Broken != nil {
		fault.Message = "this line is not YAML that fits here: " + d.Broken.Message
	}
	return fault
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

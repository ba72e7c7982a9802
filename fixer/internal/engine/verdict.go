package engine

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/wording"
	"github.com/yamend/yamend/model"
)

// This file is the one place where a problem gets its severity.

// judgeAll turns what one check has reported into findings. The document is nil for a check of more than one.
// Where the check panicked, the cause takes the place of its problems.
func (r *run) judgeAll(
	owner *rule.Rule, stage rule.Stage, d *rule.Document, problems []rule.Problem, cause any,
) []finding {
	// An ignored rule has still run, for the sake of its claims.
	if len(problems) == 0 && cause == nil || slices.Contains(r.Ignore, owner.Name) {
		return nil
	}
	if cause != nil {
		return []finding{internalError(owner.Name, cause)}
	}
	reader := r.context.Reader()
	if d != nil {
		reader = d.Reader()
	}
	var found []finding
	for _, problem := range problems {
		if problem.Formerly != "" && slices.Contains(r.Ignore, problem.Formerly) {
			continue
		}
		if problem.Effects == nil {
			problem.Effects = owner.Effects
		}
		if owner.Validates && d != nil {
			problem = d.AsValidated(problem)
		}
		v := r.verdictOn(problem, reader)
		if v.Worst == 0 {
			continue
		}
		custom := customKindBehind(d, problem)
		isBundled := custom != nil && custom.Origin == schema.Bundled
		isTentative := problem.Tentative || custom != nil && !r.others.IsTrusted(custom)
		if isTentative && !r.context.Asked || problem.Unconfirmed || isBundled {
			v.severity = min(v.severity, model.Warning)
		}
		mayRecase := owner.HasFixedNames && !problem.MayMeanOther
		if mayRecase && d != nil && v.severity == model.Error && isOnlyMiscased(d.Text, problem.Fixes) {
			problem.Fixes[0].Safe = true
		}
		for _, fix := range problem.Fixes {
			// The cluster's version of a bundled kind may take the text as it is, but hardly in two cases of one word.
			mayBeRight := isBundled && !changesOnlyCase(d.Text, fix.Change.Edits)
			fix.Safe = fix.Safe && !v.reviewOnly && fix.Since <= v.oldest && !mayBeRight
		}
		if isBundled {
			problem.Message += " (by the bundled schema, from " + custom.Source + ")"
		}
		each := finding{Stage: stage, Proposals: problem.Fixes, Formerly: problem.Formerly, ByCustomSchema: custom != nil}
		each.Finding = model.Finding{
			Rule:     owner.Name,
			Severity: v.severity,
			Span:     problem.Span,
			Message:  problem.Message,
			Help:     problem.Help,
			Askable:  problem.Askable,
			Affects:  v.Affects,
			Refused:  v.Worst == model.Error,
			Says:     wording.Whole(v.Says, faultOf(d, problem, v)),
			Pattern:  v.Says,
		}
		found = append(found, each)
	}
	return found
}

// faultOf finds the node that a consumer's message is about. The document may be nil.
func faultOf(d *rule.Document, problem rule.Problem, v verdict) wording.Fault {
	if d == nil || d.Tree == nil || v.Says == "" {
		return wording.Fault{}
	}
	n := d.LastBegunBy(problem.Start)
	if n == nil {
		return wording.Fault{}
	}
	// A map or a list starts where its first entry does. A problem that is wider than that entry's key is its own.
	for n.Parent != nil && n.Parent.Start == n.Begin() && problem.Span == d.Place(n.Parent) && problem.Span != d.Head(n) {
		n = n.Parent
	}
	return wording.Fault{
		Node:        n,
		Object:      d.ObjectAt(problem.Start),
		IsOnKey:     n.Key != nil && problem.Start < n.Start,
		Missing:     problem.Missing,
		IsValidated: v.Worst == model.Error && v.Affects.Consumer == consumer.Cluster && slices.ContainsFunc(problem.Effects, decodes),
	}
}

// verdict is how much a problem matters, and to whom. Its Worst is 0 where it matters to nobody.
type verdict struct {
	rule.Impact
	severity model.Severity
	// oldest is the first release that the fixes must suit.
	oldest model.Release
	// reviewOnly is true where the consumer that the user named does not mind, so that no fix is made unasked.
	reviewOnly bool
}

// verdictOn weighs a problem for the file's own consumer, then for the cluster behind that, and last for
// other consumers that people commonly give such a file to. The reader is the consumer that owns the document's kind.
func (r *run) verdictOn(problem rule.Problem, reader model.Consumer) verdict {
	if problem.PassedTo.Consumer != "" {
		return verdictFor(problem.PassedTo, problem.Effects, problem)
	}
	setting := &r.context.Setting
	effects := slices.DeleteFunc(slices.Clone(problem.Effects), func(effect rule.Effect) bool {
		return effect.Decodes && effect.Consumer != reader || effect.Routine && !setting.Asked
	})

	own := verdictFor(setting.Target, effects, problem)
	if consumer.Named(setting.Target.Consumer).PassesOn && !own.IsRefusedByAll() {
		decoding := slices.DeleteFunc(slices.Clone(effects), func(effect rule.Effect) bool { return !effect.Decodes })
		cluster := verdictFor(setting.Range(consumer.Cluster), decoding, problem)
		if setting.Asked {
			cluster.severity = min(cluster.severity, model.Warning)
			cluster.reviewOnly = true
		}
		if cluster.Worst > 0 && (own.Worst == 0 || cluster.severity > own.severity) {
			return cluster
		}
	}
	if own.Worst > 0 || setting.Asked || reader != consumer.Cluster || setting.Target.Consumer == "" {
		return own
	}
	// The table ends with the commonest consumers.
	for _, other := range slices.Backward(consumer.All()) {
		if !other.Noted {
			continue
		}
		own.Impact = rule.Weigh(effects, setting.Range(other.Name))
		if own.Worst > 0 {
			own.severity = model.Note
			break
		}
	}
	return own
}

// verdictFor applies the rule for a range of releases. What only a part of them refuses is a warning.
// It is a note where that part is old releases, and the fix would change more than comments, markers or a guard.
func verdictFor(target model.Target, effects []rule.Effect, problem rule.Problem) verdict {
	v := verdict{Impact: rule.Weigh(effects, target), oldest: target.From}
	isCheap := len(problem.Fixes) > 0 && problem.Fixes[0].Cosmetic
	switch {
	case v.Whole:
		v.severity = v.Worst
	case v.Newest || isCheap:
		v.severity = min(v.Worst, model.Warning)
	default:
		v.severity = model.Note
	}
	return v
}

// customKindBehind returns the custom kind on whose schema a problem rests, or nil. That schema may not be the one
// that the cluster has.
func customKindBehind(d *rule.Document, problem rule.Problem) *schema.Kind {
	if d == nil || d.Dropped || !slices.ContainsFunc(problem.Effects, decodes) {
		return nil
	}
	o := d.ObjectAt(problem.Start)
	if o == nil || !o.IsCustom() {
		return nil
	}
	if o.Schema == nil {
		return o.Served[0]
	}
	// The metadata is the same in every kind, whatever its CRD says.
	metadata := o.Root.Own("metadata")
	if metadata != nil && metadata.Begin() <= problem.Start && problem.Start < d.Span(metadata).End {
		return nil
	}
	return o.Schema
}

func changesOnlyCase(text string, edits []model.Edit) bool {
	return !slices.ContainsFunc(edits, func(edit model.Edit) bool {
		return !strings.EqualFold(text[edit.Start:edit.End], edit.Text)
	})
}

// isOnlyMiscased reports whether the best fix, and no other, changes nothing but the case of some letters.
// A unit does not count, since `1M` and `1m` are different amounts.
func isOnlyMiscased(text string, fixes []*rule.Fix) bool {
	recases := func(fix *rule.Fix) bool { return len(fix.Change.Edits) > 0 && changesOnlyCase(text, fix.Change.Edits) }
	if len(fixes) == 0 || !recases(fixes[0]) || slices.ContainsFunc(fixes[1:], recases) {
		return false
	}
	return !slices.ContainsFunc(fixes[0].Change.Edits, func(edit model.Edit) bool {
		first := edit.Start + model.LeastEdit(text[edit.Start:edit.End], edit.Text).Start
		return first > 0 && unicode.IsDigit(rune(text[first-1]))
	})
}

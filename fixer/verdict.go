package fixer

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// verdict is what a problem does across a range of one consumer's releases.
type verdict struct {
	// worst is 0 where no release minds.
	worst model.Severity
	// affects spans the releases that have the worst effect.
	affects model.Target
	// whole is true where every release has that effect, and newest where the newest has any.
	whole, newest bool
	says          string
}

func weigh(effects []rule.Effect, target model.Target, counts func(rule.Effect) bool) verdict {
	v := verdict{affects: model.Target{Consumer: target.Consumer}}
	releases := target.Releases()
	if releases == nil {
		releases = []model.Release{0} // no consumer, so only what concerns everyone counts
	}
	hits := 0
	for _, release := range releases {
		var here rule.Effect
		for _, effect := range effects {
			if (effect.Consumer == target.Consumer || effect.Consumer == rule.Everyone) && counts(effect) &&
				release >= effect.From && (effect.To == 0 || release <= effect.To) && effect.Severity > here.Severity {
				here = effect
			}
		}
		if here.Severity > v.worst {
			v.worst, v.affects.From, hits = here.Severity, release, 0
		}
		if v.newest = here.Severity > 0; v.newest && here.Severity == v.worst {
			v.affects.To, hits = release, hits+1
			if len(here.Says) > 0 {
				v.says = here.Says[0]
			}
		}
	}
	v.whole = hits == len(releases)
	return v
}

// severity applies the rule for ranges: what only a part refuses is a warning, and a note
// where that part is old releases and the fix would change more than comments, markers or a guard.
func (v verdict) severity(problem rule.Problem) model.Severity {
	switch {
	case v.whole:
		return v.worst
	case v.newest || len(problem.Fixes) > 0 && problem.Fixes[0].Cosmetic:
		return min(v.worst, model.Warning)
	}
	return model.Note
}

// judge decides how much a problem matters for the file's target. The reader is the consumer that owns the document's kind.
func judge(c *rule.Context, each *rule.Rule, problem rule.Problem, reader model.Consumer) (finding, bool) {
	effects := problem.Effects
	if effects == nil {
		effects = each.Effects
	}
	concerns := func(effect rule.Effect) bool {
		return (!effect.Decodes || effect.Consumer == reader) && (!effect.Routine || c.Asked)
	}
	target := c.Target
	v := weigh(effects, target, concerns)
	severity, reviewOnly := v.severity(problem), false
	passesOn := target.Consumer != "" && target.Consumer != model.Kubectl && target.Consumer != model.Kubeadm
	if passesOn && (v.worst < model.Error || !v.whole) {
		// What kustomize, Terraform or Helm lets through still meets the API server.
		cluster := c.Range(model.Kubectl)
		if server := weigh(effects, cluster, func(e rule.Effect) bool { return e.Decodes && concerns(e) }); server.worst > 0 {
			downstream := server.severity(problem)
			if c.Asked {
				downstream = min(downstream, model.Warning)
			}
			if v.worst == 0 || downstream > severity {
				v, severity, reviewOnly, target = server, downstream, c.Asked, cluster
			}
		}
	}
	if v.worst == 0 && !c.Asked && reader == model.Kubectl && target.Consumer != "" {
		for _, other := range []model.Consumer{model.Kubectl, model.Kustomize, model.TerraformSplit} {
			if v = weigh(effects, c.Range(other), concerns); v.worst > 0 {
				severity = model.Note
				break
			}
		}
	}
	if v.worst == 0 {
		return finding{}, false
	}
	if problem.Tentative && !c.Asked {
		severity = min(severity, model.Warning)
	}
	for _, fix := range problem.Fixes {
		fix.Safe = fix.Safe && !reviewOnly && fix.Since <= target.From
	}
	return finding{Proposals: problem.Fixes, Hides: each.Hides, Finding: model.Finding{Rule: each.Name, Severity: severity, Span: problem.Span,
		Message: problem.Message, Help: problem.Help, Askable: problem.Askable,
		Affects: v.affects, Refused: v.worst == model.Error, Says: v.says}}, true
}

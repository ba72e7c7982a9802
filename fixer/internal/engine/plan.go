package engine

import (
	"cmp"
	"slices"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/fixer/internal/rule"
)

// bound is a check together with the rule that it belongs to.
type bound[C rule.Check] struct {
	rule  *rule.Rule
	check C
}

// plan holds the checks of a list of rules, by stage. It is the same for any order of that list.
type plan struct {
	byName map[string]*rule.Rule

	text    map[classify.Language][]bound[rule.TextCheck]
	damage  map[layout.Cause]*rule.Rule
	render  map[mend.Cause]*rule.Rule
	build   map[overlay.Cause]*rule.Rule
	shape   [rule.Structure + 1][]bound[rule.ShapeCheck]
	values  subscribers
	file    []bound[rule.FileCheck]
	project []bound[rule.ProjectCheck]
	link    []bound[rule.LinkCheck]
}

func newPlan(rules []*rule.Rule) *plan {
	p := &plan{
		byName: map[string]*rule.Rule{},
		text:   map[classify.Language][]bound[rule.TextCheck]{},
		damage: map[layout.Cause]*rule.Rule{},
		render: map[mend.Cause]*rule.Rule{},
		build:  map[overlay.Cause]*rule.Rule{},
		values: newSubscribers(),
	}
	byName := func(a, b *rule.Rule) int { return cmp.Compare(a.Name, b.Name) }
	for _, each := range slices.SortedFunc(slices.Values(rules), byName) {
		p.byName[each.Name] = each
		for _, check := range each.Checks {
			p.add(each, check)
		}
	}
	slices.SortStableFunc(p.text[classify.YAML], func(a, b bound[rule.TextCheck]) int {
		return cmp.Compare(a.check.Layer, b.check.Layer)
	})
	return p
}

func (p *plan) add(owner *rule.Rule, check rule.Check) {
	switch check := check.(type) {
	case rule.TextCheck:
		p.text[check.Language] = append(p.text[check.Language], bound[rule.TextCheck]{owner, check})
	case rule.DamageCheck:
		p.damage[check.Cause] = owner
	case rule.RenderCheck:
		p.render[check.Cause] = owner
	case rule.BuildCheck:
		p.build[check.Cause] = owner
	case rule.ShapeCheck:
		p.shape[check.Step] = append(p.shape[check.Step], bound[rule.ShapeCheck]{owner, check})
	case rule.ValueCheck:
		p.values.add(&valueCheck{owner, check})
	case rule.FileCheck:
		p.file = append(p.file, bound[rule.FileCheck]{owner, check})
	case rule.LinkCheck:
		p.link = append(p.link, bound[rule.LinkCheck]{owner, check})
	case rule.ProjectCheck:
		p.project = append(p.project, bound[rule.ProjectCheck]{owner, check})
	}
}

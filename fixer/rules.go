package fixer

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules"
	"github.com/yamend/yamend/model"
)

// Rule is the manual of one rule.
type Rule struct {
	Name, Summary, Explanation string
	// Concerns lists the consumers and releases that the rule is about. It is empty where that is every reader of YAML.
	Concerns []model.Target
	// Says holds those consumers' own messages, with "…" for the parts that vary.
	Says []string
	// Bad is a file with the fault, and Good the same after `fix --all`. Good is empty where no fix changes the text.
	Bad, Good string
}

// Rules returns the manual of every rule, sorted by name.
func Rules() []Rule {
	var manuals []Rule
	for _, each := range rules.All() {
		manuals = append(manuals, manualOf(each))
	}
	slices.SortFunc(manuals, func(a, b Rule) int { return strings.Compare(a.Name, b.Name) })
	return manuals
}

// LookupRule returns the manual of a rule by name.
func LookupRule(name string) (Rule, bool) {
	for _, manual := range Rules() {
		if manual.Name == name {
			return manual, true
		}
	}
	return Rule{}, false
}

func manualOf(each *rule.Rule) Rule {
	manual := Rule{
		Name:        each.Name,
		Summary:     each.Summary,
		Explanation: each.Explanation,
		Concerns:    concerned(each.Effects),
		Bad:         each.Example.Bad,
	}
	if each.Example.Was != "" {
		manual.Good = each.Example.Good()
	}
	for _, effect := range each.Effects {
		for _, message := range effect.Says {
			if !slices.Contains(manual.Says, message) {
				manual.Says = append(manual.Says, message)
			}
		}
	}
	return manual
}

// concerned lists the consumers and releases that some effects are about, or nil where that is every reader of YAML.
func concerned(effects []rule.Effect) []model.Target {
	if slices.ContainsFunc(effects, func(effect rule.Effect) bool { return effect.Consumer == rule.Everyone }) {
		return nil
	}
	var targets []model.Target
	for _, consumer := range slices.Concat(model.Consumers(), model.Programs()) {
		all := model.Target{Consumer: consumer}
		impact := rule.Weigh(effects, all)
		if impact.Whole {
			targets = append(targets, all)
		} else if impact.Worst > 0 {
			targets = append(targets, impact.Affects)
		}
	}
	return targets
}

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
		manual := Rule{Name: each.Name, Summary: each.Summary, Explanation: each.Explanation, Bad: each.Example.Bad}
		if each.Example.Was != "" {
			manual.Good = each.Example.Good()
		}
		for _, consumer := range model.Consumers() {
			if v := weigh(each.Effects, model.Target{Consumer: consumer}, func(e rule.Effect) bool { return e.Consumer != rule.Everyone }); v.whole {
				manual.Concerns = append(manual.Concerns, model.Target{Consumer: consumer})
			} else if v.worst > 0 {
				manual.Concerns = append(manual.Concerns, v.affects)
			}
		}
		for _, effect := range each.Effects {
			if effect.Consumer == rule.Everyone {
				manual.Concerns = nil
			}
			for _, message := range effect.Says {
				if !slices.Contains(manual.Says, message) {
					manual.Says = append(manual.Says, message)
				}
			}
		}
		manuals = append(manuals, manual)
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

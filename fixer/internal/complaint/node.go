package complaint

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// matchNodePrograms weighs the rules against a message as the last words of a node's program, and returns
// the programs that may have written it. Their logs have no signature, and often quote another consumer's.
func (m *Message) matchNodePrograms(rules []*rule.Rule) []model.Target {
	var writers, named []model.Target
	for _, program := range model.Programs() {
		if !m.matchOwnWords(program, rules) {
			continue
		}
		writers = append(writers, model.Target{Consumer: program})
		if strings.Contains(m.text, string(program)) {
			named = append(named, model.Target{Consumer: program})
		}
	}
	if named != nil {
		return named
	}
	return writers
}

// matchOwnWords leaves out what a consumer of files says too, which would make each program a suspect of any message.
func (m *Message) matchOwnWords(program model.Consumer, rules []*rule.Rule) (matched bool) {
	for _, each := range rules {
		if m.quotesConsumer(each) {
			continue
		}
		for _, effect := range each.Effects {
			weight := m.weigh(effect, program)
			if weight > 0 && effect.Consumer == program {
				m.weights[each.Name] = max(m.weights[each.Name], weight)
				matched = true
			}
		}
	}
	return matched
}

// quotesConsumer reports whether the message has words that a rule knows from a consumer which is no node's program.
func (m *Message) quotesConsumer(each *rule.Rule) bool {
	return slices.ContainsFunc(each.Effects, func(effect rule.Effect) bool {
		return !slices.Contains(model.Programs(), effect.Consumer) && slices.ContainsFunc(effect.Says, m.holds)
	})
}

// suspectEveryExit makes a cause of each rule on which a node's program exits, for a message that names none.
func (m *Message) suspectEveryExit(rules []*rule.Rule) {
	stopsProgram := func(effect rule.Effect) bool {
		return effect.Severity == model.Error && slices.Contains(consumer.NodePrograms, effect.Consumer)
	}
	for _, each := range rules {
		if slices.ContainsFunc(each.Effects, stopsProgram) {
			m.weights[each.Name] = max(m.weights[each.Name], 1)
		}
	}
}

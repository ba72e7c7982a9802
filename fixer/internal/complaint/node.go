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
	for _, program := range consumer.NodePrograms {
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

// matchOwnWords leaves out what every reader of YAML says, which would make each program a suspect of any message.
func (m *Message) matchOwnWords(program model.Consumer, rules []*rule.Rule) (matched bool) {
	for _, each := range rules {
		for _, effect := range each.Effects {
			weight := m.weigh(effect, program)
			if weight > 0 && effect.Consumer == program && !effect.Decodes {
				m.weights[each.Name] = max(m.weights[each.Name], weight)
				matched = true
			}
		}
	}
	return matched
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

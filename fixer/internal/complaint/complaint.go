// Package complaint reads a consumer's error message: who wrote it, which rules may explain it,
// and which of a file's findings does so best.
package complaint

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// Message is an error message, understood. Complaint in package fixer explains its fields.
type Message struct {
	Targets []model.Target
	Rules   []string
	Line    int

	// text is the message on one line, without colours and boxes.
	text string
	// weights holds how much of the message each rule explains.
	weights map[string]int
}

const (
	decoration = `\x1b\[[0-9;?]*[A-Za-z]|[\x{2500}-\x{257f}]`
	// lineNumber has one group for each way in which a consumer names a line.
	lineNumber = `yaml: (?:unmarshal errors: )?line (\d+)|failed: on line (\d+)|\.ya?ml:(\d+)|\.(?:tf|tofu) line (\d+)` +
		`| line (\d+): (?:key|mapping key)`
	// ownQuirkWeight is added for a consumer's own quirk, which explains more than a slip that anyone trips on.
	ownQuirkWeight = 10
)

// Read matches a message with what the rules know that each consumer says.
func Read(message string, rules []*rule.Rule) Message {
	text := regexp.MustCompile(decoration).ReplaceAllString(message, "")
	text = strings.Join(strings.Fields(strings.ReplaceAll(text, `\"`, `"`)), " ")
	m := Message{text: text, weights: map[string]int{}}

	suspects, isSigned := consumer.WritersOf(text)
	for _, suspect := range suspects {
		target, matched := m.match(suspect, rules)
		if matched || isSigned {
			m.Targets = append(m.Targets, target)
		}
		if isSigned && consumer.Named(suspect).QuotesCluster {
			m.match(consumer.Cluster, rules) // for the weights of its rules
		}
	}
	m.Targets = append(m.Targets, m.matchNodePrograms(rules)...)
	if consumer.GaveUpWaiting(text) {
		m.suspectEveryExit(rules)
	}
	m.Rules = slices.SortedFunc(maps.Keys(m.weights), func(a, b string) int {
		return cmp.Or(m.weights[b]-m.weights[a], strings.Compare(a, b))
	})
	groups := regexp.MustCompile(lineNumber).FindStringSubmatch(text)
	if groups != nil {
		m.Line, _ = strconv.Atoi(strings.Join(groups[1:], "")) // only one group has matched, and it holds digits
	}
	return m
}

// match weighs the rules against the message for one consumer, and returns the releases that can give it.
func (m *Message) match(name model.Consumer, rules []*rule.Rule) (model.Target, bool) {
	all := consumer.Everything(name)
	from, to := all.To+1, model.Release(0)
	for _, each := range rules {
		for _, effect := range each.Effects {
			weight := m.weigh(effect, name)
			if weight > 0 {
				m.weights[each.Name] = max(m.weights[each.Name], weight)
				from = min(from, max(effect.From, all.From))
				to = max(to, cmp.Or(effect.To, all.To))
			}
		}
	}
	// An installer names the oldest release that it can install, which is the one before its own.
	_, rest, namesOldest := strings.Cut(m.text, "control plane version >= ")
	oldest, isRelease := model.ParseRelease(rest)
	if namesOldest && isRelease && consumer.Named(name).IsInstaller() {
		from = min(max(oldest+1, all.From), all.To)
		to = from
	}
	if to == 0 || from == all.From && to == all.To {
		return model.Target{Consumer: name}, to != 0
	}
	return model.Target{Consumer: name, From: from, To: to}, true
}

// weigh returns how much of the message an effect explains, if a consumer wrote it.
func (m *Message) weigh(effect rule.Effect, name model.Consumer) int {
	if effect.Consumer != name && effect.Consumer != rule.Everyone {
		return 0
	}
	weight := 0
	for _, says := range effect.Says {
		if m.holds(says) {
			weight = max(weight, len(says))
		}
	}
	if weight > 0 && effect.Consumer == name {
		weight += ownQuirkWeight
	}
	return weight
}

// holds reports whether the message has the parts of a pattern, in order.
func (m *Message) holds(pattern string) bool {
	rest := m.text
	for part := range strings.SplitSeq(pattern, "…") {
		_, after, found := strings.Cut(rest, part)
		if !found {
			return false
		}
		rest = after
	}
	return pattern != ""
}

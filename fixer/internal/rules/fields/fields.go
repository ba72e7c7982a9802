// Package fields holds the rules that compare an object's keys and types with its schema.
package fields

import (
	"fmt"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// decoders are the effects of a fault that every consumer's decoder refuses.
func decoders(says ...string) []rule.Effect {
	consumers := []rule.Effect{
		rule.Rejects(model.Kubectl, says...),
		rule.Rejects(model.Kubeadm, says...),
		rule.Rejects(model.Kustomize, says...),
	}
	return append(consumers, rule.ProgramsReject(says...)...)
}

// refusedOutside returns the effects on the releases that lack something.
func refusedOutside(life schema.Life, reader model.Consumer, says ...string) []rule.Effect {
	effects := []rule.Effect{}
	if life.From > 0 {
		effects = append(effects, rule.Rejects(reader, says...).Between(0, life.From-1))
	}
	if life.To > 0 {
		effects = append(effects, rule.Rejects(reader, says...).Between(life.To+1, 0))
	}
	return effects
}

// describeLife says which releases have something.
func describeLife(life schema.Life, reader model.Consumer) string {
	name := string(reader)
	if reader == model.Kubectl {
		name = "Kubernetes"
	}
	switch {
	case life.To > 0 && life.To < reader.Releases()[0]:
		return fmt.Sprintf("was removed before %s %s", name, reader.Releases()[0])
	case life.To > 0 && life.From > 0:
		return fmt.Sprintf("exists only in %s %s to %s", name, life.From, life.To)
	case life.To > 0:
		return fmt.Sprintf("was removed after %s %s", name, life.To)
	}
	return fmt.Sprintf("exists only from %s %s on", name, life.From)
}

// whatItIs names what a node is, for a message.
func whatItIs(n *tree.Node) string {
	n = n.Resolve()
	switch n.Kind {
	case tree.Map:
		return "a map"
	case tree.List:
		return "a list"
	}
	return n.Class.String()
}

// subject names an entry or an item for a message.
func subject(n *tree.Node) string {
	if n.Key == nil {
		return "an item of " + rule.Show(n.Label())
	}
	return rule.Show(n.Name())
}

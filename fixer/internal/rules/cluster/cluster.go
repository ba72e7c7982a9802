// Package cluster holds the API server's demands on kinds that hold no pod, where a table cannot say them.
// The rest are rows in package constraint.
package cluster

import (
	"iter"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// served makes a check of what the API server validates. A version that it no longer serves is converted first.
func served(of rule.Subscription, visit func(*rule.Document, *tree.Node)) rule.ValueCheck {
	return rule.ValueCheck{
		Of: of.ReadBy(model.Kubectl),
		Visit: func(d *rule.Document, n *tree.Node) {
			if !d.AwaitsConversion(d.ObjectAt(n.Start)) && !rule.IsIgnoredByServer(n) {
				visit(d, n)
			}
		},
	}
}

// refusal is the effect of one fault, in the server's words for it.
func refusal(words ...string) []rule.Effect {
	return []rule.Effect{rule.Rejects(model.Kubectl, words...)}
}

// items yields the unclaimed items of the list that a map holds under a key.
func items(d *rule.Document, holder *tree.Node, key string) iter.Seq[*tree.Node] {
	return d.Children(d.Child(holder, key))
}

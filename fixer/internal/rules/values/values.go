// Package values holds the rules on values that have the right type, and that the API server refuses or misreads.
package values

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// mostSuggestions is for how many faults of one object a near name is sought. Each search reads every
// candidate, so this keeps the time linear. The faults beyond it are reported all the same.
const mostSuggestions = 20

// outsidePatches makes a check that runs only on what is sent to the API server as it stands.
// A patch is merged into another object first.
func outsidePatches(of rule.Subscription, visit func(*rule.Document, *tree.Node)) rule.ValueCheck {
	return rule.ValueCheck{
		Of: of.ReadBy(model.Kubectl),
		Visit: func(d *rule.Document, n *tree.Node) {
			if !d.Patch {
				visit(d, n)
			}
		},
	}
}

// isWrittenString reports whether a node is a string that stands in its place, and not behind an alias.
func isWrittenString(n *tree.Node) bool { return n.Kind == tree.Scalar && n.IsString() }

// refusedWith is the effect of one fault, in the API server's words for it.
func refusedWith(words string) []rule.Effect {
	return []rule.Effect{rule.Rejects(model.Kubectl, words)}
}

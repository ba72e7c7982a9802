// Package nodefiles holds the rules on the files that a node's programs read from the disk, where a table of
// constraints cannot say what is wrong: an encryption configuration, a scheduler's plugins, a kubeconfig.
package nodefiles

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// nearNames offers, for review, each of some names that a value may misspell.
func nearNames(d *rule.Document, n *tree.Node, names []string) []*rule.Fix {
	return offerNames(d, n, spell.Near(n.Value, names))
}

func offerNames(d *rule.Document, n *tree.Node, names []string) []*rule.Fix {
	var fixes []*rule.Fix
	for _, name := range names {
		fixes = append(fixes, rule.Review("write "+rule.Show(name), d.SetString(n, name))...)
	}
	return fixes
}

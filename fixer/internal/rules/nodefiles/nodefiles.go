// Package nodefiles holds the rules on the files that a node's programs read from the disk, where a table of
// constraints cannot say what is wrong: an encryption configuration, a scheduler's plugins, a kubeconfig.
package nodefiles

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// offerNames offers, for review, to write each of some names in place of a value.
func offerNames(d *rule.Document, n *tree.Node, names []string) []*rule.Fix {
	var fixes []*rule.Fix
	for _, name := range names {
		fixes = append(fixes, rule.Review("write "+rule.Show(name), d.SetString(n, name))...)
	}
	return fixes
}

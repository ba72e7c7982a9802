package rule

import "github.com/yamend/yamend/fixer/internal/tree"

// SelectorFromTemplate writes the selector that matches the labels of a workload's template, if that has any.
func (d *Document) SelectorFromTemplate(spec *tree.Node) (tree.Change, bool) {
	template := spec.Own("template")
	labels := template.Get("metadata", "labels")
	if len(labels.Entries()) == 0 {
		return tree.Change{}, false
	}
	return d.InsertBefore(template, tree.Nest("selector", d.Copy("matchLabels", labels))), true
}

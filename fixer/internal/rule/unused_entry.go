package rule

import (
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// mostContexts bounds the search for the current context, so that many faults in a long file stay quick.
const mostContexts = 1000

// entrySorts gives, for a list of a kubeconfig, the key by which a context names one of its entries.
var entrySorts = map[string]string{"clusters": "cluster", "users": "user"}

// IsInUnusedEntry reports whether a node lies in a kubeconfig's cluster or user that the current context does not
// name. A client judges such an entry only once it is chosen, so the file works as it is.
func (d *Document) IsInUnusedEntry(n *tree.Node) bool {
	if d.Reader() != model.Client {
		return false
	}
	entry := n
	for entry.Parent != nil && entry.Parent.Parent != d.Root {
		entry = entry.Parent
	}
	if entry.Parent == nil {
		return false
	}
	sort := entrySorts[entry.Parent.Name()]
	current := d.Root.Get("current-context").Text()
	contexts := d.Root.Get("contexts").Items()
	for _, context := range contexts[:min(len(contexts), mostContexts)] {
		if sort != "" && context.Get("name").Text() == current {
			return context.Get("context", sort).Text() != entry.Get("name").Text()
		}
	}
	return false
}

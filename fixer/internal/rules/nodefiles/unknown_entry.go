package nodefiles

import (
	"maps"
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const (
	noContext = "context was not found for specified context"
	noServer  = "no server found for cluster"
)

// UnknownEntry follows ConfirmUsable, in tools/clientcmd of k8s.io/client-go 1.25 to 1.37.
var UnknownEntry = &rule.Rule{
	Name:    "unknown-kubeconfig-entry",
	Summary: "A kubeconfig names a context, a cluster or a user that it does not have.",
	Explanation: "Without its context or its cluster, kubectl fails or tries localhost:8080. Without its user, it " +
		"asks for a password. That is an error on the way from `current-context`, and a warning in other contexts. " +
		"A file with no list of that sort is taken for one of several that KUBECONFIG merges.",
	Effects: []rule.Effect{rule.Refuses(model.Client, noContext, noServer, "localhost:8080 was refused")},
	Example: rule.Example{
		Bad: sample.Kubeconfig + `contexts:
- name: admin
  context:
    cluster: shopp
current-context: admin
`,
		Was:     "shopp",
		Becomes: "shop",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Kinds("Config"), Visit: checkEntries}},
}

// entries is one of a kubeconfig's lists, by name.
type entries struct {
	list, sort string
	names      map[string]bool
	sorted     []string
}

// mostNames is how many names are searched for a near one, so that many faults in a long list stay quick.
const mostNames = 200

func readEntries(d *rule.Document, root *tree.Node, list, sort string) entries {
	e := entries{list: list, sort: sort, names: map[string]bool{}}
	for _, item := range d.Need(root, list).Items() {
		e.names[d.Need(item, "name").Text()] = true
	}
	e.sorted = slices.Sorted(maps.Keys(e.names))
	return e
}

func checkEntries(d *rule.Document, root *tree.Node) {
	current := root.Get("current-context").Text()
	d.Separately(func() {
		contexts := readEntries(d, root, "contexts", "context")
		for n := range d.Strings(root, "current-context") {
			contexts.check(d, n, rule.Refuses(model.Client, noContext))
		}
	})
	d.Separately(func() {
		clusters := readEntries(d, root, "clusters", "cluster")
		for n := range d.Strings(root, "contexts", "context", "cluster") {
			effect := rule.Misreads(model.Client)
			if n.Parent.Parent.Get("name").Text() == current {
				effect = rule.Refuses(model.Client, noServer)
			}
			clusters.check(d, n, effect)
		}
	})
	d.Separately(func() {
		users := readEntries(d, root, "users", "user")
		for n := range d.Strings(root, "contexts", "context", "user") {
			users.check(d, n, rule.Misreads(model.Client, "Please enter Username"))
		}
	})
}

func (e entries) check(d *rule.Document, n *tree.Node, effect rule.Effect) {
	if len(e.names) == 0 || e.names[n.Value] {
		return
	}
	problem := rule.Problem{
		Span:    d.Place(n),
		Message: "there is no " + e.sort + " " + rule.Show(n.Value) + " under " + rule.Show(e.list),
		Help:    "use " + rule.OneOf(e.sorted),
		Effects: []rule.Effect{effect},
		Askable: true,
	}
	if len(e.sorted) == 1 {
		problem.Fixes = rule.OfferValues(d, n, e.sorted...)
	} else if len(e.sorted) <= mostNames {
		problem.Fixes = rule.OfferValues(d, n, spell.Near(n.Value, e.sorted)...)
	}
	d.Report(problem)
}

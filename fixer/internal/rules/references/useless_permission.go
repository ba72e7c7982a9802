package references

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UselessPermission finds a part of an RBAC rule that grants nothing.
var UselessPermission = &rule.Rule{
	Name:    "useless-permission",
	Summary: "An RBAC rule has a verb, a resource or a group that does not exist, or that do not go together.",
	Explanation: "The server takes any word, and the rule then grants nothing. Only the built-in groups are judged. " +
		"A resource in the wrong group is not reported where another rule of the role has it in the right one.",
	Effects: accepted("cannot … resource … in API group"),
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
rules:
- apiGroups: [""]
  resources: [pod]
  verbs: [get]
`,
		Was:     "[pod]",
		Becomes: "[pods]",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Kinds("Role", "ClusterRole"), Visit: checkRole}},
}

var (
	verbs = strings.Fields("get list watch create update patch delete deletecollection")
	// wrongVerbs holds what people take for a verb, with the one that they mean.
	wrongVerbs = map[string]string{
		"read": "get", "view": "get", "describe": "get", "write": "update", "edit": "update", "modify": "update",
		"replace": "update", "apply": "patch", "remove": "delete", "all": "*",
	}
)

// groupsOf holds the groups that have, or once had, each built-in resource.
var groupsOf = sync.OnceValue(func() map[string][]string {
	groups := map[string][]string{}
	for _, kind := range schema.All() {
		resource, group := plural(kind.Name), schema.Group(kind.APIVersion)
		// An eviction is a subresource of a pod, and hardly any cluster serves an alpha version.
		isAlpha := strings.Contains(kind.APIVersion, "alpha")
		isResource := kind.Reader() == model.Kubectl && kind.Name != "Eviction" && !isAlpha
		if !isResource || slices.Contains(groups[resource], group) {
			continue
		}
		groups[resource] = append(groups[resource], group)
		slices.SortStableFunc(groups[resource], func(a, b string) int { return rank(a) - rank(b) })
	}
	return groups
})

// rank puts the core group first, and the old group of all extensions last.
func rank(group string) int { return map[string]int{"": -1, "extensions": 1}[group] }

func plural(kind string) string {
	name := strings.ToLower(kind)
	switch {
	case name == "endpoints":
		return name
	case strings.HasSuffix(name, "y"):
		return strings.TrimSuffix(name, "y") + "ies"
	case strings.HasSuffix(name, "s"):
		return name + "es"
	}
	return name + "s"
}

// grant is a resource in an API group.
type grant struct{ group, resource string }

func checkRole(d *rule.Document, role *tree.Node) {
	// granted holds each group and resource that some rule has together.
	granted := map[grant]bool{}
	for _, each := range role.Get("rules").Items() {
		groups := each.Get("apiGroups").Items()
		// No real rule has more groups than this, and the pairs would otherwise grow with the square.
		const mostGroups = 50
		for _, group := range groups[:min(len(groups), mostGroups)] {
			for _, resource := range each.Get("resources").Items() {
				granted[grant{group.Text(), resource.Text()}] = true
			}
		}
	}
	for each := range d.Children(role.Own("rules")) {
		if each.Get("resources") == nil {
			continue
		}
		for verb := range d.Strings(each, "verbs") {
			checkVerb(d, verb)
		}
		if !checkGroups(d, each) {
			continue
		}
		for resource := range d.Strings(each, "resources") {
			checkResource(d, each, resource, granted)
		}
	}
}

func reportWord(d *rule.Document, n *tree.Node, message, meant string) {
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: message + ", so this grants nothing",
		Fixes:   rule.Review("write "+rule.Show(tree.Spell(meant)), d.SetString(n, meant)),
	})
}

// checkVerb leaves an unknown verb alone unless it is near a real one, since a program may ask for any.
func checkVerb(d *rule.Document, verb *tree.Node) {
	if slices.Contains(verbs, verb.Value) {
		return
	}
	meant := wrongVerbs[strings.ToLower(verb.Value)]
	if near := spell.Near(verb.Value, verbs); near != nil && spell.Distance(verb.Value, near[0], 1) <= 1 {
		meant = near[0]
	}
	isGranted := func(other *tree.Node) bool { return other.Text() == meant || other.Text() == "*" }
	if meant != "" && !slices.ContainsFunc(verb.Parent.Items(), isGranted) {
		reportWord(d, verb, "there is no verb "+rule.Show(verb.Value), meant)
	}
}

// checkGroups reports a group that is written as a version. It returns whether all are built-in ones.
func checkGroups(d *rule.Document, policy *tree.Node) bool {
	groups := d.Need(policy, "apiGroups").Items()
	areBuiltIn := len(groups) > 0
	for _, group := range groups {
		meant := schema.Group(group.Text())
		isVersion := group.Text() == "v1" || group.Text() == "core" || meant != "" && schema.BuiltinGroup(meant)
		isGranted := slices.ContainsFunc(groups, func(other *tree.Node) bool { return other.Text() == meant })
		if isVersion && !isGranted && group.Parent.Parent == policy {
			reportWord(d, group, "there is no API group "+rule.Show(group.Text()), meant)
		}
		areBuiltIn = areBuiltIn && schema.BuiltinGroup(group.Text())
	}
	return areBuiltIn
}

func checkResource(d *rule.Document, policy, resource *tree.Node, granted map[grant]bool) {
	name, below, _ := strings.Cut(resource.Value, "/")
	groups := policy.Get("apiGroups").Items()
	isListed := func(group string) bool {
		return slices.ContainsFunc(groups, func(listed *tree.Node) bool { return listed.Text() == group })
	}
	homes := groupsOf()[name]
	if homes == nil {
		meant := nearResource(name, isListed)
		if below != "" && meant != "" {
			meant += "/" + below
		}
		grantsMeant := func(group *tree.Node) bool { return granted[grant{group.Text(), meant}] }
		if meant != "" && !slices.ContainsFunc(groups, grantsMeant) {
			reportWord(d, resource, "there is no resource "+rule.Show(name), meant)
		}
		return
	}
	isElsewhere := func(home string) bool {
		return granted[grant{home, resource.Value}] || granted[grant{home, "*"}] || granted[grant{"*", resource.Value}]
	}
	if slices.ContainsFunc(homes, isListed) || slices.ContainsFunc(homes, isElsewhere) {
		return
	}
	problem := rule.Problem{
		Span:    d.Place(resource),
		Message: rule.Show(name) + " is in the API group " + rule.Show(tree.Spell(homes[0])) + ", so this grants nothing",
		Help:    "give it a rule of its own, with that group",
	}
	if len(groups) == 1 && len(resource.Parent.Children) == 1 && groups[0].Parent.Parent == policy {
		problem.Fixes = rule.Review("write that group", d.SetString(groups[0], homes[0]))
	}
	d.Report(problem)
}

// nearResource returns the resource of some groups that a word is the kind of, or is one slip from, or "".
func nearResource(word string, isListed func(group string) bool) string {
	for _, name := range slices.Sorted(maps.Keys(groupsOf())) {
		isNear := name == plural(word) || spell.Distance(word, name, 1) <= 1
		if isNear && slices.ContainsFunc(groupsOf()[name], isListed) {
			return name
		}
	}
	return ""
}

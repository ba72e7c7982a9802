package fields

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// NameValueForm finds pairs that are written as a map where a list belongs, or the reverse.
var NameValueForm = &rule.Rule{
	Name:    "name-value-form",
	Summary: "Pairs are written as a map where a list of `name` and `value` belongs, or the reverse.",
	Explanation: "kubeadm's `extraArgs` are a map up to v1beta3 and a list from v1beta4, and a container's `env` is a list too. " +
		"The fix converts each pair where it stands, with its comments.",
	Effects:       decoders("cannot unmarshal … into Go struct field … of type"),
	Example:       rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "scheduler:\n  extraArgs:\n    bind-address: 0.0.0.0\n", Was: "bind-address: ", Becomes: "- name: bind-address\n      value: "},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Form, Run: findNameValueForm}},
	SelfContained: true,
}

func findNameValueForm(d *rule.Shape) {
	for _, n := range d.Nodes {
		if len(n.Children) == 0 || n.Key == nil || n.Type == nil {
			continue
		}
		problem := rule.Problem{}
		if n.Kind == tree.Map && n.Type.Shape == schema.List && isNameValue(n.Type.Elem) && arePairs(n) {
			problem.Message = rule.Show(n.Name()) + " must be a list of `name` and `value` here, but is a map"
			doubtful := slices.ContainsFunc(n.Children, func(entry *tree.Node) bool { return !isSetting(entry) })
			safe := d.Reader() == model.Kubeadm && !doubtful
			problem.Fixes = rule.Offer(safe, "write each pair as an item", d.PairsToItems(n))
		} else if n.Kind == tree.List && n.Type.Shape == schema.Map && !slices.ContainsFunc(n.Children, func(item *tree.Node) bool { return item.Own("name") == nil || item.Own("value") == nil }) {
			problem.Message, problem.Help = rule.Show(n.Name())+" must be a map here, but is a list of `name` and `value`", "a map can hold each name only once"
			if change, ok := d.ItemsToPairs(n); ok {
				problem.Help, problem.Fixes = "", rule.Offer(d.Reader() == model.Kubeadm, "write each item as a pair", change)
			}
		} else {
			reportPairItems(d, n)
			continue
		}
		problem.Span = model.Span{Start: d.Head(n).Start, End: d.Head(n.Children[0]).End}
		d.Claim(n)
		d.Report(problem)
	}
}

// reportPairItems finds `- key: value` in a list of names and values.
func reportPairItems(d *rule.Shape, list *tree.Node) {
	if list.Kind != tree.List || !isNameValue(list.Type.Elem) {
		return
	}
	for _, item := range list.Children {
		if item.Kind != tree.Map || len(item.Children) != 1 || item.Children[0].Kind != tree.Scalar || item.Children[0].IsNull() {
			continue
		}
		if pair := item.Children[0]; spell.Near(pair.Name(), []string{"name", "value"}) == nil {
			d.Claim(item)
			value := d.Carry("value", pair).AsString()
			change := d.Replace(item, tree.Nest("", tree.Pair("name", d.RawKey(pair)), value))
			safe := d.Reader() == model.Kubeadm && isSetting(pair)
			d.Report(rule.Problem{Span: d.Head(pair), Message: "an item of " + rule.Show(list.Name()) + " needs `name` and `value`, not a pair",
				Fixes: rule.Offer(safe, "write the pair as `name` and `value`", change)})
		}
	}
}

func isNameValue(typ *schema.Type) bool {
	return typ.Field("name") != nil && typ.Field("value") != nil && len(typ.Fields) <= 3
}

// arePairs tells a map of pairs from one item that has lost its dash.
func arePairs(n *tree.Node) bool {
	return !slices.ContainsFunc(n.Children, func(entry *tree.Node) bool {
		return entry.Kind != tree.Scalar || n.Type.Elem.Field(entry.Name()) != nil && n.Children[0].Name() == "name" || strings.HasPrefix(entry.Name(), "-name") ||
			n.Type.Elem.Field(n.Children[0].Name()) != nil && n.Own("name") != nil
	})
}

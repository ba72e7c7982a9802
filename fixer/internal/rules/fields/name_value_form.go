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
	Explanation: "kubeadm's `extraArgs` are a map up to v1beta3 and a list from v1beta4, " +
		"and a container's `env` is a list too. The fix converts each pair where it stands, with its comments.",
	Effects: decoders("cannot unmarshal … into Go struct field … of type"),
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `scheduler:
  extraArgs:
    bind-address: 0.0.0.0
`,
		Was:     "bind-address: ",
		Becomes: "- name: bind-address\n      value: ",
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Form, Run: findPairsInTheOtherForm}},
	SelfContained: true,
}

func findPairsInTheOtherForm(d *rule.Shape) {
	for _, n := range d.Nodes {
		if len(n.Children) == 0 || n.Key == nil || n.Type == nil {
			continue
		}
		wantsItems := n.Type.Shape == schema.List && isNameValue(n.Type.Elem)
		switch {
		case wantsItems && n.Kind == tree.Map && arePairs(n):
			reportMapForList(d, n)
		case wantsItems && n.Kind == tree.List:
			reportPairsAsItems(d, n)
		case n.Type.Shape == schema.Map && n.Kind == tree.List && areNamesAndValues(n):
			reportListForMap(d, n)
		}
	}
}

// isNameValue reports whether a type is a name and a value, with at most one more field, such as `valueFrom`.
func isNameValue(typ *schema.Type) bool {
	const mostFields = 3
	return typ.Field("name") != nil && typ.Field("value") != nil && len(typ.Fields) <= mostFields
}

// arePairs tells a map of pairs from one item that has lost its dash, or the space after it.
func arePairs(n *tree.Node) bool {
	startsLikeAnItem := n.Type.Elem.Field(n.Children[0].Name()) != nil && n.Own("name") != nil
	isNoPair := func(entry *tree.Node) bool {
		return entry.Kind != tree.Scalar || strings.HasPrefix(entry.Name(), "-name")
	}
	return !startsLikeAnItem && !slices.ContainsFunc(n.Children, isNoPair)
}

func areNamesAndValues(list *tree.Node) bool {
	lacksOne := func(item *tree.Node) bool { return item.Own("name") == nil || item.Own("value") == nil }
	return !slices.ContainsFunc(list.Children, lacksOne)
}

// keyAndFirstLine is where a block in the wrong form is reported.
func keyAndFirstLine(d *rule.Shape, n *tree.Node) model.Span {
	return model.Span{Start: d.Head(n).Start, End: d.Head(n.Children[0]).End}
}

func reportMapForList(d *rule.Shape, n *tree.Node) {
	doubtful := slices.ContainsFunc(n.Children, func(entry *tree.Node) bool { return !isSetting(entry) })
	safe := d.Reader() == model.Kubeadm && !doubtful
	d.Claim(n)
	d.Report(rule.Problem{
		Span:    keyAndFirstLine(d, n),
		Message: rule.Show(n.Name()) + " must be a list of `name` and `value` here, but is a map",
		Fixes:   rule.Offer(safe, "write each pair as an item", d.PairsToItems(n)),
	})
}

func reportListForMap(d *rule.Shape, n *tree.Node) {
	problem := rule.Problem{
		Span:    keyAndFirstLine(d, n),
		Message: rule.Show(n.Name()) + " must be a map here, but is a list of `name` and `value`",
	}
	change, possible := d.ItemsToPairs(n)
	if possible {
		problem.Fixes = rule.Offer(d.Reader() == model.Kubeadm, "write each item as a pair", change)
	} else {
		problem.Help = "a map can hold each name only once"
	}
	d.Claim(n)
	d.Report(problem)
}

// reportPairsAsItems finds `- key: value` in a list of names and values.
func reportPairsAsItems(d *rule.Shape, list *tree.Node) {
	for _, item := range list.Children {
		if item.Kind != tree.Map || len(item.Children) != 1 {
			continue
		}
		pair := item.Children[0]
		if !isFreePair(pair) || startsAbsentList(list.Parent, pair.Name()) {
			continue
		}
		written := tree.Nest("", tree.Pair("name", d.RawKey(pair)), d.Carry("value", pair).AsString())
		safe := d.Reader() == model.Kubeadm && isSetting(pair)
		d.Claim(item)
		d.Report(rule.Problem{
			Span:    d.Head(pair),
			Message: "an item of " + rule.Show(list.Name()) + " needs `name` and `value`, not a pair",
			Fixes:   rule.Offer(safe, "write the pair as `name` and `value`", d.Replace(item, written)),
		})
	}
}

// isFreePair reports whether an entry has a scalar, under a key that is neither a directive nor a field of the item.
func isFreePair(entry *tree.Node) bool {
	if entry.Kind != tree.Scalar || entry.IsNull() || entry.Name() == "$patch" {
		return false
	}
	return spell.Near(entry.Name(), []string{"name", "value"}) == nil
}

// startsAbsentList reports whether an object lacks a list whose items need a key, as those of `ports` need
// `containerPort`. An item with that key has more likely lost the line above it, which the layout search restores.
func startsAbsentList(object *tree.Node, key string) bool {
	if !object.Type.Is(schema.Object) {
		return false
	}
	return slices.ContainsFunc(object.Type.Fields, func(list *schema.Field) bool {
		if !list.Type().Is(schema.List) || object.Get(list.Name) != nil {
			return false
		}
		field := list.Type().Elem.Field(key)
		return field != nil && field.Need == schema.Demanded
	})
}

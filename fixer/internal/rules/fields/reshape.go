package fields

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// reshape offers repairs for a scalar, list or map that stands where one of the others belongs.
func reshape(d *rule.Shape, n *tree.Node) []*rule.Fix {
	wantsString := n.Type.Shape == schema.String
	isFreeText := n.Field == nil || n.Name() == "value"
	switch {
	case wantsString && n.Kind == tree.List && n.Key == nil && holdsOnlyStrings(n):
		return unnest(d, n)
	case wantsString && isFreeText && n.Style == tree.Flow && !strings.Contains(d.Raw(n), "\n"):
		return rule.Offer(isEmbeddedJSON(d, n), "put it in quotes", d.SetRaw(n, tree.Quote(d.Raw(n))))
	case n.Kind == tree.Scalar:
		return reshapeScalar(d, n)
	case n.Kind == tree.Map:
		return reshapeMap(d, n)
	}
	return reshapeList(d, n)
}

func reshapeScalar(d *rule.Shape, n *tree.Node) []*rule.Fix {
	if n.Type.Shape == schema.List {
		return scalarToList(d, n)
	}
	entries := scalarAsEntries(d, n, n.Type)
	if entries == nil {
		return nil
	}
	return rule.Review("write it as a map", d.Replace(n, tree.Nest(d.RawKey(n), entries...)))
}

func reshapeMap(d *rule.Shape, n *tree.Node) []*rule.Fix {
	if n.Name() == "matchLabels" && n.Parent.Name() == "selector" && len(n.Parent.Children) == 1 {
		return rule.Review("put the labels directly under `selector`", d.Replace(n.Parent, d.Carry("selector", n)))
	}
	if n.Type.Shape != schema.List {
		return nil
	}
	item := n.Type.Elem
	switch {
	case len(n.Children) == 0:
		// Where an item may be empty, `{}` may be that item: a NetworkPolicy's allows all that `[]` denies.
		mayBeItem := !item.Known() || item.Shape.IsMapping() && len(item.Demands) == 0
		return rule.Offer(!mayBeItem, "write `[]`", d.SetRaw(n, "[]"))
	case n.Style == tree.Flow && n.Fits(item):
		return rule.Offer(hasOnlyFieldsOf(n, item), "make it a list of one", bracket(d, n))
	}
	return nil
}

func reshapeList(d *rule.Shape, n *tree.Node) []*rule.Fix {
	wantsMap := n.Type.Shape.IsMapping()
	switch {
	case wantsMap && len(n.Children) == 0:
		// An empty selector or item stands for everything, where the author may have meant nothing.
		return rule.Offer(n.Key != nil && n.Type.Name != "LabelSelector", "write `{}`", d.SetRaw(n, "{}"))
	case wantsMap:
		return listToMap(d, n)
	case len(n.Children) == 1 && n.Children[0].Fits(n.Type) && n.Key != nil:
		return rule.Review("write the one item as the value", d.Replace(n, d.Carry(d.RawKey(n), n.Children[0])))
	case strings.HasSuffix(n.Name(), "Subnet"):
		var texts []string
		for _, item := range n.Children {
			texts = append(texts, item.Text())
		}
		joined := tree.Pair(d.RawKey(n), strings.Join(texts, ","))
		return rule.Review("join the items with a comma", d.Replace(n, joined))
	}
	return nil
}

func holdsOnlyStrings(list *tree.Node) bool {
	isOther := func(n *tree.Node) bool { return !n.IsString() }
	return len(list.Children) > 0 && !slices.ContainsFunc(list.Children, isOther)
}

// unnest offers to make the items of an inner list items of the outer one, as in `- [sh, -c]`.
// Brackets may also be part of the text.
func unnest(d *rule.Shape, list *tree.Node) []*rule.Fix {
	fixes := rule.Review("put its items in the outer list", d.Replace(list, movedEntries(d, list)...))
	if list.Style == tree.Flow && !strings.Contains(d.Raw(list), "\n") {
		fixes = append(fixes, rule.Review("put it in quotes", d.SetRaw(list, tree.Quote(d.Raw(list))))...)
	}
	return fixes
}

// movedEntries drafts the entries or items of a collection, with their comments.
func movedEntries(d *rule.Shape, n *tree.Node) []tree.Draft {
	var drafts []tree.Draft
	for _, child := range n.Children {
		drafts = append(drafts, d.Move(d.RawKey(child), child))
	}
	return drafts
}

func bracket(d *rule.Shape, n *tree.Node) tree.Change {
	span := d.Span(n)
	return tree.Join(tree.Splice(span.Start, span.Start, "["), tree.Splice(span.End, span.End, "]")).Touching(n)
}

func scalarToList(d *rule.Shape, n *tree.Node) []*rule.Fix {
	if n.Key == nil || n.Value == "" {
		return nil
	}
	if n.Type.Elem.Is(schema.Object) {
		entries := scalarAsEntries(d, n, n.Type.Elem)
		if entries == nil {
			return nil
		}
		list := tree.Sequence(d.RawKey(n), tree.Nest("", entries...))
		return rule.Review("write it as a list item", d.Replace(n, list))
	}
	whole := d.Replace(n, tree.Sequence(d.RawKey(n), d.Carry("", n)))
	// In a command line a comma is part of an argument.
	isCommandLine := n.Name() == "command" || n.Name() == "args"
	words := strings.FieldsFunc(n.Value, func(c rune) bool { return c == ' ' || c == ',' && !isCommandLine })
	if len(words) == 1 && !strings.ContainsAny(n.Value, ",[]{}\n") {
		return rule.Offer(isWholeItem(d, n), "make it a list of one", bracket(d, n))
	}
	var fixes []*rule.Fix
	// Words in quotes, or for a shell, cannot be split at spaces.
	if len(words) > 1 && !strings.ContainsAny(n.Value, "\"'\n;|&$") {
		for i, word := range words {
			words[i] = tree.Spell(word)
		}
		fixes = rule.Review("make an item of each word", d.SetRaw(n, "["+strings.Join(words, ", ")+"]"))
	}
	return append(fixes, rule.Review("make it a list of one", whole)...)
}

// scalarAsEntries reads a scalar as the map that it abbreviates: `a=b`, or the value of the one field that matters.
func scalarAsEntries(d *rule.Shape, n *tree.Node, typ *schema.Type) []tree.Draft {
	key, value, paired := strings.Cut(n.Value, "=")
	switch {
	case typ.Is(schema.Map) && paired && !strings.ContainsAny(key, " \n"):
		var entries []tree.Draft
		for pair := range strings.SplitSeq(n.Value, ",") {
			key, value, _ = strings.Cut(strings.TrimSpace(pair), "=")
			if key == "" {
				return nil
			}
			if !typ.Elem.Is(schema.Bool) {
				value = tree.Spell(value)
			}
			entries = append(entries, tree.Pair(tree.Spell(key), value))
		}
		return entries
	case paired && key != "" && isNameValue(typ):
		return []tree.Draft{tree.Pair("name", tree.Spell(key)), tree.Pair("value", tree.Spell(value))}
	}
	candidates := typ.Demands
	if len(typ.Fields) <= 2 && len(candidates) == 0 {
		misfits := func(field *schema.Field) bool { return !n.Fits(field.Type()) }
		candidates = slices.DeleteFunc(slices.Clone(typ.Fields), misfits)
	}
	if len(candidates) == 1 && n.Fits(candidates[0].Type()) && !strings.ContainsAny(n.Value, " :") {
		return []tree.Draft{d.Carry(candidates[0].Name, n)}
	}
	return nil
}

func listToMap(d *rule.Shape, n *tree.Node) []*rule.Fix {
	if !knowsKeysOf(n.Type, n.Children[0]) {
		return underLostKey(d, n)
	}
	var entries []tree.Draft
	for _, item := range n.Children {
		switch {
		case item.Kind == tree.Map:
			entries = append(entries, movedEntries(d, item)...)
		case item.Kind == tree.Scalar && scalarAsEntries(d, item, n.Type) != nil:
			entries = append(entries, scalarAsEntries(d, item, n.Type)...)
		default:
			return nil
		}
	}
	if len(entries) == 0 || n.Key == nil {
		return nil
	}
	return rule.Review("write the items as entries of a map", d.Replace(n, tree.Nest(d.RawKey(n), entries...)))
}

// knowsKeysOf reports whether a type has a field for each key of a map.
func knowsKeysOf(typ *schema.Type, n *tree.Node) bool {
	isUnknown := func(entry *tree.Node) bool { return typ.Closed() && typ.Field(entry.Name()) == nil }
	return !slices.ContainsFunc(n.Entries(), isUnknown)
}

// underLostKey offers to make a list's items those of a required field, whose key may have been lost.
func underLostKey(d *rule.Shape, list *tree.Node) []*rule.Fix {
	for _, field := range list.Type.Demands {
		if list.Key != nil && field.Type().Is(schema.List) && knowsKeysOf(field.Type().Elem, list.Children[0]) {
			nested := tree.Nest(d.RawKey(list), d.Carry(field.Name, list))
			return rule.Review("put the items under "+rule.Show(field.Name), d.Replace(list, nested))
		}
	}
	return nil
}

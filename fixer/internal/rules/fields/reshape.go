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
	shape := n.Type.Shape
	switch {
	case n.Kind == tree.List && n.Key == nil && shape == schema.String && holdsOnlyStrings(n):
		return unnest(d, n)
	case n.Style == tree.Flow && shape == schema.String && !strings.Contains(d.Raw(n), "\n") && (n.Field == nil || n.Name() == "value"):
		return rule.Offer(isEmbeddedJSON(d, n), "put it in quotes", d.SetRaw(n, tree.Quote(d.Raw(n))))
	case n.Kind == tree.Map && n.Name() == "matchLabels" && n.Parent.Name() == "selector" && len(n.Parent.Children) == 1:
		return rule.Review("put the labels directly under `selector`", d.Replace(n.Parent, d.Carry("selector", n)))
	case n.Kind == tree.Scalar && shape == schema.List:
		return scalarToList(d, n)
	case n.Kind == tree.Scalar:
		if entries := scalarAsEntries(d, n, n.Type); entries != nil {
			return rule.Review("write it as a map", d.Replace(n, tree.Nest(d.RawKey(n), entries...)))
		}
	case n.Kind == tree.Map && shape == schema.List && len(n.Children) == 0:
		// Where an item may be empty, `{}` may be that item: a NetworkPolicy's allows all that `[]` denies.
		mayBeItem := !n.Type.Elem.Known() || n.Type.Elem.Shape.IsMapping() && len(n.Type.Elem.Demands) == 0
		return rule.Offer(!mayBeItem, "write `[]`", d.SetRaw(n, "[]"))
	case n.Kind == tree.List && shape.IsMapping() && len(n.Children) == 0:
		// An empty selector or item stands for everything, where the author may have meant nothing.
		return rule.Offer(n.Key != nil && n.Type.Name != "LabelSelector", "write `{}`", d.SetRaw(n, "{}"))
	case n.Kind == tree.Map && shape == schema.List && n.Style == tree.Flow && n.Fits(n.Type.Elem):
		return rule.Offer(hasOnlyFieldsOf(n, n.Type.Elem), "make it a list of one", bracket(d, n))
	case n.Kind == tree.List && shape.IsMapping():
		return listToMap(d, n)
	case n.Kind == tree.List && len(n.Children) == 1 && n.Children[0].Fits(n.Type) && n.Key != nil:
		return rule.Review("write the one item as the value", d.Replace(n, d.Carry(d.RawKey(n), n.Children[0])))
	case n.Kind == tree.List && strings.HasSuffix(n.Name(), "Subnet"):
		var texts []string
		for _, item := range n.Children {
			texts = append(texts, item.Text())
		}
		return rule.Review("join the items with a comma", d.Replace(n, tree.Pair(d.RawKey(n), strings.Join(texts, ","))))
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
	if elem := n.Type.Elem; elem.Is(schema.Object) {
		if entries := scalarAsEntries(d, n, elem); entries != nil {
			return rule.Review("write it as a list item", d.Replace(n, tree.Sequence(d.RawKey(n), tree.Nest("", entries...))))
		}
		return nil
	}
	whole := d.Replace(n, tree.Sequence(d.RawKey(n), d.Carry("", n)))
	words := strings.FieldsFunc(n.Value, func(c rune) bool { return c == ' ' || c == ',' && n.Name() != "command" && n.Name() != "args" })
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
		candidates = slices.DeleteFunc(slices.Clone(typ.Fields), func(f *schema.Field) bool { return !n.Fits(f.Type()) })
	}
	if len(candidates) == 1 && n.Fits(candidates[0].Type()) && !strings.ContainsAny(n.Value, " :") {
		return []tree.Draft{d.Carry(candidates[0].Name, n)}
	}
	return nil
}

func listToMap(d *rule.Shape, n *tree.Node) []*rule.Fix {
	fits := func(typ *schema.Type) bool {
		return !slices.ContainsFunc(n.Children[0].Entries(), func(entry *tree.Node) bool { return typ.Closed() && typ.Field(entry.Name()) == nil })
	}
	if !fits(n.Type) {
		// The items may be those of a required list whose key was lost.
		for _, field := range n.Type.Demands {
			if field.Type().Is(schema.List) && fits(field.Type().Elem) && n.Key != nil {
				return rule.Review("put the items under "+rule.Show(field.Name), d.Replace(n, tree.Nest(d.RawKey(n), d.Carry(field.Name, n))))
			}
		}
		return nil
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

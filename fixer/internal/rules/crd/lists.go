package crd

import (
	"cmp"
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// This file checks the keys by which a schema says how its lists and maps are merged.

func (w walk) checkMerging(schema, entry *tree.Node) {
	switch {
	case entry.IsNull():
	case entry.Name() == mapType:
		w.isMergeType(schema, entry, "object", "atomic", "granular")
	case entry.Name() == listType && w.isMergeType(schema, entry, "array", "atomic", "set", "map"):
		w.checkListType(schema, entry)
	case entry.Name() == listKeys && isGiven(entry):
		kind := w.Need(schema, listType).Text()
		if kind == "" && !w.Partial || kind == "atomic" || kind == "set" {
			report(w.Document, entry, fault{
				message: "only a list with `" + listType + ": map` has keys",
				words:   "must be map if x-kubernetes-list-map-keys is non-empty",
				fixes:   append(setting(w.Document, schema, listType, "map"), removal(w.Document, entry)...),
			})
		}
	}
}

// isMergeType reports whether a key suits its schema's type and has one of its values. It reports a fault if not.
func (w walk) isMergeType(schema, entry *tree.Node, wanted string, values ...string) bool {
	if !slices.Contains(values, entry.Text()) {
		f := fault{
			message: rule.Show(entry.Text()) + " is not a value of " + rule.Show(entry.Name()),
			words:   "Unsupported value",
			help:    "use " + rule.OneOf(values),
		}
		for _, near := range spell.Near(entry.Text(), values) {
			f.fixes = append(f.fixes, setting(w.Document, schema, entry.Name(), near)...)
		}
		report(w.Document, entry, f)
		return false
	}
	kind := w.Need(schema, "type").Text()
	isTyped := kind != "" || needsNoType(schema)
	if kind != wanted && isTyped {
		report(w.Document, entry, fault{
			message: rule.Show(entry.Name()) + " needs `type: " + wanted + "`",
			words:   "must be " + wanted + " if " + entry.Name() + " is specified",
			fixes:   removal(w.Document, entry),
		})
	}
	return kind == wanted
}

func (w walk) checkListType(schema, kind *tree.Node) {
	item := w.Need(schema, "items")
	if kind.Text() == "atomic" || !item.Is(tree.Map) {
		return
	}
	if nullable := item.Get("nullable"); isTrue(nullable) {
		report(w.Document, nullable, fault{
			message: "the items of a list of the type " + rule.Show(kind.Text()) + " cannot be `nullable`",
			words:   "cannot be nullable when x-kubernetes-list-type is",
			fixes:   removal(w.Document, nullable),
		})
	}
	if kind.Text() == "set" {
		w.checkSet(item)
	} else {
		w.checkKeyedList(schema, kind, item)
	}
}

func (w walk) checkSet(item *tree.Node) {
	key, merging := mapType, w.Need(item, mapType).Text()
	switch item.Get("type").Text() {
	case "array":
		key, merging = listType, cmp.Or(item.Get(listType).Text(), "atomic")
	case "object":
	default:
		return
	}
	if merging != "atomic" {
		reportLack(w.Document, item, fault{
			message: "the items of a set are compared as wholes, so they need `" + key + ": atomic`",
			words:   "must be atomic as item of a list with x-kubernetes-list-type=set",
			fixes:   setting(w.Document, item, key, "atomic"),
		})
	}
}

func (w walk) checkKeyedList(schema, kind, item *tree.Node) {
	itemType := w.Need(item, "type").Text()
	switch {
	case itemType == "" && !isTrue(item.Get(preservesUnknown)):
		// That is reported as a schema with no type.
	case itemType != "object":
		report(w.Document, kind, fault{
			message: "only a list of objects can be of the type `map`",
			words:   "must be object if parent array's x-kubernetes-list-type is map",
			help:    "a list of scalars with no duplicates is a `set`",
		})
	case w.Need(schema, listKeys).IsEmpty():
		reportLack(w.Document, cmp.Or(schema.Own(listKeys), kind), fault{
			message: "a list of the type `map` needs " + rule.Show(listKeys),
			words:   "must not be empty if x-kubernetes-list-type is map",
			help:    "name there the properties that tell its items apart",
		})
	default:
		isRequired := map[string]bool{}
		for _, name := range item.Get("required").Items() {
			isRequired[name.Text()] = true
		}
		seen := map[string]bool{}
		for key := range w.Children(schema.Own(listKeys)) {
			w.Separately(func() { w.checkListKey(item, key, seen[key.Text()], isRequired[key.Text()]) })
			seen[key.Text()] = true
		}
	}
}

func (w walk) checkListKey(item, key *tree.Node, isRepeated, isRequired bool) {
	name := rule.Show(key.Text())
	property := w.Need(item, "properties", key.Text())
	kind := property.Get("type").Text()
	switch {
	case isRepeated:
		report(w.Document, key, fault{
			message: "the key " + name + " is named twice",
			words:   "must not contain duplicate entries",
			fixes:   rule.Review("remove the copy", w.Remove(key)),
		})
	case property == nil:
		f := fault{message: "the items have no property " + name, words: "entries must all be names of item properties"}
		f.fixes = rule.OfferValues(w.Document, key, nearProperties(item, key.Text())...)
		reportLack(w.Document, key, f)
	case kind == "array" || kind == "object":
		report(w.Document, key, fault{message: "the key " + name + " must be a scalar", words: "must be a scalar type"})
	case isTrue(property.Get("nullable")):
		report(w.Document, property.Get("nullable"), fault{
			message: name + " is a key of its list, so it cannot be `nullable`",
			words:   "so it cannot be nullable",
			fixes:   removal(w.Document, property.Get("nullable")),
		})
	case !isRequired && w.Need(property, "default").IsNull():
		w.Need(item, "required")
		reportLack(w.Document, property, fault{
			message: name + " is a key of its list, so it must be `required` or have a `default`",
			words:   "so it must have a default or be a required property",
			fixes:   w.requirement(item, key.Text()),
		})
	}
}

func (w walk) requirement(item *tree.Node, name string) []*rule.Fix {
	required := item.Own("required")
	if required == nil {
		return setting(w.Document, item, "required", "["+tree.Spell(name)+"]")
	}
	if required.Kind != tree.List {
		return nil
	}
	return rule.Review("add it to `required`", w.Append(required, tree.Pair("", tree.Spell(name))))
}

package index

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// resourceType turns the structural OpenAPI schema of a CRD's version into the type of its documents.
func resourceType(root *tree.Node) *schema.Type {
	return converter{map[*tree.Node]*schema.Type{}}.object(root, true)
}

// scalarTypes maps OpenAPI's names to the schema's.
var scalarTypes = map[string]string{"string": "string", "integer": "int", "number": "number", "boolean": "bool"}

// converter converts each node once, so aliases cannot multiply the work.
type converter struct{ done map[*tree.Node]*schema.Type }

func (c converter) convert(node *tree.Node) *schema.Type {
	node = node.Resolve()
	if c.done[node] != nil {
		return c.done[node]
	}
	c.done[node] = schema.Named("any") // what a schema that holds itself gets
	var typ *schema.Type
	kind := node.Get("type").Text()
	switch {
	case node.Get("x-kubernetes-int-or-string").True():
		typ = schema.Named("intorstring")
	case kind == "object" && node.Get("additionalProperties").Is(tree.Map):
		typ = &schema.Type{Shape: schema.Map, Elem: c.convert(node.Get("additionalProperties"))}
	case kind == "object":
		typ = c.object(node, node.Get("x-kubernetes-embedded-resource").True())
	case kind == "array":
		typ = &schema.Type{Shape: schema.List, Elem: c.convert(node.Get("items"))}
	default:
		typ = schema.Named(scalarTypes[kind])
	}
	c.done[node] = typ
	return typ
}

func (c converter) object(node *tree.Node, resource bool) *schema.Type {
	var fields []*schema.Field
	if resource {
		fields = schema.Header()
	}
	header := len(fields)
	required := map[string]bool{}
	for _, name := range node.Get("required").Items() {
		required[name.Text()] = true
	}
	for _, property := range node.Get("properties").Entries() {
		if slices.ContainsFunc(fields[:header], func(f *schema.Field) bool { return f.Name == property.Name() }) {
			continue
		}
		field := schema.NewField(property.Name(), c.convert(property))
		if property.Get("default") == nil && required[field.Name] {
			field.Need = schema.Demanded
		}
		for _, value := range slices.Concat(property.Get("enum").Items(), property.Get("items", "enum").Items()) {
			if value.IsString() {
				field.Enum = append(field.Enum, schema.Choice{Value: value.Text()})
			}
		}
		fields = append(fields, field)
	}
	object := schema.NewObject("", fields)
	object.Open = node == nil ||
		node.Get("x-kubernetes-preserve-unknown-fields").True() ||
		node.Get("additionalProperties").True()
	return object
}

// Package openapi turns the schema of a custom resource, from a CRD or a JSON schema file, into types with
// constraints. It follows pkg/apiserver/schema and pkg/apiserver/validation of k8s.io/apiextensions-apiserver.
package openapi

import (
	"maps"
	"slices"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/schema"
)

// Kubernetes' extensions of OpenAPI.
const (
	intOrString     = "x-kubernetes-int-or-string"
	embedded        = "x-kubernetes-embedded-resource"
	preserveUnknown = "x-kubernetes-preserve-unknown-fields"
	listType        = "x-kubernetes-list-type"
	listMapKeys     = "x-kubernetes-list-map-keys"
	validations     = "x-kubernetes-validations"
)

// Dialect is the kind of file that a schema comes from.
type Dialect uint8

const (
	// CRD is the structural schema of a CustomResourceDefinition.
	CRD Dialect = iota
	// JSONSchema is a file such as kubeconform reads. There an object that lists no fields takes any.
	JSONSchema
)

// ResourceType returns the type of the documents whose root has a schema.
func ResourceType(root *spec.Schema, dialect Dialect) *schema.Type {
	typ := dialect.object(root, true)
	typ.OpenAPI = root
	typ.Constraints = forServer(slices.Concat(typ.Constraints, constraintsOf(root), nameConstraints(root)))
	return typ
}

func (d Dialect) typeOf(s *spec.Schema) *schema.Type {
	if s == nil {
		return schema.Named("any")
	}
	typ := &schema.Type{Shape: shapeOf(s)}
	switch typ.Shape {
	case schema.Object:
		typ = d.object(s, isMarked(s, embedded))
	case schema.Map:
		typ.Elem = d.typeOf(valuesOf(s))
	case schema.List:
		typ.Elem = d.typeOf(itemsOf(s))
		if isMarked(s, preserveUnknown) {
			openItems(typ)
		}
	case schema.Any:
		typ.Constraints = ofAnyShape(s)
	}
	if isMarked(s, embedded) {
		typ.Constraints = append(typ.Constraints, embeddedHeader()...)
	}
	typ.OpenAPI = s
	typ.Constraints = forServer(append(typ.Constraints, constraintsOf(s)...))
	return typ
}

// openItems lets the items of a list have any further field, as the server's skipPrune does, through nested lists too.
func openItems(list *schema.Type) {
	item := list.Elem
	for item.Is(schema.List) {
		item = item.Elem
	}
	if item.Is(schema.Object) {
		item.Open = true
	}
}

var shapes = map[string]schema.Shape{
	"object":  schema.Object,
	"array":   schema.List,
	"string":  schema.String,
	"integer": schema.Int,
	"number":  schema.Number,
	"boolean": schema.Bool,
}

func shapeOf(s *spec.Schema) schema.Shape {
	names := typeNames(s)
	switch {
	case isMarked(s, intOrString) || slices.Equal(names, []string{"integer", "string"}):
		return schema.IntOrString
	case len(names) != 1:
		return schema.Any
	case names[0] == "object" && valuesOf(s) != nil && len(s.Properties) == 0:
		return schema.Map
	}
	return shapes[names[0]]
}

// typeNames lists, in order, the types other than null that a value may have.
// A JSON schema may give several, either at once or as alternatives.
func typeNames(s *spec.Schema) []string {
	names := slices.Clone(s.Type)
	if len(names) == 0 {
		for _, branch := range slices.Concat(s.OneOf, s.AnyOf) {
			if len(branch.Type) == 0 {
				return nil
			}
			names = append(names, branch.Type...)
		}
		// The fields of an object would stand in the alternatives, which only the library looks into.
		if slices.Contains(names, "object") {
			return nil
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "null" })
}

// object makes the type of a map with named fields. A resource has a header, whatever its schema says of that.
func (d Dialect) object(s *spec.Schema, isResource bool) *schema.Type {
	var fields []*schema.Field
	if isResource {
		fields = schema.Header()
	}
	header := slices.Clone(fields)
	var demands []*constraint.Constraint
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if slices.ContainsFunc(header, func(field *schema.Field) bool { return field.Name == name }) {
			continue
		}
		property := s.Properties[name]
		field := schema.NewField(name, d.typeOf(&property))
		field.Enum = stringChoices(&property)
		isRequired := slices.Contains(s.Required, name) && property.Default == nil
		if isRequired && isNullable(&property) {
			demands = append(demands, onKeys(constraint.Presence{MayBeEmpty: true, MayBeNull: true}, name))
		} else if isRequired {
			field.Need = schema.Demanded
		}
		fields = append(fields, field)
	}
	object := schema.NewObject("", fields)
	object.Constraints = demands
	takesOthers := s.AdditionalProperties != nil && s.AdditionalProperties.Allows
	object.Open = takesOthers || isMarked(s, preserveUnknown) || d == JSONSchema && len(s.Properties) == 0
	return object
}

// stringChoices returns the strings that a field, or each of its items, is limited to.
func stringChoices(s *spec.Schema) []schema.Choice {
	values := s.Enum
	if items := itemsOf(s); items != nil {
		values = items.Enum
	}
	if hasCollection(values) {
		return nil
	}
	var choices []schema.Choice
	for _, value := range values {
		if text, isText := value.(string); isText {
			choices = append(choices, schema.Choice{Value: text})
		}
	}
	return choices
}

func isMarked(s *spec.Schema, extension string) bool {
	marked, _ := s.Extensions.GetBool(extension)
	return marked
}

func isNullable(s *spec.Schema) bool { return s.Nullable || s.Type.Contains("null") }

// itemsOf returns the schema of a list's items, or nil.
func itemsOf(s *spec.Schema) *spec.Schema {
	if s.Items == nil {
		return nil
	}
	return s.Items.Schema
}

// valuesOf returns the schema of the values under the keys that a map does not name, or nil.
func valuesOf(s *spec.Schema) *spec.Schema {
	if s.AdditionalProperties == nil {
		return nil
	}
	return s.AdditionalProperties.Schema
}

package openapi

import (
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/yamend/yamend/fixer/internal/constraint"
)

// ofAnyShape returns what a schema with no single type demands of a value that turns out to be a map, a list or a
// string. The parts of such a value get no types here, so the library judges them.
func ofAnyShape(s *spec.Schema) []*constraint.Constraint {
	var all []*constraint.Constraint
	add := func(serverSays string, demand spec.SchemaProps) {
		if isBlank(spec.Schema{SchemaProps: demand}) {
			return
		}
		for _, each := range byLibrary(demand) {
			all = append(all, each.Saying(serverSays))
		}
	}
	// The demands are kept apart because the server's message has other words for each.
	fields, _ := requiredKeys(s)
	add("Required value", spec.SchemaProps{Required: fields})
	add("in body", spec.SchemaProps{Properties: s.Properties, AdditionalProperties: s.AdditionalProperties, Items: s.Items})
	add("in body should", spec.SchemaProps{MinProperties: s.MinProperties, MinItems: s.MinItems, MinLength: s.MinLength})
	add("Too many", spec.SchemaProps{MaxProperties: s.MaxProperties, MaxItems: s.MaxItems})
	add("Too long", spec.SchemaProps{MaxLength: s.MaxLength})
	return all
}

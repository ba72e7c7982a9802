package openapi

import (
	"reflect"
	"slices"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/schema"
)

// combinations returns the constraints of a schema's allOf, anyOf, oneOf and not.
// Those that only choose among fields become Alternatives, which have plain messages and fixes.
func combinations(s *spec.Schema) []*constraint.Constraint {
	var all []*constraint.Constraint
	for _, part := range s.AllOf {
		// A part says more of the same value, and so has the same fields.
		whole := spec.Schema{SchemaProps: spec.SchemaProps{Properties: s.Properties, AnyOf: part.AnyOf, OneOf: part.OneOf}}
		all = append(all, combinations(&whole)...)
		part.AnyOf, part.OneOf = nil, nil
		if !isBlank(part) {
			all = append(all, byLibrary(part.SchemaProps)...)
		}
	}
	if len(s.AnyOf) > 0 && !onlyRestatesType(s, s.AnyOf) {
		all = append(all, anyOf(s)...)
	}
	if len(s.OneOf) > 0 && !onlyRestatesType(s, s.OneOf) {
		all = append(all, oneOf(s)...)
	}
	if s.Not != nil {
		all = append(all, byLibrary(spec.SchemaProps{Not: s.Not})...)
	}
	return all
}

func anyOf(s *spec.Schema) []*constraint.Constraint {
	keys := chosenKeys(s, s.AnyOf)
	if keys == nil {
		return byLibrary(spec.SchemaProps{AnyOf: s.AnyOf})
	}
	return one(onKeys(constraint.Alternatives{AtLeastOne: true}, keys...).Saying("must validate at least one schema"))
}

func oneOf(s *spec.Schema) []*constraint.Constraint {
	test := constraint.Alternatives{AtLeastOne: true, AtMostOne: true}
	keys := chosenKeys(s, s.OneOf)
	// Schemas that are made from protocol buffers allow for none of the fields in a first alternative.
	if others := chosenKeys(s, s.OneOf[1:]); others != nil && slices.Equal(others, excludedKeys(s, s.OneOf[0])) {
		test.AtLeastOne, keys = false, others
	}
	if keys == nil {
		return byLibrary(spec.SchemaProps{OneOf: s.OneOf})
	}
	return one(onKeys(test, keys...).Saying("must validate one and only one schema"))
}

// excludedKeys returns the keys that an alternative forbids, or nil if it says more than that.
func excludedKeys(s *spec.Schema, alternative spec.Schema) []string {
	if alternative.Not == nil {
		return nil
	}
	forbidden := *alternative.Not
	keys := chosenKeys(s, forbidden.AnyOf)
	alternative.Not, forbidden.AnyOf = nil, nil
	if !isBlank(alternative) || !isBlank(forbidden) {
		return nil
	}
	return keys
}

// chosenKeys returns the key that each alternative requires, or nil if any alternative says more than that.
// It also returns nil where a default or a null could stand in for a key.
func chosenKeys(s *spec.Schema, alternatives []spec.Schema) []string {
	var keys []string
	for _, alternative := range alternatives {
		if len(alternative.Required) != 1 {
			return nil
		}
		key := alternative.Required[0]
		alternative.Required = nil
		field := s.Properties[key]
		if !isBlank(alternative) || field.Default != nil || isNullable(&field) || slices.Contains(keys, key) {
			return nil
		}
		keys = append(keys, key)
	}
	return keys
}

// onlyRestatesType reports whether some alternatives say no more than the value's shape does.
func onlyRestatesType(s *spec.Schema, alternatives []spec.Schema) bool {
	saysMore := func(alternative spec.Schema) bool {
		alternative.Type = nil
		return !isBlank(alternative)
	}
	return shapeOf(s) != schema.Any && !slices.ContainsFunc(alternatives, saysMore)
}

// isBlank reports whether a schema takes any value.
func isBlank(s spec.Schema) bool {
	for _, property := range s.Properties {
		if !isBlank(property) {
			return false
		}
	}
	s.Properties, s.Description = nil, ""
	return reflect.ValueOf(s.SchemaProps).IsZero()
}

// byLibrary leaves a demand to the validator that the server uses. That cannot follow a `$ref`, which no CRD has.
func byLibrary(demand spec.SchemaProps) []*constraint.Constraint {
	s := &spec.Schema{SchemaProps: demand}
	if hasReference(s) {
		return nil
	}
	return one(constraint.On(constraint.Combination{Schema: s}))
}

func hasReference(s *spec.Schema) bool {
	if s == nil {
		return false
	}
	parts := slices.Concat(s.AllOf, s.AnyOf, s.OneOf)
	for _, property := range s.Properties {
		parts = append(parts, property)
	}
	if slices.ContainsFunc(parts, func(part spec.Schema) bool { return hasReference(&part) }) {
		return true
	}
	return s.Ref.String() != "" || hasReference(s.Not) || hasReference(itemsOf(s)) || hasReference(valuesOf(s))
}

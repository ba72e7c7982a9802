package openapi

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model"
)

// constraintsOf returns what a schema demands of its own value, beyond its shape and its fields.
func constraintsOf(s *spec.Schema) []*constraint.Constraint {
	return slices.Concat(
		choice(s),
		wholeChoice(s),
		bounds(s),
		length(s),
		forms(s),
		listConstraints(s),
		unlistedRequired(s),
		combinations(s),
		expressions(s),
	)
}

// forServer says of constraints that the API server makes them, and that an empty value counts like any other.
func forServer(constraints []*constraint.Constraint) []*constraint.Constraint {
	for i := range constraints {
		constraints[i].Reader = model.Kubectl
		constraints[i].TestsEmpty = true
	}
	return constraints
}

// onKeys makes a constraint on some of a map's own keys, which may hold dots.
func onKeys(test constraint.Test, keys ...string) *constraint.Constraint {
	made := &constraint.Constraint{Test: test}
	for _, key := range keys {
		made.Paths = append(made.Paths, constraint.Path{key})
	}
	return made
}

func one(c *constraint.Constraint) []*constraint.Constraint { return []*constraint.Constraint{c} }

func choice(s *spec.Schema) []*constraint.Constraint {
	if hasCollection(s.Enum) {
		return nil
	}
	var values []string
	for _, value := range s.Enum {
		if text, isScalar := scalarText(value); isScalar {
			values = append(values, text)
		}
	}
	if values == nil {
		return nil
	}
	return one(constraint.On(constraint.Choice{Values: values}))
}

// wholeChoice stands in for choice where the values cannot all be compared as text.
func wholeChoice(s *spec.Schema) []*constraint.Constraint {
	if !hasCollection(s.Enum) {
		return nil
	}
	return one(constraint.On(constraint.WholeChoice{Values: s.Enum}))
}

// hasCollection reports whether any of some values is a map or a list.
func hasCollection(values []any) bool {
	return slices.ContainsFunc(values, func(value any) bool {
		_, isScalar := scalarText(value)
		return !isScalar && value != nil
	})
}

// scalarText writes a string, a number or a boolean as the validator compares it.
func scalarText(value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case bool:
		return strconv.FormatBool(value), true
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), true
	}
	return "", false
}

// firstToCheckIntegerFormats is the first release that holds an integer to its format.
const firstToCheckIntegerFormats = 136

func bounds(s *spec.Schema) []*constraint.Constraint {
	var all []*constraint.Constraint
	if s.Minimum != nil || s.Maximum != nil {
		all = append(all, constraint.On(constraint.Bounds{
			Low:          valueOr(s.Minimum, math.Inf(-1)),
			High:         valueOr(s.Maximum, math.Inf(1)),
			ExcludesLow:  s.ExclusiveMinimum,
			ExcludesHigh: s.ExclusiveMaximum,
		}).Saying("in body should be … than"))
	}
	if s.MultipleOf != nil && *s.MultipleOf > 0 {
		step := constraint.Bounds{Low: math.Inf(-1), High: math.Inf(1), Step: *s.MultipleOf}
		all = append(all, constraint.On(step).Saying("in body should be a multiple of"))
	}
	if s.Format == "int32" && s.Type.Contains("integer") && (s.Minimum == nil || s.Maximum == nil) {
		width := constraint.On(constraint.Bounds{Low: math.MinInt32, High: math.MaxInt32})
		all = append(all, width.Since(firstToCheckIntegerFormats).Saying("with format int32"))
	}
	return all
}

func valueOr[T any](pointer *T, otherwise T) T {
	if pointer == nil {
		return otherwise
	}
	return *pointer
}

func length(s *spec.Schema) []*constraint.Constraint {
	var least, most *int64
	switch shapeOf(s) {
	case schema.String, schema.IntOrString:
		least, most = s.MinLength, s.MaxLength
	case schema.List:
		least, most = s.MinItems, s.MaxItems
	case schema.Map, schema.Object:
		least, most = s.MinProperties, s.MaxProperties
		if hasDefaults(s) {
			// The server counts the keys once it has added its defaults, so the library must.
			return countedByLibrary(s)
		}
	}
	if least == nil && most == nil {
		return nil
	}
	limits := constraint.Length{Least: int(valueOr(least, 0)), Most: int(valueOr(most, math.MaxInt32))}
	return one(constraint.On(limits))
}

func countedByLibrary(s *spec.Schema) []*constraint.Constraint {
	if s.MinProperties == nil && s.MaxProperties == nil {
		return nil
	}
	return byLibrary(spec.SchemaProps{MinProperties: s.MinProperties, MaxProperties: s.MaxProperties})
}

func hasDefaults(s *spec.Schema) bool {
	for _, property := range s.Properties {
		if property.Default != nil {
			return true
		}
	}
	return false
}

func listConstraints(s *spec.Schema) []*constraint.Constraint {
	items := itemsOf(s)
	if items == nil {
		return nil
	}
	var all []*constraint.Constraint
	hasTypedItems := shapeOf(s) == schema.List && shapeOf(items) != schema.Any
	if hasTypedItems && !isNullable(items) && items.Default == nil {
		all = append(all, constraint.On(constraint.NoNullItem{}))
	}
	sort, _ := s.Extensions.GetString(listType)
	keys, _ := s.Extensions.GetStringSlice(listMapKeys)
	switch {
	case sort == "set" || s.UniqueItems:
		all = append(all, constraint.On(constraint.Uniqueness{}))
	case sort == "map" && len(keys) > 0:
		var test constraint.Uniqueness
		for _, key := range keys {
			fallback, _ := scalarText(items.Properties[key].Default)
			test.Keys = append(test.Keys, constraint.Path{key})
			test.Defaults = append(test.Defaults, fallback)
		}
		all = append(all, constraint.On(test))
	}
	return all
}

// unlistedRequired demands the required keys that are no fields of the schema, as those of a plain map are.
func unlistedRequired(s *spec.Schema) []*constraint.Constraint {
	_, keys := requiredKeys(s)
	if keys == nil {
		return nil
	}
	return one(onKeys(constraint.Presence{MayBeEmpty: true}, keys...))
}

// requiredKeys parts the keys that a schema requires into its fields and those that it does not list.
func requiredKeys(s *spec.Schema) (fields, unlisted []string) {
	for _, key := range s.Required {
		_, isField := s.Properties[key]
		if isField {
			fields = append(fields, key)
		} else {
			unlisted = append(unlisted, key)
		}
	}
	return fields, unlisted
}

// nameConstraints returns what a resource's schema demands of its name, which is all of the metadata that it may limit.
func nameConstraints(root *spec.Schema) []*constraint.Constraint {
	var all []*constraint.Constraint
	for _, key := range []string{"name", "generateName"} {
		name := root.Properties["metadata"].Properties[key]
		for _, each := range slices.Concat(choice(&name), length(&name), forms(&name)) {
			each.Paths = []constraint.Path{{"metadata", key}}
			all = append(all, each)
		}
	}
	return all
}

func expressions(s *spec.Schema) []*constraint.Constraint {
	rules, _ := s.Extensions[validations].([]any)
	var all []*constraint.Constraint
	for _, each := range rules {
		fields, _ := each.(map[string]any)
		text := func(key string) string {
			value, _ := fields[key].(string)
			return strings.TrimSpace(value)
		}
		if text("rule") == "" {
			continue
		}
		all = append(all, constraint.On(constraint.Expression{
			Rule:              text("rule"),
			Message:           cmp.Or(text("message"), "failed rule: "+text("rule")),
			MessageExpression: text("messageExpression"),
			FieldPath:         text("fieldPath"),
			OptionalOldSelf:   fields["optionalOldSelf"] == true,
		}))
	}
	return all
}

// replicas returns the constraint of a scale subresource, whose path is as in ".spec.replicas".
func replicas(path string) []*constraint.Constraint {
	count := constraint.On(constraint.Bounds{High: math.MaxInt32}, strings.TrimPrefix(path, "."))
	return forServer(one(count.Saying("should be a non-negative integer")))
}

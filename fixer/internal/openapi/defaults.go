package openapi

import (
	"math"

	"k8s.io/kube-openapi/pkg/validation/spec"
)

// Complete returns data as the server has it when it validates: with the schema's defaults filled in,
// and without the nulls that the schema does not allow. It leaves the data that it is given as it was.
//
// The items of a default get defaults of their own, so a small schema can make any amount of data. Complete also
// returns how many values that has come to, and stops short once they are more than a limit.
func Complete(data any, s *spec.Schema, most int) (whole any, size int) {
	c := completion{most: most}
	whole = c.of(data, s)
	return whole, c.size
}

type completion struct{ size, most int }

func (c *completion) of(data any, s *spec.Schema) any {
	c.size++
	if s == nil || c.size > c.most {
		return data
	}
	if data == nil && !isNullable(s) {
		data = s.Default
	}
	switch data := data.(type) {
	case map[string]any:
		return c.ofMap(data, s)
	case []any:
		items := make([]any, len(data))
		for i, item := range data {
			items[i] = c.of(item, itemsOf(s))
		}
		return items
	case float64:
		// A default was read from JSON, where every number is a float.
		if data == math.Trunc(data) && !s.Type.Contains("number") {
			return int64(data)
		}
	}
	return data
}

func (c *completion) ofMap(data map[string]any, s *spec.Schema) map[string]any {
	whole := make(map[string]any, len(data))
	for key, value := range data {
		field := valuesOf(s)
		if property, isField := s.Properties[key]; isField {
			field = &property
		}
		value = c.of(value, field)
		if value != nil || field == nil || isNullable(field) {
			whole[key] = value
		}
	}
	for key, property := range s.Properties {
		if _, isGiven := whole[key]; !isGiven && property.Default != nil {
			whole[key] = c.of(property.Default, &property)
		}
	}
	return whole
}

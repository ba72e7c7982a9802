package openapi

import (
	"math"

	"k8s.io/kube-openapi/pkg/validation/spec"
)

// Complete returns data as the server has it when it validates: with the schema's defaults filled in,
// and without the nulls that the schema does not allow. It leaves the data that it is given as it was.
func Complete(data any, s *spec.Schema) any {
	if s == nil {
		return data
	}
	if data == nil && !isNullable(s) {
		data = s.Default
	}
	switch data := data.(type) {
	case map[string]any:
		return completeMap(data, s)
	case []any:
		items := make([]any, len(data))
		for i, item := range data {
			items[i] = Complete(item, itemsOf(s))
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

func completeMap(data map[string]any, s *spec.Schema) map[string]any {
	whole := make(map[string]any, len(data))
	for key, value := range data {
		field := valuesOf(s)
		if property, isField := s.Properties[key]; isField {
			field = &property
		}
		value = Complete(value, field)
		if value != nil || field == nil || isNullable(field) {
			whole[key] = value
		}
	}
	for key, property := range s.Properties {
		if _, isGiven := whole[key]; !isGiven && property.Default != nil {
			whole[key] = Complete(property.Default, &property)
		}
	}
	return whole
}

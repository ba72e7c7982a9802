package chart

import (
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/yamend/yamend/model"
)

// ValueDocuments returns the documents of a file of values that has several. Those of comments alone do not count.
func ValueDocuments(text string) []model.Span {
	if !strings.Contains(text, "\n---") {
		return nil
	}
	return slices.DeleteFunc((&Trace{Text: text}).Documents(), func(document model.Span) bool {
		for line := range strings.Lines(text[document.Start:document.End]) {
			if words := strings.TrimSpace(line); words != "" && words[0] != '#' {
				return false
			}
		}
		return true
	})
}

// ParseAllValues reads a file of values as Helm 4 does, which lays each document over those before it.
// It passes over one that does not parse.
func ParseAllValues(text string) map[string]any {
	var layers []map[string]any
	for _, document := range (&Trace{Text: text}).Documents() {
		// The first line keeps its indent, and the last its line break.
		start := len(strings.TrimRight(text[:document.Start], " "))
		values, _ := ParseValues(text[start:min(document.End+1, len(text))])
		layers = append(layers, values)
	}
	return Overlay(layers...)
}

// ParseValues reads the first document of a file of values. As in Helm, every number becomes a float.
func ParseValues(text string) (map[string]any, error) {
	values := map[string]any{}
	err := yaml.Unmarshal([]byte(text), &values)
	if values == nil {
		values = map[string]any{}
	}
	return values, err
}

package chart

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/BurntSushi/toml"
	"github.com/Masterminds/sprig/v3"
	yamlv3 "gopkg.in/yaml.v3"
	"sigs.k8s.io/yaml"
)

// library holds every function that needs no state: Sprig's, Helm's own, and those of Go that print.
var library = sync.OnceValue(func() template.FuncMap {
	all := sprig.TxtFuncMap()
	delete(all, "env")
	delete(all, "expandenv")
	maps.Copy(all, template.FuncMap{
		"print":    fmt.Sprint,
		"printf":   fmt.Sprintf,
		"println":  fmt.Sprintln,
		"html":     template.HTMLEscaper,
		"js":       template.JSEscaper,
		"urlquery": template.URLQueryEscaper,

		"toYaml":        toYAML,
		"toYamlPretty":  toPrettyYAML,
		"fromYaml":      decodeMap(unmarshalYAML),
		"fromYamlArray": decodeList(unmarshalYAML),
		"fromJson":      decodeMap(json.Unmarshal),
		"fromJsonArray": decodeList(json.Unmarshal),
		"toToml":        toTOML,
		"fromToml":      decodeMap(toml.Unmarshal),
		"required":      required,
		"fail":          func(message string) (string, error) { return "", &DemandError{message} },

		"mustToYaml": mustToYAML,
		"mustToToml": mustToTOML,
	})
	maps.Copy(all, durationFunctions())
	maps.Copy(all, standIns())
	return all
})

// The functions that are not in the library: those that Go's templates have by themselves, and those with state.
var otherFunctions = strings.Fields("and call index slice len not or eq ge gt le lt ne include tpl")

// Functions holds the name of each function that a template may call, in the form that Go's parser takes.
var Functions = sync.OnceValue(func() map[string]any {
	names := map[string]any{}
	for _, name := range slices.Concat(otherFunctions, sortedKeys(library())) {
		names[name] = true
	}
	return names
})

// NeedsHelm4 reports whether Helm 3 lacks a function.
func NeedsHelm4(function string) bool {
	isOfDurations := strings.HasPrefix(function, "duration") && function != "duration" && function != "durationRound"
	return isOfDurations || slices.Contains([]string{"mustToYaml", "mustToToml", "mustToDuration"}, function)
}

func sortedKeys[M ~map[string]V, V any](table M) []string { return slices.Sorted(maps.Keys(table)) }

// DemandError is how a chart itself refuses its values, by `required` or `fail`.
type DemandError struct{ Message string }

func (e *DemandError) Error() string { return e.Message }

func required(message string, value any) (any, error) {
	if text, isText := value.(string); value == nil || isText && text == "" {
		return value, &DemandError{message}
	}
	return value, nil
}

func mustToYAML(value any) (string, error) {
	text, err := yaml.Marshal(value)
	return strings.TrimSuffix(string(text), "\n"), err
}

// toYAML gives nothing for a value that cannot be written, as in Helm.
func toYAML(value any) string {
	text, _ := mustToYAML(value)
	return text
}

func toPrettyYAML(value any) string {
	const indent = 2
	var text strings.Builder
	encoder := yamlv3.NewEncoder(&text)
	encoder.SetIndent(indent)
	if encoder.Encode(value) != nil {
		return ""
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func mustToTOML(value any) (string, error) {
	text, err := toml.Marshal(value)
	return string(text), err
}

func toTOML(value any) string {
	text, err := mustToTOML(value)
	if err != nil {
		return err.Error()
	}
	return text
}

func unmarshalYAML(text []byte, into any) error { return yaml.Unmarshal(text, into) }

// decodeMap makes a function that reads a map. Helm puts an error into the result, and goes on.
func decodeMap(unmarshal func([]byte, any) error) func(string) map[string]any {
	return func(text string) map[string]any {
		decoded := map[string]any{}
		if err := unmarshal([]byte(text), &decoded); err != nil {
			return map[string]any{"Error": err.Error()}
		}
		return decoded
	}
}

func decodeList(unmarshal func([]byte, any) error) func(string) []any {
	return func(text string) []any {
		decoded := []any{}
		if err := unmarshal([]byte(text), &decoded); err != nil {
			return []any{err.Error()}
		}
		return decoded
	}
}

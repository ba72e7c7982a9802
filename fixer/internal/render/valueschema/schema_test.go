package valueschema

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const draft7 = `"$schema": "http://json-schema.org/draft-07/schema#", `

// Each row has the keywords for the value `v`, and a value that fits them and one that does not.
var rows = []struct{ draft, keywords, good, bad, want string }{
	{"", `"type": ["integer", "null"]`, `2.0`, `2.5`, "v must be a whole number or null"},
	{"", `"enum": [1, {"a": 2}]`, `{"a": 2}`, `"1"`, `v must be one of 1, {"a":2}`},
	{"", `"const": false`, `false`, `0`, "v must be false"},
	{"", `"minimum": 1, "exclusiveMaximum": 3`, `1`, `3`, "v must be less than 3"},
	{"", `"multipleOf": 0.1`, `0.3`, `0.35`, "v must be a multiple of 0.1"},
	{"", `"maxLength": 2`, `"éé"`, `"abc"`, "v has too many characters: the most is 2"},
	{"", `"pattern": "^a"`, `7`, `"ba"`, "v must match the pattern `^a`"},
	{"", `"required": ["a"]`, `{"a": 1}`, `{"b": 1}`, "v.a is required"},
	{"", `"patternProperties": {"^x": {}}, "additionalProperties": false`, `{"xa": 1}`, `{"a": 1}`, "v.a is not allowed"},
	{"", `"additionalProperties": {"type": "string"}`, `{"a": "1"}`, `{"a": 1}`, "v.a must be a string"},
	{"", `"propertyNames": {"maxLength": 1}`, `{"a": 1}`, `{"ab": 1}`, "v.ab is not allowed"},
	{"", `"dependentRequired": {"a": ["b"]}`, `{"b": 1}`, `{"a": 1}`, "v.b is required"},
	{"", `"prefixItems": [{"type": "string"}], "items": false`, `["a"]`, `["a", 1]`, "v.1 is not allowed"},
	{draft7, `"items": [{"type": "string"}]`, `["a", 1]`, `[1]`, "v.0 must be a string"},
	{"", `"uniqueItems": true`, `[1, "1"]`, `[[1], [1]]`, "v.1 repeats an earlier item"},
	{"", `"contains": {"const": 1}`, `[2, 1]`, `[2]`, "v lacks an item that it must contain"},
	{"", `"anyOf": [{"type": "string"}, {"type": "array"}]`, `[]`, `1`, "v must be a list or a string"},
	{"", `"anyOf": [{"type": "string"}, {"items": {"type": "string"}}]`, `["a"]`, `[1]`, "v.0 must be a string"},
	{"", `"oneOf": [{"minimum": 1}, {"maximum": 3}]`, `0`, `2`, "v must have only one of the allowed forms, and has several"},
	{"", `"allOf": [{"minimum": 1}], "not": {"const": 2}`, `1`, `2`, "v has a form that is not allowed"},
	{"", `"if": {"minimum": 5}, "then": {"const": 9}, "else": {"const": 1}`, `9`, `2`, "v must be 1"},
	{"", `"$ref": "#/definitions/a~1b", "maximum": 3`, `2`, `4`, "v must be at most 3"},
	{draft7, `"$ref": "#/definitions/a~1b", "maximum": 3`, `4`, `"4"`, "v must be a number"},
}

func schemaOf(draft, keywords string) string {
	return `{` + draft + `"definitions": {"a/b": {"type": "number"}}, "properties": {"v": {` + keywords + `}}}`
}

func valuesOf(value string) string { return `{"v": ` + value + `}` }

func validate(t *testing.T, schemaText, valuesText string) (string, []string) {
	t.Helper()
	schema, err := Parse(schemaText)
	if err != nil {
		t.Fatal(err)
	}
	var values any
	if err := json.Unmarshal([]byte(valuesText), &values); err != nil {
		t.Fatal(err)
	}
	faults, leftOut := schema.Validate(values)
	var words []string
	for _, fault := range faults {
		words = append(words, strings.Join(fault.Keys, ".")+" "+fault.Lack)
	}
	return strings.Join(words, "; "), leftOut
}

func TestEachKeywordTakesOneValueAndRefusesAnother(t *testing.T) {
	for _, row := range rows {
		for value, want := range map[string]string{row.good: "", row.bad: row.want} {
			if got, leftOut := validate(t, schemaOf(row.draft, row.keywords), valuesOf(value)); got != want || leftOut != nil {
				t.Errorf("%s of %s: got %q without %q, want %q", row.keywords, value, got, leftOut, want)
			}
		}
	}
}

func TestHelmAgreesOnEachKeyword(t *testing.T) {
	if _, err := exec.LookPath("helm"); err != nil {
		t.Skip("helm is not on the PATH")
	}
	folder := t.TempDir()
	for _, row := range rows {
		for _, value := range []string{row.good, row.bad} {
			for name, text := range map[string]string{
				"Chart.yaml":         "{apiVersion: v2, name: shop, version: 1.0.0}",
				"values.schema.json": schemaOf(row.draft, row.keywords),
				"values.yaml":        valuesOf(value),
			} {
				if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			command := exec.Command("helm", "template", folder)
			command.Env = append(os.Environ(), "KUBECONFIG="+os.DevNull)
			if said, err := command.CombinedOutput(); (err == nil) != (value == row.good) {
				t.Errorf("%s of %s: Helm says %q", row.keywords, value, said)
			}
		}
	}
}

func TestWhatCannotBeDecidedIsNamedAndIsNoFault(t *testing.T) {
	doubling := `"$ref": "#/properties/v/$defs/0", "$defs": {`
	for level := range 60 {
		doubling += fmt.Sprintf(`"%d": {"allOf": [{"$ref": "#/properties/v/$defs/%d"}, {"$ref": "#/properties/v/$defs/%[2]d"}]},`, level, level+1)
	}
	for _, keywords := range []string{
		`"not": {"$ref": "other.json"}`,
		`"oneOf": [{"$ref": "other.json#/a"}, {"type": "string"}]`,
		`"if": {"unevaluatedProperties": false}, "then": false, "else": false`,
		`"pattern": "(?!a)"`,
		`"$ref": "#/properties/v"`,
		doubling + `"60": {}}`,
	} {
		if got, leftOut := validate(t, schemaOf("", keywords), valuesOf(`"a"`)); got != "" || leftOut == nil {
			t.Errorf("%.60s: got %q without %q", keywords, got, leftOut)
		}
	}
}

func FuzzValidate(f *testing.F) {
	for _, row := range rows {
		f.Add(schemaOf(row.draft, row.keywords), valuesOf(row.bad))
	}
	f.Fuzz(func(t *testing.T, schemaText, valuesText string) {
		var values any
		schema, err := Parse(schemaText)
		if err != nil || json.Unmarshal([]byte(valuesText), &values) != nil {
			return
		}
		faults, leftOut := schema.Validate(values)
		// A value fits a schema or its opposite, and never both.
		opposite, _ := Parse(`{"not": ` + schemaText + `}`)
		others, _ := opposite.Validate(values)
		isPlain := json.Valid([]byte(schemaText)) && tableOf(schema.root) != nil && !strings.ContainsAny(schemaText, `$\`)
		if isPlain && leftOut == nil && (faults == nil) == (others == nil) {
			t.Errorf("the schema gives %v, and its opposite %v", faults, others)
		}
	})
}

package fixer

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/yamend/yamend/model"
)

// crdSeeds pair the schema of a `spec` with a value of it. Between them they use each sort of demand.
var crdSeeds = [][2]string{
	{`type: object
required: [name]
properties:
  name: {type: string, pattern: '^[a-z]+$', maxLength: 8}
  mode: {type: string, enum: [Fast, Slow], default: Fast}
  at: {type: string, format: date-time, nullable: true}`, "name: Orders\nmode: fast\nat: 2030-01-31"},
	{`type: object
properties:
  size: {type: integer, format: int32, minimum: 1, exclusiveMinimum: true}
  share: {type: number, maximum: 1, multipleOf: 0.25}
  port: {x-kubernetes-int-or-string: true}`, "size: '1'\nshare: 1.1\nprot: http"},
	{`type: array
minItems: 1
x-kubernetes-list-type: map
x-kubernetes-list-map-keys: [port, protocol]
items:
  type: object
  required: [port]
  properties:
    port: {type: integer}
    protocol: {type: string, default: TCP}`, "- &a {port: 53}\n- {<<: *a, protocol: TCP}"},
	{`type: object
maxProperties: 2
additionalProperties:
  type: array
  x-kubernetes-list-type: set
  items: {type: string, anyOf: [{format: ipv4}, {format: cidr}]}`, "a: [10.0.0.1, 10.0.0.1, null]\nb: [x]"},
	{`type: object
oneOf: [{required: [a]}, {required: [b]}]
not: {required: [c]}
allOf: [{properties: {a: {minLength: 2}}}]
properties:
  a: {type: string}
  b: {type: boolean}
  c: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}`,
		"a: x\nb: yes\nc: {kind: Pod}"},
	{`type: object
properties:
  min: {type: integer, default: 1}
  max: {type: integer}
x-kubernetes-validations:
- rule: self.min <= self.max
  messageExpression: "'%d is too low'.format([self.max])"
  fieldPath: .max
- {rule: "!oldSelf.hasValue() || self == oldSelf.value()", optionalOldSelf: true}`, "max: 0"},
	{`type: array
maxItems: 9
items: {type: string, format: duration, maxLength: 9}
x-kubernetes-validations:
- rule: self.all(d, d < duration('1h'))
  message: too long
- rule: !self.exists(d, d == d)
- rule: |
    slef.size() > 1`, "[5m, 2h]"},
}

// customFiles returns a CRD whose `spec` has a schema, and a resource of it.
func customFiles(schema, value string) []model.File {
	const (
		definition = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:`
		resource = "apiVersion: example.com/v1\nkind: Queue\nmetadata: {name: orders}\nspec:"
	)
	indented := func(text string, width int) string {
		return strings.ReplaceAll("\n"+text, "\n", "\n"+strings.Repeat(" ", width)) + "\n"
	}
	return []model.File{
		{Path: "crd.yaml", Text: definition + indented(schema, 12)},
		{Path: "queue.yaml", Text: resource + indented(value, 2)},
	}
}

// FuzzCRD covers the check of a CRD and of its CEL rules, and that of a custom resource against it.
// Run it with -fuzzminimizetime 0: Go otherwise spends up to a minute on shortening each input that reaches new code.
func FuzzCRD(f *testing.F) {
	for _, seed := range crdSeeds {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, schema, value string) {
		const longestSchema, longestValue = 600, 200
		// Text that does not parse only keeps the repair search busy, which FuzzFix covers.
		if len(schema) > longestSchema || len(value) > longestValue || !isYAML(schema) || !isYAML(value) {
			return
		}
		files := customFiles(schema, value)
		workspace := Open(Options{}).With(files...)
		for _, file := range files {
			report, err := workspace.Check(t.Context(), file.Path)
			if err != nil {
				continue // over a limit
			}
			assertWithinFile(t, report)
			if isYAML(file.Text) {
				assertSafeFixesParse(t, report)
			}
		}
	})
}

// isYAML asks the parser that kubectl uses.
func isYAML(text string) bool {
	_, err := yaml.YAMLToJSON([]byte(text))
	return err == nil
}

func assertSafeFixesParse(t *testing.T, report *Report) {
	for _, found := range report.Findings {
		for _, fix := range found.Fixes {
			fixed, _ := model.Apply(report.File.Text, fix.Edits) // assertWithinFile has tried that
			if fix.Safe && !isYAML(fixed) {
				t.Fatalf("%s: %s gives:\n%s", found.Rule, fix.Title, fixed)
			}
		}
	}
}

func TestEachSeedOfFuzzCRDReachesTheValidator(t *testing.T) {
	for _, seed := range crdSeeds {
		report, err := Open(Options{}).With(customFiles(seed[0], seed[1])...).Check(t.Context(), "queue.yaml")
		if err != nil || !isYAML(seed[0]) || len(report.Findings) == 0 {
			t.Errorf("nothing is found in %q (%v)", seed[1], err)
		}
	}
}

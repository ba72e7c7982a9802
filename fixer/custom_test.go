package fixer

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yamend/yamend/model"
)

// checkCustom checks an object whose field `value` has a schema. Both are given on one line.
func checkCustom(t *testing.T, schema, value string) *Report {
	t.Helper()
	definition := fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {value: %s}}}}
`, schema)
	object := "apiVersion: example.com/v1\nkind: Queue\nmetadata: {name: orders}\nvalue: " + value + "\n"
	files := []model.File{{Path: "crd.yaml", Text: definition}, {Path: "queue.yaml", Text: object}}
	report, err := Open(Options{}).With(files...).Check(context.Background(), "queue.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestEachDemandOfACRDIsJudgedAsTheServerDoes(t *testing.T) {
	const (
		pair  = "type: object, properties: {a: {type: string}, b: {type: string}}"
		ports = "{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [port, protocol], items: " +
			"{type: object, required: [port], properties: {port: {type: integer}, protocol: {type: string, default: TCP}}}}"
		resource = "{type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}"
	)
	rule := func(schema, rule string) string {
		return fmt.Sprintf("{%s, x-kubernetes-validations: [{%s}]}", schema, rule)
	}
	for _, c := range []struct{ schema, taken, refused, rule string }{
		{"{type: string, pattern: '^[a-z]+$'}", "abc", `""`, "malformed-value"},
		{"{type: string, format: date-time}", `"2030-01-31T12:00:00Z"`, "tomorrow", "malformed-value"},
		{"{type: string, format: colour, maxLength: 3}", "äöü", "abcd", "wrong-length"},
		{"{type: string, enum: [Fast]}", "Fast", `""`, "invalid-enum"},
		{"{type: integer, enum: [301, 302]}", "302", "303", "invalid-enum"},
		{"{type: number, minimum: 0, exclusiveMinimum: true}", "0.5", "0", "out-of-range"},
		{"{type: number, multipleOf: 0.5}", "1.5", "1.2", "out-of-range"},
		{"{x-kubernetes-int-or-string: true, pattern: '^[0-9]+%$'}", "5", "five", "malformed-value"},
		{"{type: array, items: {type: string}}", "[a]", "[a, null]", "wrong-type"},
		{"{type: array, minItems: 1, items: {type: string, nullable: true}}", "[null]", "[]", "wrong-length"},
		{"{type: array, x-kubernetes-list-type: set, items: {type: integer}}", "[1, 2]", "[1, 0x1]", "duplicate-item"},
		{ports, "[{port: 53}, {port: 53, protocol: UDP}]", "[{port: 53}, {port: 53, protocol: TCP}]", "duplicate-item"},
		{"{type: object, required: [a], properties: {a: {type: string, nullable: true}}}", "{a: null}", "{}", "missing-field"},
		{"{type: object, required: [a], additionalProperties: {type: string}}", `{a: ""}`, "{b: c}", "missing-field"},
		{"{" + pair + ", oneOf: [{required: [a]}, {required: [b]}]}", `{a: ""}`, "{a: x, b: z}", "conflicting-fields"},
		{"{" + pair + ", anyOf: [{required: [a]}, {required: [b]}]}", "{a: x, b: z}", "{a: null}", "missing-field"},
		{"{" + pair + ", not: {required: [a, b]}}", "{a: x}", "{a: x, b: z}", "no-alternative-fits"},
		{"{type: string, allOf: [{minLength: 2}]}", "ab", "a", "no-alternative-fits"},
		{resource, "{apiVersion: v1, kind: Pod, spec: 1}", "{kind: Pod}", "missing-field"},
		{rule("type: string", `rule: "quantity(self).isLessThan(quantity('1Gi'))"`), "512Mi", "2Gi", "unmet-crd-rule"},
		{rule("type: string, format: duration", `rule: "self < duration('1h')"`), "59m", "2h", "unmet-crd-rule"},
		{rule(pair, `rule: "self.a != 'x'"`), "{a: z}", "{b: z}", "unmet-crd-rule"},
		{rule("type: integer", `rule: "oldSelf.hasValue() || self > 0", optionalOldSelf: true`), "1", "0", "unmet-crd-rule"},
	} {
		taken := checkCustom(t, c.schema, c.taken)
		if taken.Documents[0].Status != model.StatusOK {
			t.Errorf("%s: %s is %v: %v", c.schema, c.taken, taken.Documents[0].Status, taken.Findings)
		}
		var found []string
		for _, f := range checkCustom(t, c.schema, c.refused).Findings {
			found = append(found, f.Severity.String()+" "+f.Rule)
		}
		if !slices.Equal(found, []string{"error " + c.rule}) {
			t.Errorf("%s: %s gives %v, want %s", c.schema, c.refused, found, c.rule)
		}
	}
}

func TestWhatACRDCannotJudgeIsNotChecked(t *testing.T) {
	const numbers = "type: array, items: {type: integer}"
	long := "[" + strings.Repeat("1, ", 200) + "1]"
	for _, c := range []struct{ schema, value, reason string }{
		{"{type: string, pattern: '^[a-z.]+$'}", "app.${DOMAIN}", "variable"},
		{"{type: string, x-kubernetes-validations: [{rule: 'self.'}]}", "a", "does not compile"},
		{
			"{" + numbers + ", x-kubernetes-validations: [{rule: 'self.all(a, self.all(b, self.all(c, a+b+c > 0)))'}]}",
			long, "cost more than the limit",
		},
		{"{type: string, maxLength: many}", "a", "no schema"},
	} {
		document := checkCustom(t, c.schema, c.value).Documents[0]
		if document.Status != model.StatusNotChecked || !strings.Contains(document.Unchecked, c.reason) {
			t.Errorf("%s: the document is %v (%s), want a word on %q", c.schema, document.Status, document.Unchecked, c.reason)
		}
	}
}

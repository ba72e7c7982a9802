package fixer

import (
	"strings"
	"testing"

	"github.com/yamend/yamend/model"
)

func TestAFirstAlternativeThatAlsoRequiresAKeyDoesNotAllowForNone(t *testing.T) {
	const schema = "{type: object, properties: {a: {type: string}, b: {type: string}}, " +
		"oneOf: [{required: [a], not: {anyOf: [{required: [b]}]}}, {required: [b]}]}"
	for value, want := range map[string]model.Status{"{a: x}": model.StatusOK, "{b: x}": model.StatusOK, "{}": model.StatusError} {
		if got := checkCustom(t, schema, value).Documents[0].Status; got != want {
			t.Errorf("%s is %v, want %v", value, got, want)
		}
	}
}

func TestDefaultsThatMultiplyAreNotChecked(t *testing.T) {
	field := "{type: string}"
	for range 12 {
		field = "{type: array, default: [" + strings.Repeat("{}, ", 9) + "{}], items: {type: object, properties: {a: " + field + "}}}"
	}
	for _, demand := range []string{"x-kubernetes-validations: [{rule: 'has(self.a)'}]", "not: {required: [b]}"} {
		document := checkCustom(t, "{type: object, "+demand+", properties: {a: "+field+"}}", "{}").Documents[0]
		if document.Status != model.StatusNotChecked || !strings.Contains(document.Unchecked, "cost more than the limit") {
			t.Errorf("%s: the document is %v (%s)", demand, document.Status, document.Unchecked)
		}
	}
}

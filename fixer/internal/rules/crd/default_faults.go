package crd

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// This file holds one value of a default against its schema, without what lies below it.

// firstFault returns a fault with no message where the value has none.
func (w *defaults) firstFault(schema, value *tree.Node) fault {
	for _, find := range []func(schema, value *tree.Node) fault{w.typeFault, w.enumFault, boundsFault, w.patternFault} {
		if f := find(schema, value); f.message != "" {
			return f
		}
	}
	return fault{}
}

// typeOf returns a value's type as OpenAPI names it.
func typeOf(value *tree.Node) string {
	number, isNumber := numberOf(value)
	switch {
	case value.Kind == tree.Map:
		return "object"
	case value.Kind == tree.List:
		return "array"
	case value.IsString():
		return "string"
	case !isNumber:
		return "boolean"
	case number == math.Trunc(number):
		return "integer"
	}
	return "number"
}

func numberOf(n *tree.Node) (float64, bool) {
	if !n.Is(tree.Scalar) || n.IsString() || n.IsNull() {
		return 0, false
	}
	number, err := strconv.ParseFloat(tree.Reading(n.Text()), 64)
	return number, err == nil
}

func (w *defaults) typeFault(schema, value *tree.Node) fault {
	wanted, found := w.Need(schema, "type").Text(), typeOf(value)
	if anyOf := schema.Get("anyOf"); wanted == "" && anyOf != nil && isIntOrString(anyOf) {
		wanted = "integer or string"
	}
	// With a format, the server lets a string or a list pass for anything but a number.
	isLax := isGiven(schema.Get("format")) && wanted != "integer" && wanted != "number" &&
		(found == "string" || found == "array")
	if wanted == "" || strings.Contains(wanted, found) || wanted == "number" && found == "integer" || isLax {
		return fault{}
	}
	f := fault{message: "the default must be of the type " + wanted + ", and not " + found, words: "must be of type"}
	switch {
	case value.Kind != tree.Scalar:
	case wanted == "string":
		f.fixes = rule.Review("put it in quotes", w.SetRaw(value, tree.Quote(value.Value)))
	case found == "string" && isScalarType(wanted) && !tree.Classify(value.Value).IsString() && value.Value != "":
		f.fixes = rule.Review("remove the quotes", w.SetRaw(value, value.Value))
	}
	return f
}

func (w *defaults) enumFault(schema, value *tree.Node) fault {
	allowed := schema.Get("enum").Items()
	// A fraction is left out, since the server may cut it to an integer before it compares.
	isComparable := value.IsString() || typeOf(value) == "integer"
	number, isNumber := numberOf(value)
	isValue := func(n *tree.Node) bool {
		other, isOtherNumber := numberOf(n)
		return isNumber && isOtherNumber && number == other || tree.Equal(n, value)
	}
	if len(allowed) == 0 || !isComparable || slices.ContainsFunc(allowed, isValue) {
		return fault{}
	}
	var texts []string
	for _, n := range allowed {
		texts = append(texts, n.Text())
	}
	f := fault{
		message: "the default " + rule.Show(value.Text()) + " is not in its `enum`",
		words:   "Unsupported value",
		help:    "use " + rule.OneOf(texts),
	}
	if isNumber {
		return f
	}
	f.fixes = rule.OfferValues(w.Document, value, spell.Near(value.Text(), texts)...)
	return f
}

func boundsFault(schema, value *tree.Node) fault {
	size, isNumber := numberOf(value)
	low, high := "minimum", "maximum"
	switch {
	case value.IsString():
		size, low, high = float64(utf8.RuneCountInString(value.Text())), "minLength", "maxLength"
	case value.Kind == tree.List:
		size, low, high = float64(len(value.Children)), "minItems", "maxItems"
	case value.Kind == tree.Map:
		size, low, high = float64(len(value.Entries())), "minProperties", "maxProperties"
	case !isNumber:
		return fault{}
	}
	least, hasLeast := numberOf(schema.Get(low))
	most, hasMost := numberOf(schema.Get(high))
	switch {
	case hasLeast && (size < least || size == least && isNumber && isTrue(schema.Get("exclusiveMinimum"))):
		return fault{message: "the default falls short of its " + rule.Show(low), words: "Invalid value"}
	case hasMost && (size > most || size == most && isNumber && isTrue(schema.Get("exclusiveMaximum"))):
		words := map[string]string{"maximum": "should be less than", "maxLength": "Too long"}[high]
		return fault{message: "the default goes beyond its " + rule.Show(high), words: cmp.Or(words, "Too many")}
	}
	return fault{}
}

func (w *defaults) patternFault(schema, value *tree.Node) fault {
	pattern := schema.Get("pattern").Text()
	if pattern == "" || !value.IsString() {
		return fault{}
	}
	compiled, isKnown := w.compiled[pattern]
	if !isKnown {
		compiled, _ = regexp.Compile(pattern) // one that fails is reported as that
		w.compiled[pattern] = compiled
	}
	if compiled == nil || compiled.MatchString(value.Text()) {
		return fault{}
	}
	return fault{message: "the default does not match its `pattern`", words: "should match"}
}

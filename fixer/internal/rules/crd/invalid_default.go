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
	"github.com/yamend/yamend/model"
)

// InvalidDefault finds a default that its own schema refuses.
var InvalidDefault = &rule.Rule{
	Name:    "invalid-crd-default",
	Summary: "A `default` in a CRD does not fit its own schema.",
	Explanation: "The server validates each default as it would a value that someone sent, and fills no other " +
		"default into it first. Types, enums, bounds, patterns and fields are checked here; formats and CEL are not.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, "default: Invalid value", "default: Unsupported value", unknownFields),
	},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: fleets + `          size:
            type: integer
            default: "3"
`,
		Was:     `"3"`,
		Becomes: "3",
	},
	Checks: []rule.Check{current("CustomResourceDefinitionVersion", checkDefaults)},
}

const (
	unknownFields = "must not have unknown fields"
	// mostSteps bounds the work for one version, since each value of a default reads its whole enum or pattern.
	mostSteps = 1 << 20
)

// defaults goes through the defaults of one version.
type defaults struct {
	*rule.Document
	steps    int
	compiled map[string]*regexp.Regexp
}

func checkDefaults(d *rule.Document, version *tree.Node) {
	if !d.Partial {
		w := defaults{Document: d, compiled: map[string]*regexp.Regexp{}}
		w.visit(rootSchema(d, version))
	}
}

// visit leaves out what is under `additionalProperties`, as the server does.
func (w *defaults) visit(schema *tree.Node) {
	if schema == nil || schema.Kind != tree.Map {
		return
	}
	for entry := range w.Children(schema) {
		switch entry.Name() {
		case "default":
			w.Separately(func() { w.check(schema, entry) })
		case "items":
			w.visit(entry)
		case "properties":
			for property := range w.Children(entry) {
				w.visit(property)
			}
		}
	}
}

// check holds a default, or a part of one, against a schema.
func (w *defaults) check(schema, value *tree.Node) {
	if !schema.Is(tree.Map) || value.IsNull() || value.Kind == tree.Alias {
		return
	}
	w.steps += len(schema.Get("enum").Items()) + len(schema.Get("required").Items()) + len(schema.Get("pattern").Text())
	if w.steps > mostSteps {
		w.LeaveOut("some defaults of the schema")
		return
	}
	f := w.typeFault(schema, value)
	for _, next := range []func(schema, value *tree.Node) fault{w.enumFault, boundsFault, w.patternFault} {
		if f.message == "" {
			f = next(schema, value)
		}
	}
	switch {
	case f.message != "" && w.AwaitsValues() && rule.HasVariable(value.Text()):
		w.LeaveOut(rule.AwaitedValues)
	case f.message != "":
		report(w.Document, value, f)
	case value.Kind == tree.Map:
		w.checkFields(schema, value)
	case value.Kind == tree.List:
		for _, item := range value.Children {
			w.check(schema.Get("items"), item)
		}
	}
}

func (w *defaults) checkFields(schema, value *tree.Node) {
	for _, name := range schema.Get("required").Items() {
		if value.Get(name.Text()) == nil {
			report(w.Document, value, fault{
				message: "the default lacks the required field " + rule.Show(name.Text()),
				words:   "Required value",
				help:    "the default of that field does not count here",
			})
			return
		}
	}
	others := w.Need(schema, "additionalProperties")
	isOpen := !others.IsNull() || isTrue(schema.Get(preservesUnknown)) || isTrue(schema.Get(embedded))
	for _, entry := range value.Children {
		property := w.Need(schema, "properties", entry.Name())
		switch {
		case entry.IsMerge():
		case property != nil:
			w.check(property, entry)
		case isOpen:
			w.check(others, entry)
		case !value.Within("metadata") && !preservesAbove(schema):
			f := fault{message: "the default's schema has no field " + rule.Show(entry.Name()), words: unknownFields}
			for _, near := range nearProperties(schema, entry.Name()) {
				f.fixes = append(f.fixes, rule.Review("write "+rule.Show(near), w.Rename(entry, near))...)
			}
			report(w.Document, entry, f)
		}
	}
}

// preservesAbove reports whether a schema is that of the items of a list which keeps unknown fields.
func preservesAbove(schema *tree.Node) bool {
	for ; schema.Name() == "items"; schema = schema.Parent {
		if isTrue(schema.Parent.Get(preservesUnknown)) {
			return true
		}
	}
	return false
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
	for _, near := range spell.Near(value.Text(), texts) {
		f.fixes = append(f.fixes, rule.Review("write "+rule.Show(near), w.SetString(value, near))...)
	}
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

package crd

import (
	"regexp"

	"github.com/yamend/yamend/fixer/internal/rule"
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
	f := w.firstFault(schema, value)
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
			f.fixes = rule.OfferKeys(w.Document, entry, nearProperties(schema, entry.Name())...)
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

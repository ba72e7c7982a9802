package crd

import (
	"errors"
	"regexp/syntax"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidSchema finds what the API server does not take in a CRD's schema.
var InvalidSchema = &rule.Rule{
	Name:    "invalid-crd-schema",
	Summary: "A CRD's schema says something that the API server does not take.",
	Explanation: "A CRD takes only a part of OpenAPI: no `$ref`, no `uniqueItems`, patterns in Go's syntax, " +
		"and nothing but checks under `anyOf` and its kin. An array needs `items`, and the keys of a list of the " +
		"type `map` must be required scalars. The root and its `metadata` have further limits.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl,
		"is not supported",
		"to be structural",
		"items: Required value: must be specified",
		"must be a valid regular expression",
		"additionalProperties and properties are mutual exclusive",
		"x-kubernetes-list-map-keys",
		"must not specify anything other than name and generateName",
	)},
	Validates:     true,
	HasFixedNames: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: fleets + `          ships:
            type: array
            uniqueItems: true
            items: {type: string}
`,
		Was:     "uniqueItems: true",
		Becomes: listType + ": set",
	},
	Checks: []rule.Check{current("CustomResourceDefinitionVersion", checkVersionSchema)},
}

// walk goes through the schema of one version. Schemas are large, so it reads each key once.
// It follows no alias: what an anchor holds is checked where it is written.
type walk struct {
	*rule.Document
	// patternFaults holds what is wrong with each pattern so far, since generated schemas repeat a few.
	patternFaults map[string]string
}

func checkVersionSchema(d *rule.Document, version *tree.Node) {
	root := rootSchema(d, version)
	if root == nil || root.Kind != tree.Map {
		return
	}
	w := walk{Document: d, patternFaults: map[string]string{}}
	w.checkRoot(root, !version.Get("subresources", "status").IsNull())
	w.check(root)
}

// check checks a schema that describes a value, and those below it.
func (w walk) check(schema *tree.Node) {
	if schema.Kind != tree.Map {
		return
	}
	for entry := range w.Children(schema) {
		switch entry.Name() {
		case "description":
		case "properties":
			for property := range w.Children(entry) {
				w.check(property)
			}
		case "items":
			w.check(entry)
		case "additionalProperties":
			w.checkOtherKeys(schema, entry)
			w.check(entry)
		case "type":
			w.checkItems(schema, entry)
		case "allOf", "anyOf", "oneOf", "not":
			w.checkJunctor(entry, true)
		case listType, listKeys, mapType:
			w.Separately(func() { w.checkMerging(schema, entry) })
		case embedded:
			w.checkEmbedded(schema, entry)
		case preservesUnknown:
			w.checkPreserving(schema, entry)
		case validations:
			w.checkFieldPaths(schema)
		default:
			w.checkKeyword(entry)
		}
	}
}

// checkKeyword checks a key that means the same wherever it stands.
func (w walk) checkKeyword(entry *tree.Node) {
	switch name := entry.Name(); {
	case !isGiven(entry) && name != "additionalItems":
	case name == "pattern":
		w.checkPattern(entry)
	case name == "uniqueItems":
		w.reportUniqueItems(entry)
	case name == "$ref":
		report(w.Document, entry, fault{
			message: "a CRD's schema cannot have a `$ref`",
			words:   "$ref is not supported",
			help:    "write the schema out in its place",
		})
	case name == "$schema":
		report(w.Document, entry, fault{
			message: "a CRD's schema cannot have a `$schema`",
			words:   "'schema' is not supported",
			fixes:   removal(w.Document, entry),
		})
	case name == "id", name == "definitions", name == "dependencies", name == "patternProperties",
		name == "additionalItems" && !entry.IsNull():
		report(w.Document, entry, fault{
			message: "a CRD's schema cannot have " + rule.Show(name),
			words:   name + " is not supported",
			fixes:   removal(w.Document, entry),
		})
	}
}

func (w walk) reportUniqueItems(entry *tree.Node) {
	f := fault{
		message: "a CRD's schema cannot have `uniqueItems: true`",
		words:   "uniqueItems cannot be set to true",
		help:    "`" + listType + ": set` keeps the items apart",
	}
	holdsScalars := isScalarType(entry.Parent.Get("items", "type").Text())
	if holdsScalars && entry.Parent.Get(listType) == nil {
		change := tree.Join(w.Rename(entry, listType), w.SetRaw(entry, "set"))
		f.fixes = rule.Review("write `"+listType+": set`", change)
	}
	f.fixes = append(f.fixes, removal(w.Document, entry)...)
	report(w.Document, entry, f)
}

func isScalarType(name string) bool { return name != "" && name != "object" && name != "array" }

func (w walk) checkPattern(pattern *tree.Node) {
	reason, isKnown := w.patternFaults[pattern.Text()]
	if !isKnown {
		reason = patternFault(pattern.Text())
		w.patternFaults[pattern.Text()] = reason
	}
	if reason != "" {
		report(w.Document, pattern, fault{
			message: "the pattern does not compile: " + reason,
			words:   "must be a valid regular expression, but isn't",
			help:    "the server uses Go's syntax, which has no look-ahead and no back-reference",
		})
	}
}

func patternFault(pattern string) string {
	_, err := syntax.Parse(pattern, syntax.Perl)
	var cause *syntax.Error
	if errors.As(err, &cause) {
		return cause.Code.String() + " at " + rule.Show(cause.Expr)
	}
	return ""
}

func (w walk) checkItems(schema, kind *tree.Node) {
	if kind.Text() == "array" && schema.Get("items").IsNull() && schema.Name() != "openAPIV3Schema" {
		reportLack(w.Document, schema, fault{
			message: "the array " + rule.Show(schema.Label()) + " has no `items`",
			words:   "items: Required value: must be specified",
			help:    "say what it holds, as with `items: {type: string}`",
		})
	}
}

func (w walk) checkOtherKeys(schema, others *tree.Node) {
	f := fault{fixes: removal(w.Document, others)}
	switch {
	case others.IsNull():
		return
	case schema.Name() == "openAPIV3Schema":
		f.message = "the root of a schema cannot have `additionalProperties`"
		f.words = "must not be used at the root"
	case isTrue(schema.Get(embedded)):
		f.message = "an embedded resource cannot have `additionalProperties`"
		f.words = "must not be used if x-kubernetes-embedded-resource is set"
	case !schema.Get("properties").IsEmpty() && !isTrue(others):
		f.message = "a schema cannot have both `properties` and `additionalProperties`"
		f.words = "additionalProperties and properties are mutual exclusive"
		f.help = "the server drops unknown fields by itself"
	default:
		return
	}
	report(w.Document, others, f)
}

func (w walk) checkPreserving(schema, flag *tree.Node) {
	switch {
	case flag.IsNull():
	case !isTrue(flag):
		report(w.Document, flag, fault{
			message: rule.Show(preservesUnknown) + " must be `true`, or be left out",
			words:   "must be true or undefined",
			fixes:   removal(w.Document, flag),
		})
	case isTrue(schema.Get(intOrString)):
		report(w.Document, flag, fault{
			message: "an integer or a string has no fields to preserve",
			words:   "must be false if x-kubernetes-int-or-string is true",
			fixes:   removal(w.Document, flag),
		})
	}
}

func (w walk) checkFieldPaths(schema *tree.Node) {
	for path := range w.Strings(schema, validations, "fieldPath") {
		w.Separately(func() {
			_, exists := follow(w.Document, schema, path.Value)
			if !exists || strings.ContainsAny(path.Value, "\r\n") {
				reportLack(w.Document, path, fault{
					message: "there is no field " + rule.Show(path.Value) + " below the schema that has this rule",
					words:   "must be a valid path",
					fixes:   nearPaths(w.Document, schema, path),
				})
			}
		})
	}
}

package crd

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// This file checks the schemas of whole objects: the root, and each embedded resource.

// notWithStatus lists what the root cannot have where the status is a subresource, and so is validated alone.
var notWithStatus = []string{
	"allOf", "anyOf", "oneOf", "not", "enum", "default", "minProperties", "maxProperties", embedded, mapType,
}

func (w walk) checkRoot(root *tree.Node, hasStatus bool) {
	w.needType(root, "object", "the root of a schema", "must be object at the root")
	w.checkHeader(root)
	w.checkRootMetadata(root.Own("properties").Own("metadata"))
	for _, name := range []string{"apiVersion", "kind", "metadata"} {
		w.forbidDefaults(root.Own("properties").Own(name), name)
	}
	for entry := range w.Children(root) {
		switch name := entry.Name(); {
		case !isGiven(entry):
		case name == "nullable":
			report(w.Document, entry, fault{
				message: "the root of a schema cannot be `nullable`",
				words:   "nullable cannot be true at the root",
				fixes:   removal(w.Document, entry),
			})
		case hasStatus && slices.Contains(notWithStatus, name):
			report(w.Document, entry, fault{
				message: "the root cannot have " + rule.Show(name) + ", since the version has the subresource `status`",
				words:   "fields are allowed at the root of the schema if the status subresource is enabled",
				help:    "move it under `spec`, or say it in " + rule.Show(validations),
			})
		case name == "allOf", name == "anyOf", name == "oneOf", name == "not":
			w.checkDeclared(root, entry)
		}
	}
}

// needType reports a schema of another type than is wanted. One that says nothing at all has a rule of its own.
func (w walk) needType(schema *tree.Node, wanted, what, words string) {
	if schema == nil || schema.Kind != tree.Map {
		return
	}
	f := fault{
		message: what + " must have `type: " + wanted + "`",
		words:   words,
		fixes:   setting(w.Document, schema, "type", wanted),
	}
	kind := schema.Get("type")
	switch {
	case kind.Text() == wanted:
	case kind.Text() != "" && w.Child(schema, "type") != nil:
		report(w.Document, kind, f)
	case kind.Text() == "" && needsNoType(schema) && schema.Name() != "openAPIV3Schema":
		reportLack(w.Document, schema, f)
	}
}

func (w walk) checkHeader(object *tree.Node) {
	properties := object.Own("properties")
	w.needType(w.Child(properties, "apiVersion"), "string", "`apiVersion`", "must be string")
	w.needType(w.Child(properties, "kind"), "string", "`kind`", "must be string")
	w.needType(w.Child(properties, "metadata"), "object", "`metadata`", "must be object")
}

func (w walk) checkEmbedded(schema, flag *tree.Node) {
	if !isTrue(flag) || schema.Name() == "openAPIV3Schema" {
		return
	}
	w.needType(schema, "object", "an embedded resource", "must be object if x-kubernetes-embedded-resource is true")
	w.checkHeader(schema)
	isObject := schema.Get("type").Text() == "object"
	if isObject && schema.Get("properties").IsEmpty() && !isTrue(schema.Get(preservesUnknown)) {
		reportLack(w.Document, schema, fault{
			message: "an embedded resource needs `properties`, or must preserve unknown fields",
			words:   "must not be empty if x-kubernetes-embedded-resource is true",
			fixes:   setting(w.Document, schema, preservesUnknown, "true"),
		})
	}
}

// checkRootMetadata reports all that a schema says of the object's metadata, other than of its name.
func (w walk) checkRootMetadata(metadata *tree.Node) {
	var extra []*tree.Node
	for entry := range w.Children(metadata) {
		isFree := slices.Contains([]string{"type", "properties", "default", "example", "externalDocs"}, entry.Name())
		if entry.Field != nil && !isFree && isGiven(entry) {
			extra = append(extra, entry)
		}
	}
	for property := range w.Children(metadata.Own("properties")) {
		if property.Name() != "name" && property.Name() != "generateName" && !property.IsMerge() {
			extra = append(extra, property)
		}
	}
	for _, n := range extra {
		report(w.Document, n, fault{
			message: "the schema of `metadata` cannot have " + rule.Show(n.Name()),
			help:    "it may only restrict `name` and `generateName`",
			words:   "must not specify anything other than name and generateName",
			fixes:   removal(w.Document, n),
		})
	}
}

func (w walk) forbidDefaults(schema *tree.Node, top string) {
	if value := w.Child(schema, "default"); !value.IsNull() {
		report(w.Document, value, fault{
			message: "the object's " + rule.Show(top) + " cannot have a default",
			words:   "must not be set in top-level " + top,
			fixes:   removal(w.Document, value),
		})
	}
	for property := range w.Children(schema.Own("properties")) {
		w.forbidDefaults(property, top)
	}
}

package crd

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// This file checks the schemas under allOf, anyOf, oneOf and not. They may test a value, and not describe it.

var describing = []string{
	"type", "description", "title", "default", "nullable", "additionalProperties",
	preservesUnknown, embedded, intOrString, listType, listKeys, mapType, validations,
}

// branches returns the schemas under one of those keys.
func branches(junctor *tree.Node) []*tree.Node {
	if junctor.Kind == tree.Map {
		return []*tree.Node{junctor}
	}
	return junctor.Children
}

// checkJunctor checks the branches of one. Only the outermost may say that a value is an integer or a string.
func (w walk) checkJunctor(junctor *tree.Node, isOutermost bool) {
	if isOutermost && isIntOrString(junctor) {
		return
	}
	for i, branch := range branches(junctor) {
		w.checkBranch(branch, isOutermost && i == 0 && junctor.Name() == "allOf")
	}
}

// isIntOrString reports whether a node is exactly `anyOf: [{type: integer}, {type: string}]`.
func isIntOrString(junctor *tree.Node) bool {
	isOnly := func(branch *tree.Node, kind string) bool {
		saysMore := func(entry *tree.Node) bool { return entry.Name() != "type" && isGiven(entry) }
		return branch.Get("type").Text() == kind && !slices.ContainsFunc(branch.Entries(), saysMore)
	}
	both := junctor.Items()
	return junctor.Name() == "anyOf" && len(both) == 2 && isOnly(both[0], "integer") && isOnly(both[1], "string")
}

func (w walk) checkBranch(branch *tree.Node, mayBeIntOrString bool) {
	if branch.Kind != tree.Map {
		return
	}
	for entry := range w.Children(branch) {
		switch name := entry.Name(); {
		case name == "allOf", name == "anyOf", name == "oneOf", name == "not":
			w.checkJunctor(entry, mayBeIntOrString && name == "anyOf")
		case name == "items":
			w.checkBranch(entry, false)
		case name == "properties":
			w.checkBranchProperties(entry)
		case !slices.Contains(describing, name):
			w.checkKeyword(entry)
		case isGiven(entry) || name == "default" && !entry.IsNull():
			report(w.Document, entry, fault{
				message: rule.Show(name) + " cannot stand under `allOf`, `anyOf`, `oneOf` or `not`",
				words:   "to be structural",
				help:    "say it in the schema outside them; for an integer or a string, use " + rule.Show(intOrString),
				fixes:   removal(w.Document, entry),
			})
		}
	}
}

func (w walk) checkBranchProperties(properties *tree.Node) {
	for property := range w.Children(properties) {
		if property.Name() == "metadata" {
			report(w.Document, property, fault{
				message: "`metadata` cannot be tested under `allOf`, `anyOf`, `oneOf` or `not`",
				words:   "must not be specified in a nested context",
			})
			continue
		}
		w.checkBranch(property, false)
	}
}

// checkDeclared reports what the root's branches test and the schema does not declare.
// The server looks for that nowhere else.
func (w walk) checkDeclared(schema, junctor *tree.Node) {
	for _, branch := range branches(junctor) {
		w.checkBranchDeclared(schema, branch)
	}
}

func (w walk) checkBranchDeclared(schema, branch *tree.Node) {
	for entry := range w.Children(branch) {
		switch entry.Name() {
		case "allOf", "anyOf", "oneOf", "not":
			w.checkDeclared(schema, entry)
		case "items":
			w.needDeclared(schema.Get("items"), entry)
		case "properties":
			for property := range w.Children(entry) {
				if property.Name() != "metadata" && !property.IsMerge() {
					w.needDeclared(schema.Get("properties", property.Name()), property)
				}
			}
		}
	}
}

func (w walk) needDeclared(declared, tested *tree.Node) {
	if declared != nil {
		w.checkBranchDeclared(declared, tested)
		return
	}
	reportLack(w.Document, tested, fault{
		message: rule.Show(tested.Name()) + " is tested here, and the schema outside does not declare it",
		words:   "because it is defined in",
	})
}

package crd

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidCRD finds the parts of a CRD that contradict each other.
var InvalidCRD = &rule.Rule{
	Name:    "invalid-crd",
	Summary: "A CRD's versions, names or selectable fields do not fit together.",
	Explanation: "Exactly one version has `storage: true`. `listKind` differs from `kind`. " +
		"A selectable field is a string, an integer or a boolean in the schema, outside `metadata`.",
	Effects:   []rule.Effect{rule.Rejects(model.Kubectl, oneStorage, sameKinds, invalidPath)},
	Validates: true,
	Example: rule.Example{
		For:     "kubectl",
		Bad:     strings.Replace(fleets, "storage: true", "storage: false", 1) + "          size: {type: integer}\n",
		Was:     "storage: false",
		Becomes: "storage: true",
	},
	Checks: []rule.Check{
		current("CustomResourceDefinitionSpec", checkStorage),
		current("CustomResourceDefinitionNames", checkListKind),
		current("CustomResourceDefinitionVersion", checkSelectableFields),
	},
}

const (
	oneStorage  = "must have exactly one version marked as storage version"
	sameKinds   = "kind and listKind may not be the same"
	invalidPath = "is an invalid path"
)

func checkStorage(d *rule.Document, spec *tree.Node) {
	versions := d.Child(spec, "versions")
	var stored []*tree.Node
	for _, version := range versions.Items() {
		if isTrue(d.Need(version, "storage")) {
			stored = append(stored, version)
		}
	}
	if len(stored) == 0 && len(versions.Items()) > 0 {
		f := fault{message: "no version has `storage: true`", words: oneStorage, help: "mark the one that is stored"}
		place := versions
		if len(versions.Children) == 1 {
			f.fixes = setting(d, versions.Children[0], "storage", "true")
			place = cmp.Or(versions.Children[0].Own("storage"), versions.Children[0])
		}
		reportLack(d, place, f)
	}
	for _, version := range stored[min(1, len(stored)):] {
		report(d, cmp.Or(version.Own("storage"), version), fault{
			message: "only one version is stored, and " + rule.Show(stored[0].Get("name").Text()) + " is already",
			words:   oneStorage,
			fixes:   setting(d, version, "storage", "false"),
		})
	}
}

func checkListKind(d *rule.Document, names *tree.Node) {
	for list := range d.Strings(names, "listKind") {
		if list.Value == names.Get("kind").Text() {
			report(d, list, fault{
				message: "`listKind` must differ from `kind`",
				words:   sameKinds,
				fixes:   setting(d, names, "listKind", list.Value+"List"),
			})
		}
	}
}

func checkSelectableFields(d *rule.Document, version *tree.Node) {
	root := version.Get("schema", "openAPIV3Schema")
	if root == nil || d.Partial {
		return
	}
	for path := range d.Strings(version, "selectableFields", "jsonPath") {
		d.Separately(func() { checkSelectable(d, root, path) })
	}
}

func checkSelectable(d *rule.Document, root, path *tree.Node) {
	field, exists := follow(d, root, path.Value)
	switch {
	case !exists || strings.Contains(path.Value, "["):
		report(d, path, fault{
			message: "the schema has no field " + rule.Show(path.Value),
			words:   invalidPath,
			help:    "write a path such as `.spec.color`, with no brackets",
			fixes:   nearPaths(d, root, path),
		})
	case strings.HasPrefix(path.Value+".", ".metadata."):
		report(d, path, fault{
			message: "a selectable field cannot be in `metadata`",
			words:   "must not point to fields in metadata",
		})
	case !slices.Contains([]string{"string", "integer", "boolean"}, d.Need(field, "type").Text()):
		report(d, path, fault{
			message: "a selectable field must be a string, an integer or a boolean",
			words:   "must point to a field of type string, boolean or integer",
		})
	}
}

// follow returns the schema at a path such as `.spec.size`, and whether there is one.
// It takes a path with brackets on trust.
func follow(d *rule.Document, schema *tree.Node, path string) (*tree.Node, bool) {
	if strings.ContainsAny(path, "[]'") {
		return nil, true
	}
	steps, startsWell := strings.CutPrefix(path, ".")
	if !startsWell {
		return nil, false
	}
	for step := range strings.SplitSeq(steps, ".") {
		properties := d.Need(schema, "properties")
		if properties.IsEmpty() {
			schema = d.Need(schema, "additionalProperties")
		} else {
			schema = d.Need(properties, step)
		}
		if schema == nil || step == "" {
			return nil, false
		}
	}
	return schema, true
}

// nearPaths offers a path's lost first dot, or a property that is near its last step.
func nearPaths(d *rule.Document, root, path *tree.Node) []*rule.Fix {
	text := "." + strings.TrimPrefix(path.Value, ".")
	dot := strings.LastIndexByte(text, '.')
	parent := root
	if dot > 0 {
		parent, _ = follow(d, root, text[:dot])
	}
	var fixes []*rule.Fix
	for _, near := range nearProperties(parent, text[dot+1:]) {
		better := text[:dot+1] + near
		fixes = append(fixes, rule.OfferValues(d, path, better)...)
	}
	return fixes
}

// mostCandidates is among how many properties a near name is sought, which keeps the time linear.
const mostCandidates = 200

func nearProperties(schema *tree.Node, name string) []string {
	properties := schema.Get("properties")
	if properties.Get(name) != nil {
		return []string{name}
	}
	if properties == nil || len(properties.Resolve().Children) > mostCandidates {
		return nil
	}
	var known []string
	for _, property := range properties.Entries() {
		known = append(known, property.Name())
	}
	return spell.Near(name, known)
}

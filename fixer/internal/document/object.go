package document

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Object is a document's root, or an item of a List.
type Object struct {
	Root *tree.Node
	// VersionNode and KindNode are the header's entries, even under a misspelt key. Either may be nil.
	VersionNode, KindNode *tree.Node
	// APIVersion and Kind are as written.
	APIVersion, Kind string
	// Schema is the kind that the header names or, if Guessed, that it was meant to name.
	// It is nil where none is known.
	Schema  *schema.Kind
	Guessed bool
	// Served lists the versions that a CRD serves, where the header names the CRD's kind in another.
	Served []*schema.Kind
	// Type is the schema's type, or else one that knows only the header.
	Type *schema.Type
}

// Checked reports whether the object's fields are known.
func (o *Object) Checked() bool { return o.Schema != nil }

// IsBuiltIn reports whether the object is of a kind that no CRD has to define.
func (o *Object) IsBuiltIn() bool { return o.Schema != nil && o.Schema.Origin == schema.BuiltIn }

// IsCustom reports whether a known CRD defines the object's kind, in whatever version.
func (o *Object) IsCustom() bool { return o.Checked() && !o.IsBuiltIn() || o.Served != nil }

// Is reports whether the object is of one of some built-in kinds, in whatever version.
func (o *Object) Is(kinds ...string) bool {
	return o.IsBuiltIn() && slices.Contains(kinds, o.Schema.Name)
}

// bind finds the objects under a root, and gives their nodes their types.
func (r *Reader) bind(root *tree.Node) []*Object {
	if !r.Manifest || root == nil || root.Kind != tree.Map {
		return nil
	}
	version, kind := headerEntry(root, "apiVersion"), headerEntry(root, "kind")
	o := r.identify(version.Text(), kind.Text())
	o.Root, o.VersionNode, o.KindNode = root, version, kind
	if o.Kind == "" && o.Schema == nil {
		o.guess(r.kindByFields(o))
	}
	if o.APIVersion == "" && o.Guessed {
		o.guess(r.versionByShape(o))
	}
	root.Bind(o.Type)
	o.bindEmbedded()
	if r.Exempt != nil {
		r.Exempt(root)
	}
	// Items behind an alias are written elsewhere, and could lead back here. Such a List stands as an unchecked object.
	items := root.Get("items")
	areWrittenHere := items == root.Own("items") && items == items.Resolve()
	if o.Type != schema.ListType() || !areWrittenHere {
		return []*Object{o}
	}
	var objects []*Object
	for _, item := range items.Items() {
		objects = append(objects, r.bind(item)...)
	}
	return objects
}

// guess takes a kind, if there is one, for what the object was meant to be.
func (o *Object) guess(kind *schema.Kind) {
	if kind != nil {
		o.Schema, o.Type, o.Guessed = kind, kind.Type(), true
	}
}

// headerEntry returns the entry of a header's key, or one whose key is a slip of that.
func headerEntry(root *tree.Node, key string) *tree.Node {
	if entry := root.Get(key); entry != nil {
		return entry
	}
	for _, entry := range root.Children {
		if entry.IsString() && len(spell.Near(entry.Name(), []string{key})) > 0 {
			return entry
		}
	}
	return nil
}

// identify finds the schema that a header names.
func (r *Reader) identify(apiVersion, kind string) *Object {
	o := &Object{APIVersion: apiVersion, Kind: kind}
	group := schema.Group(apiVersion)
	switch {
	case !r.Manifest:
		return o
	case r.Kustomization:
		o.identifyKustomization()
		return o
	case r.Target.Consumer == model.Client:
		o.takeFor(schema.Lookup("v1", "Config"))
		return o
	case schema.ToolGroup(group):
		o.Type = schema.Foreign()
		return o
	}
	if named := r.Kinds.Lookup(apiVersion, kind); named != nil && r.mayHold(named) {
		o.Schema, o.Type = named, named.Type()
		return o
	}
	item, isList := strings.CutSuffix(kind, "List")
	if isList && (item == "" || schema.Lookup(apiVersion, item) != nil) {
		o.Type = schema.ListType()
		return o
	}
	o.Type = schema.Generic()
	if schema.IsCustomGroup(group) {
		o.Served = r.Kinds.Served(apiVersion, kind)
	} else if kind != "" && !schema.BuiltinGroup(group) {
		o.Type = schema.Foreign() // no CRD can have such a group
	}
	if o.Served == nil {
		o.guess(r.kindMeantBy(apiVersion, kind))
	}
	return o
}

// identifyKustomization takes the file for what kustomize does, since that needs no header.
func (o *Object) identifyKustomization() {
	name := "Kustomization"
	if len(spell.Near(o.Kind, []string{"Component"})) > 0 {
		name = "Component"
	}
	o.takeFor(schema.Versions(name)[0])
}

// takeFor gives an object the kind that its reader expects, whatever its header says or lacks.
func (o *Object) takeFor(kind *schema.Kind) {
	o.Schema, o.Type = kind, kind.Type()
	o.Guessed = o.Kind != "" && o.Kind != kind.Name || o.APIVersion != "" && o.APIVersion != kind.APIVersion
}

// mayHold reports whether a file for the target can have a document of a kind.
// A program's own kinds count only in its own file, and nothing else does there.
func (r *Reader) mayHold(kind *schema.Kind) bool {
	if kind.IsProgramFile() || consumer.Named(r.Target.Consumer).ReadsOwnFile {
		return kind.Reader() == r.Target.Consumer
	}
	return true
}

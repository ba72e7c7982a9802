package rule

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/project"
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
	// Schema is the built-in kind that the header names or, if Guessed, that it was meant to name.
	Schema  *schema.Kind
	Guessed bool
	// Definition is the CRD of a custom kind, or nil.
	Definition *project.Definition
	Type       *schema.Type
}

// Checked reports whether the object's fields are known.
func (o *Object) Checked() bool {
	return o.Type != nil && o.Type != schema.Generic() && o.Type != schema.Foreign()
}

// Is reports whether the object is of a built-in kind, in whatever version.
func (o *Object) Is(kinds ...string) bool {
	return o.Schema != nil && slices.Contains(kinds, o.Schema.Name)
}

const deepestList = 4

func (c *Context) bind(root *tree.Node, depth int) []*Object {
	if !c.Manifest || root == nil || root.Kind != tree.Map {
		return nil
	}
	version, kind := headerEntry(root, "apiVersion"), headerEntry(root, "kind")
	o := c.identify(version.Text(), kind.Text())
	o.Root, o.VersionNode, o.KindNode = root, version, kind
	if o.Kind == "" && o.Schema == nil {
		if o.Schema = c.kindByFields(o); o.Schema != nil {
			o.Type, o.Guessed = o.Schema.Type(), true
		}
	}
	root.Bind(o.Type)
	if c.Encrypted {
		classify.Unbind(root)
	}
	if o.Type != schema.ListType() || depth == deepestList {
		return []*Object{o}
	}
	var objects []*Object
	for _, item := range root.Get("items").Items() {
		objects = append(objects, c.bind(item, depth+1)...)
	}
	return objects
}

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

// TypeOf returns the schema of the documents with a header, or nil.
func (c *Context) TypeOf(apiVersion, kind string) *schema.Type {
	return c.identify(apiVersion, kind).Type
}

func (c *Context) identify(apiVersion, kind string) *Object {
	o := &Object{APIVersion: apiVersion, Kind: kind}
	if !c.Manifest {
		return o
	}
	group := schema.Group(apiVersion)
	if c.Kustomization {
		o.Schema = schema.Versions("Kustomization")[0]
		if len(spell.Near(kind, []string{"Component"})) > 0 {
			o.Schema = schema.Versions("Component")[0]
		}
		o.Guessed = kind != "" && kind != o.Schema.Name || apiVersion != "" && apiVersion != o.Schema.APIVersion
	} else if schema.ToolGroup(group) {
		o.Type = schema.Foreign()
	} else if o.Schema = schema.Lookup(apiVersion, kind); o.Schema == nil {
		if item, isList := strings.CutSuffix(kind, "List"); isList && (item == "" || schema.Lookup(apiVersion, item) != nil) {
			o.Type = schema.ListType()
			return o
		}
		if strings.Contains(group, ".") && !schema.BuiltinGroup(group) {
			o.Definition = c.Definition(group, kind)
		}
		if o.Definition == nil {
			o.Schema = c.guess(apiVersion, kind)
			o.Guessed = o.Schema != nil
		}
	}
	if o.Schema != nil {
		o.Type = o.Schema.Type()
	} else if o.Definition != nil {
		o.Type = o.Definition.Versions[apiVersion[len(group)+1:]]
	}
	// Only a group with a dot can have a CRD.
	if o.Type == nil && kind != "" && !strings.Contains(group, ".") && !schema.BuiltinGroup(group) {
		o.Type = schema.Foreign()
	}
	if o.Type == nil {
		o.Type = schema.Generic()
	}
	return o
}

// guess returns the built-in kind that a header was meant to name, or nil if it may well name something else.
func (c *Context) guess(apiVersion, kind string) *schema.Kind {
	kinds := schema.Versions(kind)
	group := schema.Group(apiVersion)
	custom := strings.Contains(group, ".") && !schema.BuiltinGroup(group)
	if kinds == nil && !custom && kind != "" {
		var inVersion, anywhere []string
		for _, k := range schema.All() {
			if anywhere = append(anywhere, k.Name); k.APIVersion == apiVersion {
				inVersion = append(inVersion, k.Name)
			}
		}
		near := spell.Near(kind, inVersion)
		if near == nil {
			near = slices.DeleteFunc(spell.Near(kind, anywhere), func(name string) bool { return spell.Distance(kind, name, 1) > 1 })
		}
		if len(near) == 0 {
			return nil
		}
		if exact := schema.Lookup(apiVersion, near[0]); exact != nil {
			return exact
		}
		kinds = schema.Versions(near[0])
	}
	if len(kinds) == 0 {
		return nil
	}
	release := c.Range(kinds[0].Reader()).To
	for _, k := range kinds {
		if spell.Distance(apiVersion, k.APIVersion, 0) == 0 {
			return k
		}
	}
	related := slices.DeleteFunc(slices.Clone(kinds), func(k *schema.Kind) bool {
		return spell.Distance(group, schema.Group(k.APIVersion), 2) > 2 || strings.HasSuffix(group, ".x-k8s.io")
	})
	if best := schema.Preferred(related, release); best != nil {
		return best
	}
	if custom && (kinds[0].Reader() != model.Kubeadm || c.Target.Consumer != model.Kubeadm) {
		return nil
	}
	return schema.Preferred(kinds, release)
}

// kindByFields returns the one kind of the object's version that has the most of its fields, or nil.
func (c *Context) kindByFields(o *Object) *schema.Kind {
	var best *schema.Kind
	bestScore, tied := 0, false
	for _, k := range schema.All() {
		if k.APIVersion != o.APIVersion && (o.APIVersion != "" || k.Reader() != c.Target.Consumer || k != schema.Preferred(schema.Versions(k.Name), c.Target.To)) {
			continue
		}
		if score := fit(o.Root, k.Type(), 2); score > bestScore {
			best, bestScore, tied = k, score, false
		} else if score == bestScore {
			tied = true
		}
	}
	if tied {
		return nil
	}
	return best
}

// fit counts the keys that a type has, less twice those that it lacks, down to a depth.
func fit(n *tree.Node, typ *schema.Type, depth int) (score int) {
	for _, entry := range n.Entries() {
		switch name := entry.Name(); {
		case name == "apiVersion" || name == "kind" || name == "metadata" || !typ.Is(schema.Object):
		case typ.Field(name) == nil:
			score -= 2
		case depth > 1:
			score += 1 + fit(entry, typ.Child(name), depth-1)
		default:
			score++
		}
	}
	return score
}

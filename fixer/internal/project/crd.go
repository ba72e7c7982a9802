package project

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
)

const crdKind = "CustomResourceDefinition"

// Definition is what a CRD says of one kind.
type Definition struct {
	Group, Kind string
	// File is the name of the file that holds the CRD.
	File string
	// Versions holds the type of each served version.
	Versions map[string]*schema.Type
}

// Definitions are the CRDs of some texts. Each is parsed only if a kind in it is asked for.
type Definitions struct {
	sources []source
	found   sync.Map // "group kind file" → *Definition
}

type source struct {
	file, text string
	parse      func() []*Definition
}

// IsDefinition reports whether a document may hold a CRD.
func IsDefinition(text string) bool {
	return strings.Contains(text, crdKind) && strings.Contains(text, "openAPIV3Schema")
}

// Add takes in the CRDs of a file.
func (d *Definitions) Add(file, text string) {
	if !IsDefinition(text) {
		return
	}
	for _, piece := range split.Cut(text) {
		if document := text[piece.Start:piece.End]; IsDefinition(document) {
			d.sources = append(d.sources, source{file, document, sync.OnceValue(func() []*Definition { return readDefinitions(file, document) })})
		}
	}
}

// Find returns the definition of a kind, or nil. Of several, it takes the one nearest to a file.
func (d *Definitions) Find(group, kind, near string) *Definition {
	key := group + " " + kind + " " + near[:strings.LastIndexByte(near, '/')+1]
	if found, ok := d.found.Load(key); ok {
		return found.(*Definition)
	}
	var best *Definition
	nearest := -1
	for _, s := range d.sources {
		shared := 0
		for shared < min(len(near), len(s.file)) && near[shared] == s.file[shared] {
			shared++
		}
		if shared <= nearest || !strings.Contains(s.text, group) || !strings.Contains(s.text, kind) {
			continue
		}
		for _, definition := range s.parse() {
			if definition.Group == group && definition.Kind == kind {
				best, nearest = definition, shared
			}
		}
	}
	d.found.Store(key, best)
	return best
}

// Vouches reports whether a CRD was given for a file or lies in its folder or one next to it.
// One that merely lies somewhere in the same tree may be of another version than the cluster has.
func (p *Project) Vouches(definition *Definition, name string) bool {
	home, folder := path.Dir(definition.File), path.Dir(name)
	return home == folder || path.Dir(home) == folder || home == path.Dir(folder) || path.Dir(home) == path.Dir(folder) || slices.Contains(p.definitions, definition.File)
}

// Definitions returns the CRDs among the project's files.
func (p *Project) Definitions() *Definitions { return p.crds() }

func (p *Project) indexDefinitions() *Definitions {
	definitions := &Definitions{}
	seen := map[string]bool{}
	for _, name := range slices.Concat(p.definitions, p.names) {
		if !seen[name] {
			text, _ := p.Read(name)
			seen[name] = true
			definitions.Add(name, text)
		}
	}
	return definitions
}

func readDefinitions(file, text string) []*Definition {
	parsed, err := tree.Parse(text)
	if err != nil {
		return nil
	}
	var definitions []*Definition
	for _, root := range append([]*tree.Node{parsed.Root}, parsed.Root.Get("items").Items()...) {
		// The v1beta1 form took fields that its schema did not list, so it proves nothing.
		if root.Get("kind").Text() != crdKind || root.Get("apiVersion").Text() != "apiextensions.k8s.io/v1" {
			continue
		}
		spec := root.Get("spec")
		definition := &Definition{spec.Get("group").Text(), spec.Get("names", "kind").Text(), file, map[string]*schema.Type{}}
		for _, version := range spec.Get("versions").Items() {
			if served := version.Get("served"); served == nil || served.True() {
				c := converter{map[*tree.Node]*schema.Type{}}
				definition.Versions[version.Get("name").Text()] = c.object(version.Get("schema", "openAPIV3Schema"), true)
			}
		}
		definitions = append(definitions, definition)
	}
	return definitions
}

// converter turns a structural OpenAPI schema into types. It converts each node once, so aliases cannot multiply the work.
type converter struct{ done map[*tree.Node]*schema.Type }

func (c converter) convert(node *tree.Node) *schema.Type {
	node = node.Resolve()
	if typ, ok := c.done[node]; ok {
		return typ
	}
	c.done[node] = schema.Named("any") // what a schema that holds itself gets
	var typ *schema.Type
	switch kind := node.Get("type").Text(); {
	case node.Get("x-kubernetes-int-or-string").True():
		typ = schema.Named("intorstring")
	case kind == "object" && node.Get("additionalProperties").Is(tree.Map):
		typ = &schema.Type{Shape: schema.Map, Elem: c.convert(node.Get("additionalProperties"))}
	case kind == "object":
		typ = c.object(node, node.Get("x-kubernetes-embedded-resource").True())
	case kind == "array":
		typ = &schema.Type{Shape: schema.List, Elem: c.convert(node.Get("items"))}
	default:
		typ = schema.Named(map[string]string{"string": "string", "integer": "int", "number": "number", "boolean": "bool"}[kind])
	}
	c.done[node] = typ
	return typ
}

func (c converter) object(node *tree.Node, resource bool) *schema.Type {
	var fields []*schema.Field
	if resource {
		fields = schema.Header()
	}
	header := len(fields)
	for _, property := range node.Get("properties").Entries() {
		if slices.ContainsFunc(fields[:header], func(f *schema.Field) bool { return f.Name == property.Name() }) {
			continue
		}
		field := schema.NewField(property.Name(), c.convert(property))
		if property.Get("default") == nil && slices.ContainsFunc(node.Get("required").Items(), func(n *tree.Node) bool { return n.Text() == field.Name }) {
			field.Need = schema.Demanded
		}
		for _, value := range slices.Concat(property.Get("enum").Items(), property.Get("items", "enum").Items()) {
			if value.IsString() {
				field.Enum = append(field.Enum, schema.Choice{Value: value.Text()})
			}
		}
		fields = append(fields, field)
	}
	object := schema.NewObject("", fields)
	object.Open = node == nil || node.Get("x-kubernetes-preserve-unknown-fields").True() || node.Get("additionalProperties").True()
	return object
}

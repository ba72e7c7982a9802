// Package schema knows the fields of each kind, by release.
//
// The facts in data/ are generated from the Kubernetes and kustomize modules, which are
// under the Apache License 2.0; gen/main.go pins their versions. They are sorted text that
// is searched where it lies, so a check loads only the types that its document reaches.
package schema

import (
	"strings"
	"sync/atomic"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/model"
)

//go:generate go run ./gen

// Shape is the kind of value that a type takes.
type Shape uint8

// The shapes. Those from String on are scalars.
const (
	Any Shape = iota
	Object
	Map
	List
	String
	Bytes
	Duration
	Time
	Int
	Int32
	Number
	Bool
	IntOrString
	Quantity
	// Shapes is how many there are.
	Shapes
)

// IsScalar reports whether the shape takes a single value.
func (s Shape) IsScalar() bool { return s >= String }

// IsText reports whether JSON holds the shape as a string and nothing else.
func (s Shape) IsText() bool { return s >= String && s <= Time }

// IsInteger reports whether the shape is a whole number.
func (s Shape) IsInteger() bool { return s == Int || s == Int32 }

// IsMapping reports whether the shape takes keys.
func (s Shape) IsMapping() bool { return s == Object || s == Map }

func (s Shape) String() string {
	return [...]string{"any value", "a map", "a map", "a list", "a string", "base64 text", "a duration", "a timestamp",
		"an integer", "an integer", "a number", "a boolean", "an integer or a string", "a quantity"}[s]
}

// Life is the releases that have something. A zero end is open.
type Life struct{ From, To model.Release }

// Has reports whether a release lies within the life.
func (l Life) Has(release model.Release) bool {
	return release >= l.From && (l.To == 0 || release <= l.To)
}

// Choice is one value of an enum.
type Choice struct {
	Value string
	Life
}

// Need says whether a field may be left out.
type Need uint8

const (
	// Optional fields may be left out.
	Optional Need = iota
	// Listed fields are required by OpenAPI, which the API server does not always enforce.
	Listed
	// Demanded fields are enforced.
	Demanded
)

// Field is one field of an Object.
type Field struct {
	Name string
	Need Need
	Life
	// Enum constrains the field's value, or its items.
	Enum []Choice

	expression string
	typ        atomic.Pointer[Type]
}

// Type returns the type of the field's value, loading it on first use.
func (f *Field) Type() *Type {
	typ := f.typ.Load()
	if typ == nil {
		typ = typeOf(f.expression)
		f.typ.Store(typ)
	}
	return typ
}

// Choices lists the values of the field's enum.
func (f *Field) Choices() []string {
	values := make([]string, len(f.Enum))
	for i, choice := range f.Enum {
		values[i] = choice.Value
	}
	return values
}

// Type describes a value. A nil *Type is a value of which nothing is known.
type Type struct {
	// ID is "core.v1.Container" for a built-in Object, and Name is then "Container".
	ID, Name string
	Shape    Shape
	// Elem is the type of a List's items or a Map's values.
	Elem   *Type
	Fields []*Field
	// Open is true for an Object that takes other keys than its Fields.
	Open bool
	// Loose is true for an Object in whose place a boolean may stand.
	Loose bool
	// Demands lists the fields that must be present.
	Demands []*Field
	// Constraints are what a reader demands of a value of this type, beyond its shape.
	Constraints []*constraint.Constraint
	// OpenAPI is the schema that the type of a custom resource was made of, for its defaults. It may be nil.
	OpenAPI *spec.Schema

	byName map[string]*Field
}

// Field returns the named field, or nil.
func (t *Type) Field(name string) *Field {
	if t == nil {
		return nil
	}
	return t.byName[name]
}

// Family names a built-in Object whatever its version: "core.Container". It is "" for any other type.
func (t *Type) Family() string {
	if t == nil || t.ID == "" {
		return ""
	}
	group, _, _ := strings.Cut(t.ID, ".")
	return group + "." + t.Name
}

// Is reports whether the type is known and has the shape.
func (t *Type) Is(shape Shape) bool { return t != nil && t.Shape == shape }

// Known reports whether the type says anything about its value.
func (t *Type) Known() bool { return t != nil && t.Shape != Any }

// Closed reports whether the type refuses keys that are not among its Fields.
func (t *Type) Closed() bool { return t.Is(Object) && !t.Open }

// Child returns the type of the value under a key, or nil.
func (t *Type) Child(key string) *Type { return t.ChildOf(t.Field(key)) }

// ChildOf is Child for a caller that has looked the key's field up already. That may be nil.
func (t *Type) ChildOf(field *Field) *Type {
	if t.Is(Map) {
		return t.Elem
	}
	if field != nil {
		return field.Type()
	}
	return nil
}

// NewObject makes an Object type of fields.
func NewObject(id string, fields []*Field) *Type {
	object := &Type{
		ID:     id,
		Name:   id[strings.LastIndexByte(id, '.')+1:],
		Shape:  Object,
		Fields: fields,
		byName: make(map[string]*Field, len(fields)),
	}
	for _, field := range fields {
		object.byName[field.Name] = field
		if field.Need == Demanded {
			object.Demands = append(object.Demands, field)
		}
	}
	return object
}

// NewField makes an optional field of a given type.
func NewField(name string, typ *Type) *Field {
	field := &Field{Name: name, expression: "any"}
	field.typ.Store(typ)
	return field
}

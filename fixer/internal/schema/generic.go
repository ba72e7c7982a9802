package schema

import "sync"

// This file holds the types that no table gives.

// Header returns the fields that every object has.
func Header() []*Field {
	return []*Field{
		NewField("apiVersion", typeOf("string")),
		NewField("kind", typeOf("string")),
		NewField("metadata", typeOf("meta.v1.ObjectMeta")),
	}
}

// Generic is the type of an object whose kind has no schema: only its header is known.
var Generic = sync.OnceValue(func() *Type {
	generic := NewObject("", Header())
	generic.Open = true
	return generic
})

// ListType is the type of `kind: List`, whose items are objects of any kind.
var ListType = sync.OnceValue(func() *Type {
	return NewObject("core.v1.List", []*Field{
		NewField("apiVersion", typeOf("string")),
		NewField("kind", typeOf("string")),
		NewField("metadata", typeOf("any")),
		NewField("items", typeOf("[]any")),
	})
})

// Foreign is the type of some other program's file. Unlike a custom resource, it has a `metadata` of its own.
var Foreign = sync.OnceValue(func() *Type {
	foreign := NewObject("", append(Header()[:2], NewField("metadata", typeOf("any"))))
	foreign.Open = true
	return foreign
})

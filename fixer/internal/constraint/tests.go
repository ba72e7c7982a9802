package constraint

import (
	"math"
	"strconv"

	"k8s.io/kube-openapi/pkg/validation/spec"
)

// Test is one of the types below. Each is reported under a rule of its own.
type Test interface{ isTest() }

// Presence demands each field. An empty string or list is none, unless MayBeEmpty, and a null unless MayBeNull.
// With MayBeAbsent, only a field that is written must have a value.
type Presence struct{ MayBeEmpty, MayBeNull, MayBeAbsent bool }

// Absence forbids each field. An empty string or list, a zero and `false` are none, unless EvenEmpty.
type Absence struct{ EvenEmpty bool }

// Alternatives holds the fields together against each other.
type Alternatives struct{ AtLeastOne, AtMostOne bool }

// Choice demands one of some values.
type Choice struct{ Values []string }

// WholeChoice demands that a value, with its defaults, equals one of some that were decoded from JSON.
// It is for a CRD's `enum` of maps or lists.
type WholeChoice struct{ Values []any }

// Bounds demands a number, a quantity, or a duration in seconds, within a range. Its ends may be infinite.
type Bounds struct {
	Low, High float64
	// ExcludesLow and ExcludesHigh are true where that end is itself out of range.
	ExcludesLow, ExcludesHigh bool
	// AllowsZero is true where zero asks for the default, and so is in range.
	AllowsZero bool
	// Step, unless it is zero, must divide the number.
	Step float64
}

// Words names the range as Kubernetes does.
func (b Bounds) Words(unit string) string {
	show := func(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) + unit }
	low := "greater than or equal to " + show(b.Low)
	if b.ExcludesLow {
		low = "greater than " + show(b.Low)
	}
	high := "less than or equal to " + show(b.High)
	if b.ExcludesHigh {
		high = "less than " + show(b.High)
	}
	switch {
	case b.Step != 0:
		return "a multiple of " + show(b.Step)
	case math.IsInf(b.High, 1):
		return low
	case math.IsInf(b.Low, -1):
		return high
	case b.ExcludesLow || b.ExcludesHigh:
		return low + " and " + high
	case b.Low == b.High:
		return show(b.Low)
	}
	return "between " + show(b.Low) + " and " + show(b.High)
}

// Order demands that the first of two numbers does not exceed the second.
type Order struct{ MayBeEqual, BlamesHigh bool }

// Length bounds the characters of a string, the items of a list or the keys of a map.
type Length struct{ Least, Most int }

// Shape demands that a string has a form or, if OfKeys, that each key of a map has.
type Shape struct {
	Form   *Form
	OfKeys bool
}

// Uniqueness demands that no two items of a list are equal or, with Keys, have the same values there.
type Uniqueness struct {
	Keys []Path
	// Defaults holds what a key stands for where an item lacks it. An item that lacks every key is not compared.
	Defaults []string
	// NeedsFirstKey is true where an item is compared only if its first key is there, and is not zero.
	NeedsFirstKey bool
	// ComparesAll is true where two items that lack every key are the same.
	ComparesAll bool
}

// NoNullItem demands that each item of a list has a value.
type NoNullItem struct{}

// Combination demands that a value, with its defaults, fits an OpenAPI schema with `anyOf`, `not` or the like.
type Combination struct{ Schema *spec.Schema }

// Expression is a CEL rule of a CRD, which must be true of a value with its defaults.
type Expression struct {
	Rule string
	// Message is what the server says where the rule is false, unless MessageExpression gives other words.
	Message, MessageExpression string
	// FieldPath leads from the value to the field that is at fault, as in ".tls.mode".
	FieldPath string
	// OptionalOldSelf is true where a rule about the old object also runs when there is none.
	OptionalOldSelf bool
}

func (NoNullItem) isTest()   {}
func (Combination) isTest()  {}
func (Expression) isTest()   {}
func (Presence) isTest()     {}
func (Absence) isTest()      {}
func (Alternatives) isTest() {}
func (Choice) isTest()       {}
func (WholeChoice) isTest()  {}
func (Bounds) isTest()       {}
func (Order) isTest()        {}
func (Length) isTest()       {}
func (Shape) isTest()        {}
func (Uniqueness) isTest()   {}

// The functions below are the words in which the tables are written.

func required(paths ...string) *Constraint { return On(Presence{}, paths...) }

// written is required for a field whose empty value counts, as that of a pointer in Go does.
func written(paths ...string) *Constraint { return On(Presence{MayBeEmpty: true}, paths...) }

func forbidden(paths ...string) *Constraint { return On(Absence{}, paths...) }

// unwritten is forbidden for a field whose empty value counts.
func unwritten(paths ...string) *Constraint { return On(Absence{EvenEmpty: true}, paths...) }

func exactlyOne(paths ...string) *Constraint {
	return On(Alternatives{AtLeastOne: true, AtMostOne: true}, paths...)
}

func atLeastOne(paths ...string) *Constraint { return On(Alternatives{AtLeastOne: true}, paths...) }

func atMostOne(paths ...string) *Constraint { return On(Alternatives{AtMostOne: true}, paths...) }

func among(path string, values ...string) *Constraint { return On(Choice{values}, path) }

func between(low, high float64, paths ...string) *Constraint {
	return On(Bounds{Low: low, High: high}, paths...)
}

func atLeast(low float64, paths ...string) *Constraint { return between(low, math.Inf(1), paths...) }

func positive(paths ...string) *Constraint {
	return On(Bounds{High: math.Inf(1), ExcludesLow: true}, paths...)
}

// zeroOrBetween is for a field whose zero is replaced by a default.
func zeroOrBetween(low, high float64, paths ...string) *Constraint {
	return On(Bounds{Low: low, High: high, AllowsZero: true}, paths...)
}

func notAbove(low, high string) *Constraint { return On(Order{MayBeEqual: true}, low, high) }

func below(low, high string) *Constraint { return On(Order{}, low, high) }

func atMostLong(most int, paths ...string) *Constraint { return On(Length{Most: most}, paths...) }

// notEmpty is for a field that may be left out, but not be written empty.
func notEmpty(paths ...string) *Constraint { return On(Length{Least: 1, Most: math.MaxInt}, paths...) }

func formed(form *Form, paths ...string) *Constraint { return On(Shape{Form: form}, paths...) }

func keysFormed(form *Form, paths ...string) *Constraint {
	return On(Shape{Form: form, OfKeys: true}, paths...)
}

func unique(list string, keys ...string) *Constraint {
	test := Uniqueness{}
	for _, key := range keys {
		test.Keys = append(test.Keys, parsePath(key))
	}
	return On(test, list)
}

// uniqueWhereSet is unique for a first key that items may leave out. The other keys have defaults.
func uniqueWhereSet(list, key, otherKey, otherDefault string) *Constraint {
	keys := []Path{parsePath(key), parsePath(otherKey)}
	return On(Uniqueness{Keys: keys, Defaults: []string{"", otherDefault}, NeedsFirstKey: true}, list)
}

// uniqueEvenIfUnset is unique for a key that one item, and no more, may leave out.
func uniqueEvenIfUnset(list, key string) *Constraint {
	return On(Uniqueness{Keys: []Path{parsePath(key)}, ComparesAll: true}, list)
}

// filledIn is required for a key of a map that is written with no value. Other checks find one that is absent.
func filledIn(paths ...string) *Constraint {
	return On(Presence{MayBeEmpty: true, MayBeAbsent: true}, paths...)
}

// chosen repeats the closed set of a field that is a pointer in Go, and so may not be written empty.
func chosen(path string, values ...string) *Constraint { return among(path, values...).EvenIfEmpty() }

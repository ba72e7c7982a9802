package constraint

import "math"

// These tests hold values against others, or against the rest of the object.

// Exclusion forbids some values. Instead holds those that a fix offers in their place.
type Exclusion struct{ Values, Instead []string }

// Distinction demands that no value occurs twice at all the paths together.
// With Across, only a value that an earlier path has too counts.
type Distinction struct{ Across bool }

// Reference demands that each value at the first path occurs at one of the other paths.
type Reference struct {
	// Noun is what those paths name: "container".
	Noun string
}

// Separation demands that a list which has a value has none of some others or, with no Others, nothing else at all.
type Separation struct {
	Value  string
	Others []string
}

// Agreement demands that two fields are equal, where both are there. A list stands for its first item.
type Agreement struct{}

func (Separation) isTest()  {}
func (Agreement) isTest()   {}
func (Exclusion) isTest()   {}
func (Distinction) isTest() {}
func (Reference) isTest()   {}

func never(path string, values ...string) *Constraint { return On(Exclusion{Values: values}, path) }

// instead gives an exclusion the values that may have been meant.
func (c Constraint) instead(values ...string) *Constraint {
	test, _ := c.Test.(Exclusion)
	test.Instead = values
	c.Test = test
	return &c
}

func distinct(paths ...string) *Constraint { return On(Distinction{}, paths...) }

func disjoint(paths ...string) *Constraint { return On(Distinction{Across: true}, paths...) }

// naming takes the path of the references, and then those of the names.
func naming(noun string, paths ...string) *Constraint { return On(Reference{Noun: noun}, paths...) }

// notBelow is notAbove for a reader that blames the higher field.
func notBelow(high, low string) *Constraint {
	return On(Order{MayBeEqual: true, BlamesHigh: true}, low, high)
}

func above(high, low string) *Constraint { return On(Order{BlamesHigh: true}, low, high) }

func atMost(high float64, paths ...string) *Constraint { return between(math.Inf(-1), high, paths...) }

func apart(list, value string, others ...string) *Constraint {
	return On(Separation{Value: value, Others: others}, list)
}

func wildcardAlone(lists ...string) *Constraint {
	return On(Separation{Value: "*"}, lists...).Saying("if '*' is present, must not specify other")
}

func same(first, second string) *Constraint { return On(Agreement{}, first, second) }

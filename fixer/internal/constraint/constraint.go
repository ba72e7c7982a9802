// Package constraint says, as data, what a reader demands of a value beyond its type.
//
// The built-in kinds have theirs in the tables of this package, and a CRD gives its own. Package schema hangs them
// on each type, and package rules/constraints is the one validator of all.
package constraint

import (
	"strings"

	"github.com/yamend/yamend/model"
)

// Constraint is one demand on the map, or other value, whose type has it.
//
// It goes by pointer, since the code that copied each row through the tables took half a megabyte of the binary.
// A method that narrows one returns a copy.
type Constraint struct {
	Test Test
	// Paths lead from that value to those which are tested. An empty path is the value itself.
	Paths []Path
	// Conditions must all hold, or else nothing is demanded.
	Conditions []Condition
	// From and To bound the releases that make the demand. A zero end is open.
	From, To model.Release
	// Words are the reader's own for this fault, where they are not the usual ones for the test.
	Words string
	// Help says why the demand is made, or how to meet it.
	Help string
	// TestsEmpty is true where an empty string is tested like any other. Mostly a reader in Go takes it for none.
	TestsEmpty bool
	// OnlyWarns is true where the reader takes the object, and warns.
	OnlyWarns bool
	// WarnsBefore is true where the releases before From take the object, wrong as it is.
	WarnsBefore bool
	// FormerRule, if set, is the rule that reported this fault before it was a row, and whose name still ignores it.
	FormerRule string
	// Reader is the consumer that makes the demand. Others that share the type do not.
	Reader model.Consumer
}

// Path is a list of keys. It is written with dots, as in "issuer.url".
//
// Where a value is tested, a list on the way stands for each of its items, and the key "*" for each value of a map.
// The path of a condition may start with "../" for the map further out, or with "/" for the object's root.
type Path []string

// The keys of a path that are no field's name.
const (
	Each   = "*"
	Parent = ".."
	Root   = "/"
)

func (p Path) String() string {
	for len(p) > 0 && (p[0] == Parent || p[0] == Root) {
		p = p[1:]
	}
	return strings.Join(p, ".")
}

func parsePath(text string) Path {
	var path Path
	if rest, isAbsolute := strings.CutPrefix(text, Root); isAbsolute {
		path, text = Path{Root}, rest
	}
	for strings.HasPrefix(text, Parent+"/") {
		path, text = append(path, Parent), text[len(Parent)+1:]
	}
	if text == "" {
		return path
	}
	return append(path, strings.Split(text, ".")...)
}

// On makes a constraint of a test on some dotted paths or, with none, on the value itself.
func On(test Test, paths ...string) *Constraint {
	if len(paths) == 0 {
		paths = []string{""}
	}
	c := &Constraint{Test: test}
	for _, path := range paths {
		c.Paths = append(c.Paths, parsePath(path))
	}
	return c
}

// onPaths is On for paths with a key that has dots.
func onPaths(test Test, paths ...Path) *Constraint { return &Constraint{Test: test, Paths: paths} }

// annotation is the path from an object to one of its annotations, whose key may have dots.
func annotation(key string) Path { return Path{"metadata", "annotations", key} }

// When narrows a constraint to where all of some conditions hold.
func (c Constraint) When(conditions ...Condition) *Constraint {
	c.Conditions = conditions
	return &c
}

// Since narrows a constraint to a release and those after it.
func (c Constraint) Since(release model.Release) *Constraint {
	c.From = release
	return &c
}

// RefusedSince is Since for a fault that is a mistake in the earlier releases too, and so a warning there.
func (c Constraint) RefusedSince(release model.Release) *Constraint {
	c.From, c.WarnsBefore = release, true
	return &c
}

// Until narrows a constraint to a release and those before it.
func (c Constraint) Until(release model.Release) *Constraint {
	c.To = release
	return &c
}

// Saying gives a constraint the reader's own words, with "…" for the parts that vary.
func (c Constraint) Saying(words string) *Constraint {
	c.Words = words
	return &c
}

// Helping gives a constraint a line of help.
func (c Constraint) Helping(help string) *Constraint {
	c.Help = help
	return &c
}

// EvenIfEmpty has a choice or a form tested on an empty string too, as for a field that is a pointer in Go.
func (c Constraint) EvenIfEmpty() *Constraint {
	c.TestsEmpty = true
	return &c
}

// Warning marks a constraint as one that the reader only warns of.
func (c Constraint) Warning() *Constraint {
	c.OnlyWarns = true
	return &c
}

// Formerly gives a constraint the name of the rule that used to report its fault.
func (c Constraint) Formerly(rule string) *Constraint {
	c.FormerRule = rule
	return &c
}

// InvalidCombination is the rule that once held many faults which are now rows.
const InvalidCombination = "invalid-combination"

package rule

import (
	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Subscription says which nodes a value check is handed. The functions below make one.
type Subscription struct {
	Types, Fields, Kinds []string
	Shapes               []schema.Shape
	Styles               []tree.Style
	Classes              []tree.Class
	AllObjects, AllNodes bool
	// Constraints, if set, picks the constraints that make a type wanted.
	Constraints func(*constraint.Constraint) bool
	// Reader, if set, keeps the check to the documents whose kind that consumer owns.
	Reader model.Consumer
}

// MapsOf subscribes to the maps of some schema types, such as "Container".
func MapsOf(types ...string) Subscription { return Subscription{Types: types} }

// Fields subscribes to the entries that the schema knows by some names, in whatever type.
func Fields(names ...string) Subscription { return Subscription{Fields: names} }

// Shaped subscribes to the nodes for which the schema expects one of some shapes, such as a quantity.
func Shaped(shapes ...schema.Shape) Subscription { return Subscription{Shapes: shapes} }

// Styled subscribes to the nodes that are written in one of some styles.
func Styled(styles ...tree.Style) Subscription { return Subscription{Styles: styles} }

// Classed subscribes to the scalars that kubectl reads as one of some classes, such as a number.
func Classed(classes ...tree.Class) Subscription { return Subscription{Classes: classes} }

// Kinds subscribes to the roots of the objects of some built-in kinds, in whatever version.
func Kinds(names ...string) Subscription { return Subscription{Kinds: names} }

// AllObjects subscribes to the root of every object, whether or not its kind is known.
func AllObjects() Subscription { return Subscription{AllObjects: true} }

// AllNodes subscribes to every node, for a fault that lies in how something is written.
func AllNodes() Subscription { return Subscription{AllNodes: true} }

// Constrained subscribes to the nodes whose type has a constraint that is wanted.
func Constrained(isWanted func(*constraint.Constraint) bool) Subscription {
	return Subscription{Constraints: isWanted}
}

// ReadBy keeps a subscription to the documents whose kind a consumer owns.
func (s Subscription) ReadBy(consumer model.Consumer) Subscription {
	s.Reader = consumer
	return s
}

package engine

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

type valueCheck = bound[rule.ValueCheck]

// subscribers finds the value checks of a node by look-up, so that a rule costs nothing where it has no business.
type subscribers struct {
	byType, byField, byKind map[string][]*valueCheck
	byShape                 map[schema.Shape][]*valueCheck
	objects, nodes, roots   []*valueCheck
}

func newSubscribers() subscribers {
	return subscribers{
		byType:  map[string][]*valueCheck{},
		byField: map[string][]*valueCheck{},
		byKind:  map[string][]*valueCheck{},
		byShape: map[schema.Shape][]*valueCheck{},
	}
}

func (s *subscribers) add(each *valueCheck) {
	wanted := each.check.Of
	subscribe(s.byType, wanted.Types, each)
	subscribe(s.byField, wanted.Fields, each)
	subscribe(s.byKind, wanted.Kinds, each)
	subscribe(s.byShape, wanted.Shapes, each)
	if wanted.AllObjects {
		s.objects = append(s.objects, each)
	}
	if wanted.AllNodes {
		s.nodes = append(s.nodes, each)
	}
	if wanted.Root {
		s.roots = append(s.roots, each)
	}
}

func subscribe[K comparable](table map[K][]*valueCheck, keys []K, each *valueCheck) {
	for _, key := range keys {
		table[key] = append(table[key], each)
	}
}

// checkValues is the value stage: one walk over the unclaimed nodes, which every value check shares.
func (r *run) checkValues(d *rule.Document) []finding {
	var found []finding
	reader := d.Reader()
	// A check that has panicked is reported once, and left out for the rest of the document.
	failed := map[*valueCheck]bool{}
	visit := func(checks []*valueCheck, n *tree.Node) {
		for _, each := range checks {
			wanted := each.check.Of.Reader
			if wanted != "" && wanted != reader || failed[each] {
				continue
			}
			cause := catch(func() { d.Visit(each.check, n) })
			if cause != nil {
				failed[each] = true
			}
			found = append(found, r.judgeAll(each.rule, rule.ValueStage, d, d.Take(), cause)...)
		}
	}

	table := &r.plan.values
	// The objects are in the order of the text, as the nodes are.
	objects := d.Objects
	for n := range d.Unclaimed() {
		if n == d.Root {
			visit(table.roots, n)
		}
		for len(objects) > 0 && objects[0].Root.Start < n.Start {
			objects = objects[1:]
		}
		if len(objects) > 0 && objects[0].Root == n {
			visit(table.objects, n)
			if objects[0].IsBuiltIn() {
				visit(table.byKind[objects[0].Schema.Name], n)
			}
		}
		if n.Type != nil {
			visit(table.byType[n.TypeName()], n)
			visit(table.byShape[n.Type.Shape], n)
		}
		if n.Field != nil {
			visit(table.byField[n.Field.Name], n)
		}
		visit(table.nodes, n)
	}
	return found
}

package engine

import (
	"slices"
	"sync"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

type valueCheck = bound[rule.ValueCheck]

// subscribers finds the value checks of a node by look-up, so that a rule costs nothing where it has no business.
type subscribers struct {
	byType, byField, byKind map[string][]*valueCheck
	byShape                 [schema.Shapes][]*valueCheck
	byStyle                 [tree.Styles][]*valueCheck
	byClass                 [tree.Classes][]*valueCheck
	objects, nodes          []*valueCheck
	constrained             []*valueCheck
	// byConstraints holds the answers of ofConstraints.
	byConstraints *sync.Map
}

func newSubscribers() subscribers {
	return subscribers{
		byType:        map[string][]*valueCheck{},
		byField:       map[string][]*valueCheck{},
		byKind:        map[string][]*valueCheck{},
		byConstraints: &sync.Map{},
	}
}

func (s *subscribers) add(each *valueCheck) {
	wanted := each.check.Of
	subscribe(s.byType, wanted.Types, each)
	subscribe(s.byField, wanted.Fields, each)
	subscribe(s.byKind, wanted.Kinds, each)
	for _, shape := range wanted.Shapes {
		s.byShape[shape] = append(s.byShape[shape], each)
	}
	for _, style := range wanted.Styles {
		s.byStyle[style] = append(s.byStyle[style], each)
	}
	for _, class := range wanted.Classes {
		s.byClass[class] = append(s.byClass[class], each)
	}
	if wanted.AllObjects {
		s.objects = append(s.objects, each)
	}
	if wanted.Constraints != nil {
		s.constrained = append(s.constrained, each)
	}
	if wanted.AllNodes {
		s.nodes = append(s.nodes, each)
	}
}

func subscribe(table map[string][]*valueCheck, keys []string, each *valueCheck) {
	for _, key := range keys {
		table[key] = append(table[key], each)
	}
}

// ofConstraints returns the checks that want any of a type's constraints.
func (s *subscribers) ofConstraints(typ *schema.Type) []*valueCheck {
	if known, isKnown := s.byConstraints.Load(typ); isKnown {
		return known.([]*valueCheck)
	}
	checks := slices.DeleteFunc(slices.Clone(s.constrained), func(each *valueCheck) bool {
		return !slices.ContainsFunc(typ.Constraints, each.check.Of.Constraints)
	})
	s.byConstraints.Store(typ, checks)
	return checks
}

// checkValues is the value stage: one walk over the unclaimed nodes, which every value check shares.
// Where a check panics, that is reported, and the walk starts again without it.
func (r *run) checkValues(d *rule.Document) []finding {
	w := walk{run: r, document: d, reader: d.Reader()}
	var failures []finding
	for {
		cause := catch(w.visitAll)
		if cause == nil {
			return append(w.found, failures...)
		}
		d.Take()
		failures = append(failures, r.judgeAll(w.current.rule, rule.ValueStage, d, nil, cause)...)
		if slices.Contains(w.failed, w.current) {
			panic(cause) // the fault is the walk's own, and costs the document
		}
		w.failed = append(w.failed, w.current)
	}
}

// walk is the value stage of one document.
type walk struct {
	*run
	document *rule.Document
	reader   model.Consumer
	found    []finding
	// current is the check that was called last, and failed are those that have panicked.
	current *valueCheck
	failed  []*valueCheck
}

func (w *walk) visitAll() {
	w.found = nil
	table := &w.plan.values
	// The objects are in the order of the text, as the nodes are.
	objects := w.document.Objects
	for n := range w.document.Unclaimed() {
		for len(objects) > 0 && objects[0].Root.Start < n.Start {
			objects = objects[1:]
		}
		if len(objects) > 0 && objects[0].Root == n {
			w.visit(table.objects, n)
			if objects[0].IsBuiltIn() {
				w.visit(table.byKind[objects[0].Schema.Name], n)
			}
		}
		if name := n.TypeName(); name != "" {
			w.visit(table.byType[name], n)
		}
		if n.Type != nil {
			w.visit(table.byShape[n.Type.Shape], n)
		}
		if n.Type != nil && len(n.Type.Constraints) > 0 {
			w.visit(table.ofConstraints(n.Type), n)
		}
		if n.Field != nil {
			w.visit(table.byField[n.Field.Name], n)
		}
		w.visit(table.byStyle[n.Style], n)
		w.visit(table.byClass[n.Class], n)
		w.visit(table.nodes, n)
	}
}

func (w *walk) visit(checks []*valueCheck, n *tree.Node) {
	for _, each := range checks {
		w.visitWith(each, n)
	}
}

func (w *walk) visitWith(each *valueCheck, n *tree.Node) {
	wanted := each.check.Of.Reader
	if wanted != "" && wanted != w.reader || slices.Contains(w.failed, each) {
		return
	}
	w.current = each
	w.document.Visit(each.check.Visit, n)
	problems := w.document.Take()
	if len(problems) == 0 {
		return
	}
	problems = slices.DeleteFunc(problems, func(problem rule.Problem) bool {
		return isAboutFields(each.rule, problem) && w.document.RestsOnVariable(problem)
	})
	w.found = append(w.found, w.judgeAll(each.rule, rule.ValueStage, w.document, problems, nil)...)
}

// isAboutFields reports whether a problem lies in what an object says, and not in how its YAML is read.
func isAboutFields(owner *rule.Rule, problem rule.Problem) bool {
	if problem.Effects == nil {
		return slices.ContainsFunc(owner.Effects, decodes)
	}
	return slices.ContainsFunc(problem.Effects, decodes)
}

func decodes(effect rule.Effect) bool { return effect.Decodes }

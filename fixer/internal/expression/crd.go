package expression

import (
	"errors"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/checker"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	k8scel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/library"
	"k8s.io/apiserver/pkg/cel/openapi"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// This file follows Compile in pkg/apiserver/schema/cel of k8s.io/apiextensions-apiserver v0.37.

// selfType names the type of `self`. It cannot be "self", since CEL would take `self.x` for the name of a type.
const selfType = "selfType0"

// ErrUntyped says that CEL has no type for a schema, as for one that takes any value.
var ErrUntyped = errors.New("the schema has no type")

// Verdict is what the server makes of one expression of a CRD.
type Verdict struct {
	// Faults is empty where the expression compiles. The other fields count only then.
	Faults      []Fault
	UsesOldSelf bool
	// Cost is the most that one run is estimated to cost.
	Cost uint64
}

// Place is one schema of a CRD, for which rules are compiled. It may be shared between goroutines.
type Place struct {
	self *k8scel.DeclType
	// plain and optional make the scopes in which `oldSelf` is a value, and an optional one.
	plain, optional func() (*Scope, error)
	verdicts        Cache[question, Verdict]
}

type question struct {
	text       string
	want       Result
	isOptional bool
}

// NewPlace gives `self` the type of a schema. A resource has a header, whatever its schema says.
func NewPlace(s *spec.Schema, isResource bool) (*Place, error) {
	typ := openapi.SchemaDeclType(s, isResource)
	if typ == nil {
		return nil, ErrUntyped
	}
	typ = typ.MaybeAssignTypeName(selfType)
	scopeWith := func(old *cel.Type) func() (*Scope, error) {
		return sync.OnceValues(func() (*Scope, error) {
			variables := map[string]*k8scel.DeclType{self: typ}
			scope, err := newScope(variables, cel.Variable(oldSelf, old), cel.HomogeneousAggregateLiterals())
			if err != nil {
				return nil, err
			}
			scope.exact = true
			return scope, nil
		})
	}
	return &Place{self: typ, plain: scopeWith(typ.CelType()), optional: scopeWith(cel.OptionalType(typ.CelType()))}, nil
}

// MostInRequest returns how many such values the largest request could hold, with a comma after each.
func (p *Place) MostInRequest() uint64 {
	return uint64(celconfig.MaxRequestSizeBytes / (p.self.MinSerializedSize + 1))
}

// Judge compiles an expression. It is optional where its rule has `optionalOldSelf: true`.
func (p *Place) Judge(text string, want Result, isOptional bool) (Verdict, error) {
	asked := question{text, want, isOptional}
	return p.verdicts.Get(asked, func() (Verdict, error) { return p.judge(asked) })
}

func (p *Place) judge(asked question) (Verdict, error) {
	makeScope := p.plain
	if asked.isOptional {
		makeScope = p.optional
	}
	scope, err := makeScope()
	if err != nil {
		return Verdict{}, err
	}
	ast, faults, err := scope.compile(asked.text, asked.want)
	if err != nil || len(faults) > 0 {
		return Verdict{Faults: faults}, err
	}
	cost, err := scope.env.EstimateCost(ast, &library.CostEstimator{SizeEstimator: sizes{p.self}})
	return Verdict{UsesOldSelf: usesOldSelf(ast), Cost: cost.Max}, err
}

// sizes tells CEL's estimator how long the schema lets each string, list and map be.
type sizes struct{ self *k8scel.DeclType }

// EstimateSize implements checker.CostEstimator.
func (s sizes) EstimateSize(element checker.AstNode) *checker.SizeEstimate {
	path := element.Path()
	if len(path) == 0 {
		return nil
	}
	typ := s.self
	for _, step := range path[1:] {
		typ = stepInto(typ, step)
		if typ == nil {
			return nil
		}
	}
	return &checker.SizeEstimate{Max: uint64(typ.MaxElements)}
}

// EstimateCallCost implements checker.CostEstimator. Kubernetes' library has priced the calls already.
func (sizes) EstimateCallCost(string, string, *checker.AstNode, []checker.AstNode) *checker.CallEstimate {
	return nil
}

func stepInto(typ *k8scel.DeclType, step string) *k8scel.DeclType {
	switch step {
	case "@items", "@values":
		return typ.ElemType
	case "@keys":
		return typ.KeyType
	}
	if field := typ.Fields[step]; field != nil {
		return field.Type
	}
	return nil
}

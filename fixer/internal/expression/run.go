package expression

import (
	"errors"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/apiserver/pkg/cel/library"
	"k8s.io/apiserver/pkg/cel/openapi"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// CostLimit is the most that one run may cost, in CEL's own units. It is the server's limit too.
const CostLimit = 1_000_000

// ErrTooCostly ends a run that has reached CostLimit.
var ErrTooCostly = errors.New("it costs more than the limit")

// Program is an expression that is ready to run.
type Program struct {
	compiled cel.Program
	// UsesOldSelf is true where the expression looks at the object as it was before an update.
	UsesOldSelf bool
}

// untyped declares the variables without their types. A value brings its own type when the rule runs,
// so one program serves every place that has the same rule.
var untyped = sync.OnceValues(func() (*cel.Env, error) {
	return extended(cel.Variable(self, cel.DynType), cel.Variable(oldSelf, cel.DynType))
})

// programs is keyed by the text of each expression.
var programs Cache[string, *Program]

// Compile returns the program of an expression.
func Compile(text string) (*Program, error) {
	return programs.Get(text, func() (*Program, error) { return compile(text) })
}

func compile(text string) (*Program, error) {
	env, err := untyped()
	if err != nil {
		return nil, err
	}
	ast, issues, err := compileWithinLimits(env, text)
	if err != nil {
		return nil, err
	}
	if issues.Err() != nil {
		return nil, issues.Err()
	}
	compiled, err := env.Program(ast,
		cel.EvalOptions(cel.OptOptimize),
		cel.CostLimit(CostLimit),
		cel.CostTracking(&library.CostEstimator{}),
		cel.CostTrackerOptions(interpreter.PresenceTestHasCost(false)),
	)
	if err != nil {
		return nil, err
	}
	return &Program{compiled: compiled, UsesOldSelf: usesOldSelf(ast)}, nil
}

// Value is what a rule sees as `self`.
type Value struct{ cel ref.Val }

// ValueOf gives data the types of its schema. The root of an object has a header, whatever its schema says.
func ValueOf(data any, s *spec.Schema, isRoot bool) Value {
	if isRoot {
		s = common.WithTypeAndObjectMeta(s)
	}
	return Value{openapi.UnstructuredToVal(data, s)}
}

// Run returns the result of the program, as when an object is created, and what that has cost.
func (p *Program) Run(value Value) (result any, cost int, err error) {
	outcome, details, err := p.compiled.Eval(map[string]any{self: value.cel, oldSelf: types.OptionalNone})
	if spent := details.ActualCost(); spent != nil {
		cost = int(min(*spent, CostLimit))
	}
	switch {
	case err != nil && strings.Contains(err.Error(), "cost limit exceeded"):
		return nil, CostLimit, ErrTooCostly
	case err != nil:
		return nil, cost, err
	}
	return outcome.Value(), cost, nil
}

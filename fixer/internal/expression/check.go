package expression

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	k8scel "k8s.io/apiserver/pkg/cel"
)

// Result is the type that an expression must have.
type Result string

// The results, as a message names them.
const (
	Anything     Result = ""
	Bool         Result = "a boolean"
	String       Result = "a string"
	StringOrNull Result = "a string or null"
)

var resultTypes = map[Result][]*cel.Type{
	Bool:         {cel.BoolType},
	String:       {cel.StringType},
	StringOrNull: {cel.StringType, cel.NullType},
}

// Fault is why an expression is refused.
type Fault struct {
	Message string
	// Start and End are bytes of the expression. Both are 0 where the fault lies in the whole of it.
	Start, End int
	// Near lists the names that would compile in place of those bytes.
	Near []string
}

// Scope is what the expressions in one place can refer to.
type Scope struct {
	env   *cel.Env
	types []*k8scel.DeclType
	// exact is true where every type is the server's own. Elsewhere a `dyn` may stand for the type that is wanted.
	exact bool
}

// newScope declares some variables. The options come after them, and so may wrap their types.
func newScope(variables map[string]*k8scel.DeclType, options ...cel.EnvOption) (*Scope, error) {
	env, err := checking()
	if err != nil {
		return nil, err
	}
	scope := &Scope{}
	var declared []cel.EnvOption
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		scope.types = append(scope.types, variables[name])
		declared = append(declared, cel.Variable(name, variables[name].CelType()))
	}
	provider := k8scel.NewDeclTypeProvider(scope.types...)
	provider.SetRecognizeKeywordAsFieldName(true)
	provided, err := provider.EnvOptions(env.CELTypeProvider())
	if err != nil {
		return nil, err
	}
	scope.env, err = env.Extend(slices.Concat(provided, declared, options)...)
	return scope, err
}

// checking is the base with the server's checks of literals. Its functions are validated once, for all scopes.
var checking = sync.OnceValues(func() (*cel.Env, error) {
	return extended(
		cel.ASTValidators(cel.ValidateDurationLiterals(), cel.ValidateTimestampLiterals(), cel.ValidateRegexLiterals()),
		cel.EagerlyValidateDeclarations(true),
	)
})

// Check returns the faults of an expression.
func (s *Scope) Check(text string, want Result) ([]Fault, error) {
	_, faults, err := s.compile(text, want)
	return faults, err
}

func (s *Scope) compile(text string, want Result) (*cel.Ast, []Fault, error) {
	ast, issues, err := compileWithinLimits(s.env, text)
	if err != nil {
		return nil, nil, err
	}
	if issues.Err() != nil {
		var faults []Fault
		for _, complaint := range causes(issues) {
			faults = append(faults, s.explain(text, complaint))
		}
		return nil, faults, nil
	}
	got := ast.OutputType()
	isUnknown := !s.exact && (got.IsExactType(cel.DynType) || got.IsExactType(cel.AnyType))
	if want == Anything || isUnknown || slices.ContainsFunc(resultTypes[want], got.IsExactType) {
		return ast, nil, nil
	}
	name := strings.ReplaceAll(got.String(), selfType, self)
	return nil, []Fault{{Message: "its result is of type `" + name + "`, and must be " + string(want)}}, nil
}

package expressions

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/expression"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// site is a field of a built-in kind that holds an expression.
type site struct {
	want expression.Result
	// scope is nil for admission, where the variables depend on the policy.
	scope func() (*expression.Scope, error)
}

// sites is keyed by the type and the field.
var sites = map[string]site{
	"ApplyConfiguration.expression":   {want: expression.Anything},
	"AuditAnnotation.valueExpression": {want: expression.StringOrNull},
	"JSONPatch.expression":            {want: expression.Anything},
	"MatchCondition.expression":       {want: expression.Bool},
	"Validation.expression":           {want: expression.Bool},
	"Validation.messageExpression":    {want: expression.String},
	"Variable.expression":             {want: expression.Anything},

	"ClaimOrExpression.expression":         {expression.Anything, expression.Claims},
	"ClaimValidationRule.expression":       {expression.Bool, expression.Claims},
	"ExtraMapping.valueExpression":         {expression.Anything, expression.Claims},
	"PrefixedClaimOrExpression.expression": {expression.Anything, expression.Claims},
	"UserValidationRule.expression":        {expression.Bool, expression.User},
	"WebhookMatchCondition.expression":     {expression.Bool, expression.AccessReview},

	"CELDeviceSelector.expression":      {expression.Bool, expression.Device},
	"DeviceDerivedAttribute.expression": {expression.Anything, expression.Device},
}

func siteOf(n *tree.Node) (site, bool) {
	if n.Field == nil || n.Parent.Type == nil {
		return site{}, false
	}
	found, isKnown := sites[n.Parent.Type.Name+"."+n.Field.Name]
	return found, isKnown
}

func (s site) check(text string) ([]expression.Fault, error) {
	scope, err := s.scope()
	if err != nil {
		return nil, err
	}
	return scope.Check(text, s.want)
}

func checkBuiltIn(d *rule.Document, n *tree.Node) {
	found, isKnown := siteOf(n)
	// In a patch, the variables and the parameters may be declared in the base.
	dependsOnBase := d.Partial && found.scope == nil
	if !isKnown || dependsOnBase || rule.IsIgnoredByServer(n) || !mayCompile(d, n) {
		return
	}
	if found.scope == nil {
		found.scope = admissionAt(d, n).Scope
	}
	faults, err := found.check(n.Text())
	if err != nil {
		leaveOut(d, err)
	}
	for _, fault := range faults {
		reportFault(d, n, fault, whereDeclared[n.Text()[fault.Start:fault.End]])
	}
}

// whereDeclared explains the variables that only some expressions have.
var whereDeclared = map[string]string{
	"params":     "only a policy with a `paramKind` has it",
	"variables":  "it holds a policy's earlier `variables`, and a match condition has none",
	"authorizer": "admission has it, but for a `messageExpression`",
}

// admissionAt says what an expression of a policy or a webhook can refer to.
func admissionAt(d *rule.Document, n *tree.Node) expression.Admission {
	admission := expression.Admission{HasAuthorizer: n.Field.Name != "messageExpression"}
	spec := n.Parent
	for spec != nil && (spec.Type == nil || !strings.HasSuffix(spec.Type.Name, "AdmissionPolicySpec")) {
		spec = spec.Parent
	}
	if spec == nil {
		return admission
	}
	admission.HasParams = !d.Need(spec, "paramKind").IsNull()
	if n.In("MatchCondition") {
		return admission
	}
	admission.HasPatches = spec.Type.Name == "MutatingAdmissionPolicySpec"
	for _, variable := range d.Need(spec, "variables").Items() {
		if variable == n.Parent {
			break
		}
		admission.Variables = append(admission.Variables, d.Need(variable, "name").Text())
	}
	d.Spend(stepsPerByte * len(admission.Variables))
	return admission
}

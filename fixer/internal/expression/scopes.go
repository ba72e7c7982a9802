package expression

import (
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/ext"
	k8scel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/apiserver/pkg/cel/library"
	"k8s.io/apiserver/pkg/cel/mutation"
)

// This file has the variables of the expressions in built-in kinds, after the compilers of k8s.io/apiserver and
// k8s.io/dynamic-resource-allocation v0.37. Their fields are known by name, and each holds any value.

// object makes a type of which only the names of the fields are known.
func object(name string, fields ...string) *k8scel.DeclType {
	declared := map[string]*k8scel.DeclField{}
	for _, field := range fields {
		declared[field] = k8scel.NewDeclField(field, k8scel.DynType, false, nil, nil)
	}
	return k8scel.NewObjectType("kubernetes."+name, declared)
}

// scopeOf makes, on first use, a scope with one variable.
func scopeOf(name string, typ *k8scel.DeclType, options ...cel.EnvOption) func() (*Scope, error) {
	return sync.OnceValues(func() (*Scope, error) {
		return newScope(map[string]*k8scel.DeclType{name: typ}, options...)
	})
}

// Claims returns the scope of an authenticator's claim rules and mappings.
var Claims = scopeOf("claims", k8scel.DynType)

// User returns the scope of an authenticator's user rules.
var User = scopeOf("user", object("UserInfo", "username", "uid", "groups", "extra"))

// AccessReview returns the scope of an authorizer's conditions.
var AccessReview = scopeOf("request",
	object("SubjectAccessReviewSpec", "resourceAttributes", "nonResourceAttributes", "user", "groups", "extra", "uid"))

// Device returns the scope of a selector of devices.
var Device = scopeOf("device",
	object("DRADevice", "driver", "attributes", "capacity", "allowMultipleAllocations"),
	ext.Bindings(ext.BindingsVersion(0)))

const admissionRequestFields = "kind resource subResource requestKind requestResource requestSubResource " +
	"name namespace operation userInfo dryRun options"

// Admission says what an expression of an admission policy or webhook has, besides the request and its objects.
type Admission struct {
	HasParams, HasAuthorizer bool
	// HasPatches is true where the expression can build an `Object` or a `JSONPatch`.
	HasPatches bool
	// Variables names the fields of `variables`. With none there is no such variable.
	Variables []string
}

// Scope returns the scope of such an expression.
func (a Admission) Scope() (*Scope, error) {
	variables := map[string]*k8scel.DeclType{
		"object":          k8scel.DynType,
		"oldObject":       k8scel.DynType,
		"namespaceObject": object("Namespace", "metadata", "spec", "status"),
		"request":         object("AdmissionRequest", strings.Fields(admissionRequestFields)...),
	}
	if a.HasParams {
		variables["params"] = k8scel.DynType
	}
	if len(a.Variables) > 0 {
		variables["variables"] = object("variables", a.Variables...)
	}
	var options []cel.EnvOption
	if a.HasAuthorizer {
		options = append(options,
			cel.Variable("authorizer", library.AuthorizerType),
			cel.Variable("authorizer.requestResource", library.ResourceCheckType))
	}
	if a.HasPatches {
		options = append(options, common.ResolverEnvOption(&mutation.DynamicTypeResolver{}), library.JSONPatch())
	}
	return newScope(variables, options...)
}

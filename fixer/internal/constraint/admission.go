package constraint

import "slices"

// These tables follow pkg/apis/admissionregistration/validation in Kubernetes 1.25 to 1.37.

func webhooks() table {
	const longestWait = 30 // seconds
	hook := slices.Concat(reviewVersions("admissionReviewVersions"), matchConditions(), []*Constraint{
		formed(webhookName, "name"),
		never("sideEffects", "Some", "Unknown").instead("NoneOnDryRun", "None").Saying("Unsupported value").
			Helping("a webhook must promise to change nothing on a dry run"),
		chosen("failurePolicy", "Fail", "Ignore"),
		chosen("matchPolicy", "Equivalent", "Exact"),
		between(1, longestWait, "timeoutSeconds").Saying("the timeout value must be between 1 and 30 seconds"),
	})
	return table{
		"admissionregistration.ValidatingWebhookConfiguration": {unique("webhooks", "name")},
		"admissionregistration.MutatingWebhookConfiguration":   {unique("webhooks", "name")},
		"admissionregistration.ValidatingWebhook":              hook,
		"admissionregistration.MutatingWebhook": append(slices.Clone(hook),
			chosen("reinvocationPolicy", "Never", "IfNeeded"),
		),
		"admissionregistration.WebhookClientConfig": webhookClient(),
		"admissionregistration.RuleWithOperations":  admissionRule(),
		"admissionregistration.MatchCondition": {
			required("name", "expression"),
			formed(qualifiedName, "name"),
		},
	}
}

// reviewVersions is for the versions of a review that a webhook understands.
func reviewVersions(list string) []*Constraint {
	const unknown = "must include at least one of v1, v1beta1"
	return []*Constraint{
		unique(list).Saying("duplicate version"),
		formed(letterLabel, list).When(unsaid(is(list, "v1", "v1beta1"))),
		among(list, "v1", "v1beta1").When(unsaid(isNot(list, "v1", "v1beta1"))).Saying(unknown),
	}
}

// webhookClient follows pkg/util/webhook in k8s.io/apiserver, which a CRD's conversion shares.
func webhookClient() []*Constraint {
	return []*Constraint{
		exactlyOne("service", "url").EvenIfEmpty().Saying("exactly one of url or service is required"),
		formed(webhookURL, "url").When(unsaid(lacks("service"))).EvenIfEmpty(),
		never("service.port", "0").Saying(notAPort),
		formed(webhookPath, "service.path"),
	}
}

func matchConditions() []*Constraint {
	return []*Constraint{
		atMostLong(mostMatchConditions, "matchConditions"),
		unique("matchConditions", "name"),
	}
}

func admissionRule() []*Constraint {
	return []*Constraint{
		required("operations", "apiGroups", "apiVersions", "resources"),
		wildcardAlone("operations", "apiGroups", "apiVersions"),
		apart("resources", "*/*").Saying("if '*/*' is present, must not specify other resources"),
		formed(someText, "apiVersions", "resources"),
		chosen("scope", "Cluster", "Namespaced", "*"),
	}
}

func admissionPolicies() table {
	const (
		mostAuditAnnotations = 20
		longestAuditValue    = 5 * 1024
	)
	policy := append(matchConditions(),
		required("matchConstraints.resourceRules"),
		chosen("failurePolicy", "Fail", "Ignore"),
	)
	binding := []*Constraint{required("policyName"), formed(dnsSubdomain, "policyName")}
	isMutating := ofKind("MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding")
	isPastAlpha := unsaid(isNot("/apiVersion", "admissionregistration.k8s.io/v1alpha1"))
	return table{
		"admissionregistration.ValidatingAdmissionPolicy":        {required("spec")},
		"admissionregistration.ValidatingAdmissionPolicyBinding": {required("spec")},
		"admissionregistration.MutatingAdmissionPolicy":          {required("spec")},
		"admissionregistration.MutatingAdmissionPolicyBinding":   {required("spec")},
		"admissionregistration.ValidatingAdmissionPolicySpec": append(slices.Clone(policy),
			atLeastOne("validations", "auditAnnotations").
				Saying("validations or auditAnnotations must contain at least one item"),
			atMostLong(mostAuditAnnotations, "auditAnnotations").Saying("must not have more than 20 auditAnnotations"),
			unique("auditAnnotations", "key"),
		),
		"admissionregistration.MutatingAdmissionPolicySpec": append(slices.Clone(policy),
			required("mutations", "reinvocationPolicy"),
		),
		"admissionregistration.ValidatingAdmissionPolicyBindingSpec": append(slices.Clone(binding),
			required("validationActions").Since(127).Saying("at least one validation action is required").
				Helping("`validationActions: [Deny]` enforces the policy"),
			unique("validationActions"),
			apart("validationActions", "Deny", "Warn").Saying("must not contain both Deny and Warn"),
		),
		"admissionregistration.MutatingAdmissionPolicyBindingSpec": binding,
		"admissionregistration.MatchResources": {
			chosen("matchPolicy", "Equivalent", "Exact"),
		},
		"admissionregistration.NamedRuleWithOperations": append(admissionRule(),
			formed(pathSegment, "resourceNames"),
			unique("resourceNames"),
			never("operations", "DELETE").When(isMutating, not(under("excludeResourceRules"))).
				Saying("Unsupported value"),
		),
		"admissionregistration.ParamKind": {
			required("apiVersion", "kind"),
			formed(groupVersion, "apiVersion"),
			formed(kindName, "kind"),
		},
		"admissionregistration.ParamRef": {
			atLeastOne("name", "selector").Since(128).Saying("one of name or selector must be specified"),
			atMostOne("name", "selector").Saying("name and selector are mutually exclusive"),
			formed(pathSegment, "name"),
			required("parameterNotFoundAction").When(isPastAlpha).Helping("add it, as `Deny` or `Allow`"),
			among("parameterNotFoundAction", "Allow", "Deny"),
		},
		"admissionregistration.Validation": {
			required("expression").Saying("expression is not specified"),
			formed(oneLine, "message"),
			chosen("reason", "Invalid", "Forbidden", "RequestEntityTooLarge"),
		},
		"admissionregistration.Variable": {
			required("name", "expression").Saying("is not specified"),
			formed(celIdentifier, "name"),
		},
		"admissionregistration.AuditAnnotation": {
			required("key").Saying(emptyQualifiedName),
			formed(labelValue, "key").Saying("key: Invalid value"),
			required("valueExpression").Saying("valueExpression is not specified"),
			atMostLong(longestAuditValue, "valueExpression").Saying("must not exceed 5120 bytes in length"),
		},
		"admissionregistration.Mutation": {
			required("patchType"),
			required("jsonPatch.expression").When(is("patchType", "JSONPatch")),
			required("applyConfiguration.expression").When(is("patchType", "ApplyConfiguration")),
			forbidden("applyConfiguration").When(is("patchType", "JSONPatch")).Saying("must not be specified when"),
			forbidden("jsonPatch").When(is("patchType", "ApplyConfiguration")).Saying("must not be specified when"),
		},
	}
}

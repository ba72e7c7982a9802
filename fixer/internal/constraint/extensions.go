package constraint

// definitions follows pkg/apis/apiextensions/validation in k8s.io/apiextensions-apiserver, 1.25 to 1.37.
// A CRD's schema is large and its demands reach across levels, so package rules/crd checks that.
func definitions() table {
	const (
		longestWarning       = 256
		mostSelectableFields = 8
		mustBeOneOf          = "must be one of"
	)
	approval := annotation("api-approved.kubernetes.io")
	isProtected := hasForm("spec.group", protectedGroup)
	const needsApproval = "protected groups must have approval annotation"
	usesWebhook := is("strategy", "Webhook")
	return table{
		"apiextensions.CustomResourceDefinition": {
			onPaths(Presence{MayBeEmpty: true}, approval).When(isProtected).Saying(needsApproval).
				Helping("the groups under k8s.io and kubernetes.io belong to Kubernetes; use a domain of your own"),
			onPaths(Shape{Form: approvalNote}, approval).When(unsaid(isProtected)).Saying(needsApproval),
		},
		"apiextensions.CustomResourceDefinitionSpec": {
			formed(customGroup, "group"),
			unique("versions", "name").Saying("must contain unique version names"),
			forbidden("preserveUnknownFields").Saying("cannot set to true").
				Helping("put `x-kubernetes-preserve-unknown-fields: true` in each version's schema instead"),
		},
		"apiextensions.CustomResourceDefinitionNames": {
			formed(letterLabel, "plural", "singular", "shortNames", "categories"),
			formed(kindName, "kind", "listKind"),
		},
		"apiextensions.CustomResourceDefinitionVersion": {
			formed(letterLabel, "name"),
			unwritten("deprecationWarning").When(isNot("deprecated", "true")).
				Saying("can only be set for deprecated versions"),
			On(Length{Least: 1, Most: longestWarning}, "deprecationWarning").
				Saying("deprecationWarning: Invalid value"),
			formed(printableText, "deprecationWarning"),
			atMostLong(mostSelectableFields, "selectableFields"),
			unique("selectableFields", "jsonPath"),
		},
		"apiextensions.CustomResourceValidation": {
			required("openAPIV3Schema"),
		},
		"apiextensions.SelectableField": {
			required("jsonPath"),
		},
		"apiextensions.CustomResourceColumnDefinition": {
			among("type", "string", "integer", "number", "boolean", "date").Saying(mustBeOneOf),
			among("format", "int32", "int64", "float", "double", "byte", "date", "date-time", "password").
				Saying(mustBeOneOf),
			formed(jsonPathUnder("must be a simple json path starting with .", "."), "jsonPath"),
		},
		"apiextensions.CustomResourceSubresourceScale": {
			required("specReplicasPath", "statusReplicasPath"),
			formed(jsonPathUnder("json path", ".spec."), "specReplicasPath"),
			formed(jsonPathUnder("json path", ".status."), "statusReplicasPath"),
			formed(jsonPathUnder("json path", ".spec.", ".status."), "labelSelectorPath"),
		},
		"apiextensions.CustomResourceConversion": {
			required("strategy"),
			required("webhook").When(usesWebhook).Saying("required when strategy is set to Webhook"),
			forbidden("webhook.clientConfig", "webhook.conversionReviewVersions").When(is("strategy", "None")).
				Saying("should not be set when strategy is not set to Webhook"),
		},
		"apiextensions.WebhookConversion": append(reviewVersions("conversionReviewVersions"),
			required("clientConfig", "conversionReviewVersions").When(is("../strategy", "Webhook")),
		),
		"apiextensions.WebhookClientConfig": webhookClient(),
		"apiextensions.ServiceReference": {
			required("name", "namespace"),
		},
		"apiextensions.ValidationRule": {
			required("rule").Saying("rule is not specified"),
			required("message").When(unsaid(hasForm("rule", severalLines))).
				Saying("message must be specified if rule contains line breaks").
				Helping("a rule of several lines cannot serve as its own message"),
			formed(oneLine, "message"),
			chosen("reason", "FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"),
		},
	}
}

// apiServices follows pkg/apis/apiregistration/validation in k8s.io/kube-aggregator, 1.25 to 1.37.
func apiServices() table {
	const (
		highestGroupPriority   = 20000
		highestVersionPriority = 1000
		positiveAndBelow       = "must be positive and less than"
	)
	return table{
		"apiregistration.APIService": {
			required("spec"),
		},
		"apiregistration.APIServiceSpec": {
			required("version").Saying("a DNS-1035 label must consist of"),
			required("group").When(unsaid(isNot("version", "v1"))).Saying("only v1 may have an empty group"),
			formed(apiGroup, "group"),
			formed(letterLabel, "version"),
			required("groupPriorityMinimum", "versionPriority").Saying(positiveAndBelow),
			between(1, highestGroupPriority, "groupPriorityMinimum").Saying(positiveAndBelow),
			between(1, highestVersionPriority, "versionPriority").Saying(positiveAndBelow),
			forbidden("caBundle", "insecureSkipTLSVerify").When(lacks("service")).
				Saying("local APIServices may not have"),
			forbidden("insecureSkipTLSVerify").When(has("service"), has("caBundle")).
				Saying("may not be true if caBundle is present"),
		},
		"apiregistration.ServiceReference": {
			never("port", "0").Saying(notAPort),
			required("name", "namespace"),
		},
	}
}

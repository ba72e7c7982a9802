package constraint

// roles follows pkg/apis/rbac/validation in Kubernetes 1.25 to 1.37.
func roles() table {
	ownGroup := among("apiGroup", "rbac.authorization.k8s.io").Formerly(InvalidCombination)
	isClusterWide := unsaid(ofKind("ClusterRole"))
	return table{
		"rbac.PolicyRule": {
			forbidden("nonResourceURLs").When(ofKind("Role")).
				Saying("namespaced rules cannot apply to non-resource URLs").
				Helping("only a ClusterRole can grant a URL"),
			forbidden("apiGroups", "resources", "resourceNames").When(isClusterWide, has("nonResourceURLs")).
				Saying("rules cannot apply to both regular resources and non-resource URLs").
				Helping("give the URLs a rule of their own"),
		},
		"rbac.AggregationRule": {
			required("clusterRoleSelectors").Saying("at least one clusterRoleSelector required"),
		},
		"rbac.RoleRef": {
			never("kind", "Role").instead("ClusterRole").When(ofKind("ClusterRoleBinding")).Saying("Unsupported value").
				Helping("only a RoleBinding can grant a Role"),
			formed(pathSegment, "name"),
			ownGroup,
		},
		"rbac.Subject": {
			formed(localName, "name").When(unsaid(is("kind", "ServiceAccount"))),
			ownGroup.When(unsaid(is("kind", "User", "Group"))),
			forbidden("apiGroup").When(is("kind", "ServiceAccount")).Formerly(InvalidCombination).
				Saying("Unsupported value").Helping("a ServiceAccount is in the core group, so it takes no `apiGroup`"),
		},
	}
}

// signingRequests follows pkg/apis/certificates/validation in Kubernetes 1.25 to 1.37.
func signingRequests() table {
	const shortestLife = 600 // seconds
	return table{
		"certificates.CertificateSigningRequest": {
			required("spec"),
		},
		"certificates.CertificateSigningRequestSpec": {
			formed(signingRequest, "request").Helping("`base64 -w0 FILE.csr` gives it"),
			formed(signerName, "signerName"),
			unique("usages"),
			atLeast(shortestLife, "expirationSeconds").Saying("may not specify a duration less than 600 seconds"),
		},
		"certificates.ClusterTrustBundleSpec": {
			required("trustBundle").Saying("at least one trust anchor must be provided"),
			formed(certificates, "trustBundle").Saying("at least one trust anchor must be provided"),
			formed(signerName, "signerName"),
		},
	}
}

// flowSchemas follows pkg/apis/flowcontrol/validation in Kubernetes 1.25 to 1.37.
func flowSchemas() table {
	const lastPrecedence = 10000
	verbs := among("verbs",
		"*", "get", "list", "watch", "create", "update", "patch", "delete", "deletecollection", "proxy").
		Saying("Unsupported value")
	return table{
		"flowcontrol.FlowSchema": {
			required("spec").Saying("must reference a priority level"),
		},
		"flowcontrol.FlowSchemaSpec": {
			required("priorityLevelConfiguration.name").Saying("must reference a priority level"),
			formed(dnsSubdomain, "priorityLevelConfiguration.name"),
			zeroOrBetween(1, lastPrecedence, "matchingPrecedence").Saying("matchingPrecedence: Invalid value"),
			never("matchingPrecedence", "1").When(unsaid(isNot("/metadata.name", "exempt"))).
				Helping("that is kept for the schema named `exempt`; start at 2").
				Saying("only the schema named 'exempt' may have matchingPrecedence 1"),
		},
		"flowcontrol.FlowDistinguisherMethod": {
			required("type").Saying("Unsupported value"),
			among("type", "ByUser", "ByNamespace").Saying("Unsupported value"),
		},
		"flowcontrol.PolicyRulesWithSubjects": {
			required("subjects").Saying("subjects must contain at least one value"),
			atLeastOne("resourceRules", "nonResourceRules").
				Saying("at least one of resourceRules and nonResourceRules"),
		},
		"flowcontrol.Subject": {
			required("kind").Saying("Unsupported value"),
			among("kind", "ServiceAccount", "User", "Group"),
			required("serviceAccount").When(is("kind", "ServiceAccount")),
			required("user").When(is("kind", "User")),
			required("group").When(is("kind", "Group")),
			forbidden("user", "group").When(is("kind", "ServiceAccount")),
			forbidden("serviceAccount", "group").When(is("kind", "User")),
			forbidden("serviceAccount", "user").When(is("kind", "Group")),
		},
		"flowcontrol.UserSubject":  {required("name")},
		"flowcontrol.GroupSubject": {required("name")},
		"flowcontrol.ServiceAccountSubject": {
			required("name", "namespace"),
			formed(orWildcard(dnsSubdomain), "name"),
			formed(dnsLabel, "namespace"),
		},
		"flowcontrol.ResourcePolicyRule": {
			required("verbs", "apiGroups", "resources"),
			verbs,
			wildcardAlone("verbs", "apiGroups", "resources", "namespaces"),
			required("namespaces").When(isNot("clusterScope", "true")).
				Saying("resource rules that are not cluster scoped must supply at least one namespace"),
			formed(orWildcard(dnsLabel), "namespaces"),
		},
		"flowcontrol.NonResourcePolicyRule": {
			required("verbs", "nonResourceURLs"),
			verbs,
			wildcardAlone("verbs", "nonResourceURLs"),
			formed(orWildcard(flowPath), "nonResourceURLs"),
		},
	}
}

// priorityLevels follows pkg/apis/flowcontrol/validation in Kubernetes 1.25 to 1.37.
func priorityLevels() table {
	const (
		mostQueues  = 10000000
		defaultHand = 8
		// The default number of queues is 64, and dealing more than this from them needs over 60 bits.
		largestDefaultHand = 10
		notNegative        = "must be a non-negative integer"
		onlyExempt         = "must be 'Exempt' if and only if `name` is 'exempt'"
	)
	preserveZero := annotation("flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares")
	return table{
		"flowcontrol.PriorityLevelConfiguration": {
			required("spec").Saying("Unsupported value"),
			onPaths(Absence{EvenEmpty: true}, preserveZero).
				When(unsaid(is("apiVersion", "flowcontrol.apiserver.k8s.io/v1"))).
				Saying("annotation '…' is forbidden").Helping("remove it: in this version 0 shares mean none"),
		},
		"flowcontrol.PriorityLevelConfigurationSpec": {
			required("type").Saying("Unsupported value"),
			among("type", "Limited", "Exempt"),
			never("type", "Exempt").When(isNot("/metadata.name", "exempt")).Saying(onlyExempt),
			never("type", "Limited").When(is("/metadata.name", "exempt")).Saying(onlyExempt),
			required("limited").When(is("type", "Limited")).Saying("must not be empty when type is Limited"),
			forbidden("exempt").When(is("type", "Limited")).Saying("must be nil if the type is Limited"),
			forbidden("limited").When(is("type", "Exempt"), is("/metadata.name", "exempt")).
				Saying("must be nil if the type is not Limited"),
		},
		"flowcontrol.LimitedPriorityLevelConfiguration": {
			required("limitResponse").Saying("Unsupported value"),
			atLeast(0, "nominalConcurrencyShares", "assuredConcurrencyShares", "borrowingLimitPercent").
				Saying(notNegative),
			between(0, hundredPercent, "lendablePercent"),
		},
		"flowcontrol.ExemptPriorityLevelConfiguration": {
			atLeast(0, "nominalConcurrencyShares").Saying(notNegative),
			between(0, hundredPercent, "lendablePercent"),
		},
		"flowcontrol.LimitResponse": {
			required("type").Saying("Unsupported value"),
			among("type", "Queue", "Reject"),
			required("queuing").When(is("type", "Queue")).Helping("`queuing: {}` asks for the defaults"),
			forbidden("queuing").When(is("type", "Reject")),
		},
		"flowcontrol.QueuingConfiguration": {
			atLeast(0, "queueLengthLimit", "handSize").Saying("must be positive"),
			zeroOrBetween(1, mostQueues, "queues").Saying("queues: Invalid value"),
			notAbove("handSize", "queues").When(unsaid(isNot("queues", "0"))).
				Saying("should not be greater than queues"),
			zeroOrBetween(defaultHand, mostQueues, "queues").When(is("handSize", "", "0")).
				Saying("should not be greater than queues").
				Helping("`handSize` is 8 by default, and may not exceed it"),
			atMost(largestDefaultHand, "handSize").When(is("queues", "", "0", "64")).Saying("required entropy bits"),
		},
	}
}

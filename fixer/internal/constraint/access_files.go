package constraint

import "strings"

// These tables follow pkg/apis/apiserver/validation in k8s.io/apiserver, 1.29 to 1.37.

const (
	mostAuthenticators  = 64
	mostMatchConditions = 64
	longestWebhookWait  = 30 // seconds

	claimAndExpression = "claim and expression can't both be set"
	claimOrExpression  = "claim or expression is required"
)

func authentication() table {
	return table{
		"apiserver.AuthenticationConfiguration": {
			atMostLong(1, "jwt").Until(129),
			atMostLong(mostAuthenticators, "jwt"),
			unique("jwt", "issuer.url"),
			unique("jwt", "issuer.discoveryURL"),
		},
		"apiserver.AnonymousAuthConfig": {
			forbidden("conditions").When(isNot("enabled", "true")).
				Saying("enabled should be set to true when conditions are defined"),
		},
		"apiserver.JWTAuthenticator": {
			required("issuer", "claimMappings"),
			unique("claimValidationRules", "claim"),
			unique("claimValidationRules", "expression"),
			unique("userValidationRules", "expression"),
		},
		"apiserver.Issuer": {
			required("url", "audiences"),
			formed(plainHTTPS, "url", "discoveryURL"),
			formed(certificates, "certificateAuthority").Helping("this field holds the certificate itself, and no path"),
			unique("audiences"),
			among("audienceMatchPolicy", "MatchAny").Saying("audienceMatchPolicy must be"),
			atMostLong(1, "audiences").When(lacks("audienceMatchPolicy")).
				Saying("audienceMatchPolicy must be MatchAny for multiple audiences").
				Helping("add `audienceMatchPolicy: MatchAny`"),
			among("egressSelectorType", "controlplane", "cluster").Saying("egress selector must be either"),
		},
		"apiserver.ClaimValidationRule": {
			atLeastOne("claim", "expression").Saying(claimOrExpression),
			atMostOne("claim", "expression").Saying(claimAndExpression),
			forbidden("message").When(has("claim"), lacks("expression")).Saying("when claim is set"),
			forbidden("requiredValue").When(has("expression"), lacks("claim")).Saying("when expression is set"),
		},
		"apiserver.ClaimMappings": {
			atLeastOne("username.claim", "username.expression").Saying(claimOrExpression),
			unique("extra", "key"),
		},
		"apiserver.PrefixedClaimOrExpression": {
			atMostOne("claim", "expression").Saying(claimAndExpression),
			written("prefix").When(has("claim"), lacks("expression")).
				Saying("prefix is required when claim is set").
				Helping("`prefix: \"\"` asks for none"),
			unwritten("prefix").When(has("expression"), lacks("claim")).Saying("when expression is set"),
		},
		"apiserver.ClaimOrExpression": {
			atMostOne("claim", "expression").Saying(claimAndExpression),
		},
		"apiserver.ExtraMapping": {
			required("key", "valueExpression"),
			formed(domainPrefixedPath, "key"),
		},
		"apiserver.UserValidationRule": {
			required("expression"),
		},
	}
}

func authorization() table {
	return table{
		"apiserver.AuthorizationConfiguration": {
			required("authorizers").Saying("at least one authorization mode must be defined"),
			unique("authorizers", "name"),
		},
		"apiserver.AuthorizerConfiguration": {
			required("type", "name"),
			among("type", "Node", "RBAC", "Webhook", "ABAC", "AlwaysAllow", "AlwaysDeny"),
			formed(dnsSubdomain, "name").When(is("type", "Webhook")),
			namedAfter("Node"),
			namedAfter("RBAC"),
			namedAfter("ABAC"),
			namedAfter("AlwaysAllow"),
			namedAfter("AlwaysDeny"),
			required("webhook").When(is("type", "Webhook")).Saying("required when type=Webhook"),
			forbidden("webhook").When(is("type", "Node", "RBAC", "ABAC", "AlwaysAllow", "AlwaysDeny")).
				Saying("may only be specified when type=Webhook"),
		},
		"apiserver.WebhookConfiguration": {
			required("timeout", "subjectAccessReviewVersion", "failurePolicy", "connectionInfo"),
			On(Bounds{High: longestWebhookWait, ExcludesLow: true}, "timeout").Saying("must be > 0s and <= 30s"),
			atLeast(0, "authorizedTTL", "unauthorizedTTL").Saying("must be > 0s"),
			among("subjectAccessReviewVersion", "v1", "v1beta1"),
			among("matchConditionSubjectAccessReviewVersion", "v1"),
			required("matchConditionSubjectAccessReviewVersion").When(has("matchConditions")),
			among("failurePolicy", "NoOpinion", "Deny"),
			atMostLong(mostMatchConditions, "matchConditions"),
			unique("matchConditions", "expression"),
		},
		"apiserver.WebhookMatchCondition": {
			required("expression"),
		},
		"apiserver.WebhookConnectionInfo": {
			required("type"),
			among("type", "KubeConfigFile", "InClusterConfig"),
			required("kubeConfigFile").When(is("type", "KubeConfigFile")),
			unwritten("kubeConfigFile").When(is("type", "InClusterConfig")).
				Saying("can only be set when type=KubeConfigFile"),
			formed(absolutePath, "kubeConfigFile"),
		},
	}
}

// namedAfter says that an authorizer which can occur only once has its type for its name.
func namedAfter(authorizer string) *Constraint {
	name := strings.ToLower(authorizer)
	return among("name", name).When(is("type", authorizer)).Saying("expected name " + name + " for authorizer")
}

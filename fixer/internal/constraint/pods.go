package constraint

import "math"

// The tables of pods follow pkg/apis/core/validation and pkg/api/pod/warnings.go in Kubernetes 1.25 to 1.37.

const (
	longestHostname = 64
	// emptyQualifiedName is what the server says of a key that is left out.
	emptyQualifiedName = "name part must be non-empty"
)

func pods() table {
	isPod := ofKind("Pod")
	return table{
		"core.PodSpec": {
			unique("containers", "name").Formerly(InvalidCombination),
			unique("initContainers", "name").Formerly(InvalidCombination),
			disjoint("containers.name", "initContainers.name").Formerly(InvalidCombination),
			unique("volumes", "name").Formerly(InvalidCombination),
			forbidden("ephemeralContainers").When(isPod).
				Saying("cannot be set on create").Helping("`kubectl debug` adds one to a pod that runs"),
			forbidden("ephemeralContainers").When(not(isPod)).
				Saying("ephemeral containers not allowed in pod template"),

			formed(dnsSubdomain, "nodeName", "priorityClassName"),
			formed(dnsSubdomain, "serviceAccount").When(unsaid(lacks("serviceAccountName"))),
			formed(dnsSubdomain, "runtimeClassName").EvenIfEmpty(),
			among("preemptionPolicy", "PreemptLowerPriority", "Never").EvenIfEmpty(),
			between(1, math.MaxInt32, "activeDeadlineSeconds"),
			atLeast(0, "terminationGracePeriodSeconds").Warning().
				Saying("negative values are invalid and will be treated as 1"),
			atLeast(0, "overhead.*"),
			unique("imagePullSecrets", "name").Warning().Saying("duplicate name"),

			unique("schedulingGates", "name"),
			forbidden("nodeName").When(isPod, has("schedulingGates")).Since(127).
				Saying("cannot be set until all schedulingGates have been cleared"),

			unique("resourceClaims", "name"),
			claimedBy("containers"),
			claimedBy("initContainers"),
			unwritten("resources.claims").Saying("claims may not be set for Resources at pod-level"),
		},
		"core.LocalObjectReference": {
			required("name").When(under("imagePullSecrets"), unsaid(not(ofKind("ServiceAccount")))).
				Warning().Saying("invalid empty name"),
		},
		"core.PodReadinessGate": {
			required("conditionType").Saying(emptyQualifiedName),
			formed(qualifiedName, "conditionType"),
		},
		"core.PodSchedulingGate": {
			required("name").Saying(emptyQualifiedName),
			formed(qualifiedName, "name"),
		},
		"core.PodResourceClaim": {
			required("name"),
			formed(dnsLabel, "name"),
			atLeastOne("resourceClaimName", "resourceClaimTemplateName").When(unsaid(lacks("source"))).
				Saying("must specify one of: `resourceClaimName`, `resourceClaimTemplateName`"),
			atMostOne("resourceClaimName", "resourceClaimTemplateName").
				Saying("at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified"),
			formed(dnsSubdomain, "resourceClaimName", "resourceClaimTemplateName"),
		},
	}
}

func claimedBy(containers string) *Constraint {
	return naming("claim", containers+".resources.claims.name", "resourceClaims.name").
		Saying("must be one of the names in pod.spec.resourceClaims")
}

const (
	mostNameservers = 3
	mostSearches    = 32
	// mostSearchesOnce held before the feature gate ExpandedDNSConfig.
	mostSearchesOnce = 6
)

func podDNS() table {
	const whenNone = "when `dnsPolicy` is None"
	return table{
		"core.PodSpec": {
			formed(dnsLabel, "subdomain"),
			required("dnsConfig").When(is("dnsPolicy", "None")).Saying("must provide `dnsConfig` " + whenNone),
			unique("hostAliases", "ip").Warning().
				Saying("duplicate ip").Helping("list all the names of an address in one item"),
			formed(dnsSubdomain, "hostnameOverride").EvenIfEmpty(),
			atMostLong(longestHostname, "hostnameOverride"),
			unwritten("hostnameOverride").When(is("setHostnameAsFQDN", "true")).
				Saying("may not be specified when setHostnameAsFQDN is true"),
			unwritten("hostnameOverride").When(is("hostNetwork", "true"), unsaid(isNot("setHostnameAsFQDN", "true"))).
				Saying("may not be specified when hostNetwork is true"),
		},
		"core.PodDNSConfig": {
			required("nameservers").When(is("../dnsPolicy", "None")).
				Saying("must provide at least one DNS nameserver " + whenNone),
			atMostLong(mostNameservers, "nameservers").Saying("must not have more than 3 nameservers"),
			formed(ipAddress, "nameservers"),
			atMostLong(mostSearches, "searches").Saying("must not have more than 32 search paths"),
			atMostLong(mostSearchesOnce, "searches").Until(125).Saying("must not have more than 6 search paths"),
			formed(searchDomain, "searches"),
			formed(olderSearchDomain, "searches").Until(132),
		},
		"core.PodDNSConfigOption": {
			required("name").Saying("must not be empty"),
		},
		"core.HostAlias": {
			formed(ipAddress, "ip"),
			formed(dnsSubdomain, "hostnames"),
		},
	}
}

package constraint

const (
	// firstWithStrictAddresses is the release that turns StrictIPCIDRValidation on.
	firstWithStrictAddresses = 136
	lastPort                 = 65535
	longestAffinity          = 86400 // seconds

	notAPort         = "must be between 1 and 65535"
	onlyForBalancers = "may only be used when `type` is 'LoadBalancer'"
)

// unambiguous is for the older fields of addresses, which took forms that programs read differently.
func unambiguous(form *Form, paths ...string) *Constraint {
	return formed(form, paths...).RefusedSince(firstWithStrictAddresses)
}

// services follows pkg/apis/core/validation and pkg/api/service in Kubernetes 1.25 to 1.37.
func services() table {
	sourceRanges := annotation("service.beta.kubernetes.io/load-balancer-source-ranges")
	usesAnnotation := unsaid(lacks("spec.loadBalancerSourceRanges"))
	topologyMode := annotation("service.kubernetes.io/topology-mode")
	topologyHints := annotation("service.kubernetes.io/topology-aware-hints")
	all := table{
		"core.Service": {
			onPaths(Shape{Form: cidrList}, sourceRanges).When(unsaid(is("spec.type", "LoadBalancer")), usesAnnotation),
			onPaths(Absence{EvenEmpty: true}, sourceRanges).
				When(unsaid(has("spec")), isNot("spec.type", "LoadBalancer"), usesAnnotation).
				Saying(onlyForBalancers),
			onPaths(Agreement{}, topologyMode, topologyHints).Since(127).Saying("must match annotations"),
		},
		"core.ServicePort": {
			formed(qualifiedName, "appProtocol").EvenIfEmpty(),
		},
		"core.ServiceSpec": {
			unique("ports", "name").Formerly(InvalidCombination),
			uniqueWhereSet("ports", "port", "protocol", "TCP"),
			uniqueWhereSet("ports", "nodePort", "protocol", "TCP"),
			between(1, longestAffinity, "sessionAffinityConfig.clientIP.timeoutSeconds").
				When(unsaid(is("sessionAffinity", "ClientIP"))).Saying("must be greater than 0 and less than 86400"),
			chosen("internalTrafficPolicy", "Cluster", "Local"),
			chosen("trafficDistribution", "PreferClose", "PreferSameZone", "PreferSameNode"),
			never("trafficDistribution", "PreferSameZone", "PreferSameNode").instead("PreferClose").Until(133).
				Saying("Unsupported value"),
		},
	}
	all["core.ServiceSpec"] = append(all["core.ServiceSpec"], serviceAddresses()...)
	all["core.ServiceSpec"] = append(all["core.ServiceSpec"], serviceTypes()...)
	return all
}

func serviceAddresses() []*Constraint {
	const needsDualStack = "must be 'RequireDualStack' or 'PreferDualStack' when multiple"
	oneFamily := atMostLong(1, "ipFamilies", "clusterIPs").Saying(needsDualStack).
		Helping("for both families, set `ipFamilyPolicy` to `PreferDualStack` or `RequireDualStack`")
	hasAddress := unsaid(isNot("type", "ExternalName"))
	return []*Constraint{
		formed(addressOrNone, "clusterIP", "clusterIPs"),
		required("clusterIP").When(has("clusterIPs"), hasAddress).
			Saying("must be empty when `clusterIP` is not specified"),
		same("clusterIP", "clusterIPs").When(unsaid(hasForm("clusterIP", addressOrNone))).
			Saying("first value must match `clusterIP`"),
		apart("clusterIPs", "None").Saying("'None' must be the first and only value"),
		unique("ipFamilies"),
		chosen("ipFamilyPolicy", "SingleStack", "PreferDualStack", "RequireDualStack"),
		oneFamily.When(is("ipFamilyPolicy", "SingleStack")),
		oneFamily.When(lacks("ipFamilyPolicy"), unsaid(isNot("clusterIP", "None")), hasAddress),
		// A headless Service with no selector has both families by default.
		oneFamily.When(lacks("ipFamilyPolicy"), unsaid(is("clusterIP", "None")), unsaid(has("selector"))),
		formed(routableAddress, "externalIPs"),
		formed(paddedCIDR, "loadBalancerSourceRanges"),
		unambiguous(strictAddress, "clusterIP", "externalIPs"),
		unambiguous(strictCIDR, "loadBalancerSourceRanges"),
	}
}

// serviceTypes lists what goes with each `type`.
func serviceTypes() []*Constraint {
	const (
		notForNames  = "may not be set for ExternalName services"
		onlyExternal = "may only be set for externally-accessible services"
		onlyIfLocal  = "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'"
		ignored      = "is ignored for headless services"
	)
	isInternal, isName := is("type", "", "ClusterIP"), is("type", "ExternalName")
	isBalancer, isHeadless := is("type", "LoadBalancer"), is("clusterIP", "None")
	return []*Constraint{
		never("clusterIP", "None").When(is("type", "NodePort", "LoadBalancer")).
			Helping("a headless Service has the type `ClusterIP`; remove one of the two").
			Saying("may not be set to 'None' for … services"),

		formed(externalName, "externalName").When(unsaid(isName)),
		forbidden("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy").When(isName).Saying(notForNames),

		forbidden("loadBalancerSourceRanges").When(not(isBalancer)).Saying(onlyForBalancers),
		unwritten("allocateLoadBalancerNodePorts", "loadBalancerClass").When(not(isBalancer)).Saying(onlyForBalancers),
		formed(qualifiedName, "loadBalancerClass").When(unsaid(isBalancer)).EvenIfEmpty(),

		forbidden("externalTrafficPolicy").When(isName).Saying(onlyExternal),
		forbidden("externalTrafficPolicy").When(isInternal, unsaid(lacks("externalIPs"))).Saying(onlyExternal).
			Helping("it is for the types `NodePort` and `LoadBalancer`; `internalTrafficPolicy` is for the others"),
		forbidden("externalTrafficPolicy").When(isInternal, unsaid(has("externalIPs"))).Until(128).
			Saying("may only be set when `type` is 'NodePort' or 'LoadBalancer'"),
		forbidden("healthCheckNodePort").When(not(isBalancer)).Saying(onlyIfLocal),
		forbidden("healthCheckNodePort").When(unsaid(isBalancer), isNot("externalTrafficPolicy", "Local")).
			Saying(onlyIfLocal),
		zeroOrBetween(1, lastPort, "healthCheckNodePort").
			When(unsaid(isBalancer), unsaid(is("externalTrafficPolicy", "Local"))),

		forbidden("externalName").When(not(isName)).Warning().Saying("spec.externalName is ignored when").
			Helping("it is ignored without `type: ExternalName`"),
		forbidden("externalIPs").When(isName).Warning().Saying("spec.externalIPs is ignored when"),
		forbidden("loadBalancerIP", "externalIPs").When(isHeadless, unsaid(isInternal)).Warning().Saying(ignored),
		forbidden("sessionAffinity").When(unsaid(is("sessionAffinity", "ClientIP")), isHeadless, unsaid(isInternal)).
			Warning().Saying(ignored),
	}
}

// endpoints follows pkg/apis/core/validation and pkg/apis/discovery/validation in Kubernetes 1.25 to 1.37.
func endpoints() table {
	const (
		mostEndpoints = 1000
		mostAddresses = 100
		mostPorts     = 20000
		mostHints     = 8
	)
	isIPv4, isIPv6 := is("/addressType", "IPv4"), is("/addressType", "IPv6")
	return table{
		"core.EndpointSubset": {
			atLeastOne("addresses", "notReadyAddresses").Saying("must specify `addresses` or `notReadyAddresses`"),
		},
		"core.EndpointAddress": {
			required("ip").Saying("must be a valid IP address"),
			formed(routableAddress, "ip"),
			unambiguous(strictAddress, "ip"),
			formed(dnsLabel, "hostname"),
			formed(dnsSubdomain, "nodeName").EvenIfEmpty(),
		},
		"core.EndpointPort": {
			required("port").Saying(notAPort),
			never("port", "0").Saying(notAPort),
			required("name").When(isOneOfSeveral),
			formed(dnsLabel, "name"),
			formed(qualifiedName, "appProtocol").EvenIfEmpty(),
		},
		"discovery.EndpointSlice": {
			atMostLong(mostEndpoints, "endpoints"),
			atMostLong(mostPorts, "ports"),
			uniqueEvenIfUnset("ports", "name"),
		},
		"discovery.Endpoint": {
			required("addresses").Saying("must contain at least 1 address"),
			atMostLong(mostAddresses, "addresses"),
			formed(routableIPv4, "addresses").When(isIPv4),
			formed(routableIPv6, "addresses").When(isIPv6),
			formed(fullDomainName, "addresses").When(is("/addressType", "FQDN")),
			unambiguous(strictAddress, "addresses").When(unsaid(isIPv4)),
			formed(canonicalAddress, "addresses").When(unsaid(isIPv6)).Since(133),
			formed(dnsLabel, "hostname").EvenIfEmpty(),
			formed(dnsSubdomain, "nodeName").EvenIfEmpty(),
		},
		"discovery.EndpointHints": {
			atMostLong(mostHints, "forZones"),
			uniqueEvenIfUnset("forZones", "name"),
			formed(labelValue, "forZones.name"),
			atMostLong(mostHints, "forNodes"),
			unique("forNodes", "name"),
		},
		"discovery.ForNode": {
			required("name").Saying("a lowercase RFC 1123 subdomain"),
			formed(dnsSubdomain, "name"),
		},
		"discovery.EndpointPort": {
			formed(dnsLabel, "name"),
			chosen("protocol", "TCP", "UDP", "SCTP"),
			formed(qualifiedName, "appProtocol").EvenIfEmpty(),
		},
	}
}

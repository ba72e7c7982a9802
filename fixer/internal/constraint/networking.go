package constraint

// These tables follow pkg/apis/networking/validation in Kubernetes 1.25 to 1.37.

// LastWithLetterFirst is the last release in which a Service's name cannot start with a digit.
const LastWithLetterFirst = 135

func ingresses() table {
	const longestController = 250
	class := annotation("kubernetes.io/ingress.class")
	className := parsePath("spec.ingressClassName")
	return table{
		"networking.Ingress": {
			onPaths(Agreement{}, className, class).When(unsaid(hasForm("spec.ingressClassName", dnsSubdomain))).
				Saying("must match `ingressClassName` when both are specified"),
		},
		"networking.IngressSpec": {
			atLeastOne("rules", "defaultBackend").Saying("either `defaultBackend` or `rules` must be specified"),
			formed(dnsSubdomain, "ingressClassName").EvenIfEmpty(),
		},
		"networking.IngressTLS": {
			formed(someText, "hosts").Saying("a lowercase RFC 1123 subdomain"),
			formed(localName, "secretName").Helping("the Secret is always in the namespace of the Ingress"),
		},
		"networking.HTTPIngressPath": {
			formed(absolutePath, "path").Formerly(InvalidCombination),
			formed(cleanRoute, "path").When(is("pathType", "Exact", "Prefix")),
		},
		"networking.IngressBackend": {
			atLeastOne("service", "resource").Saying("resource or service backend is required"),
			atMostOne("service", "resource").Saying("cannot set both resource and service backends"),
			required("resource.kind", "resource.name").When(unsaid(has("resource"))),
			formed(pathSegment, "resource.kind", "resource.name"),
			formed(apiGroup, "resource.apiGroup").EvenIfEmpty(),
		},
		"networking.IngressServiceBackend": {
			formed(serviceName, "name").Helping("the Service is always in the namespace of the Ingress"),
			formed(letterFirst, "name").Until(LastWithLetterFirst),
		},
		"networking.ServiceBackendPort": {
			atLeastOne("number", "name").Saying("port name or number is required"),
			forbidden("number").When(has("name")).Saying("cannot set both port name & port number"),
			between(1, lastPort, "number").When(unsaid(lacks("name"))),
			formed(portName, "name"),
		},
		"networking.IngressClass": {
			required("spec"),
		},
		"networking.IngressClassSpec": {
			required("controller"),
			formed(controllerPath, "controller"),
			atMostLong(longestController, "controller"),
		},
		"networking.IngressClassParametersReference": {
			required("kind", "name"),
			formed(pathSegment, "kind", "name"),
			formed(apiGroup, "apiGroup").EvenIfEmpty(),
			chosen("scope", "Cluster", "Namespace"),
			required("namespace").When(is("scope", "Namespace")).Saying("`parameters.scope` is set to 'Namespace'"),
			formed(dnsLabel, "namespace").When(unsaid(is("scope", "Namespace"))),
			unwritten("namespace").When(is("scope", "", "Cluster")).Saying("`parameters.scope` is set to 'Cluster'").
				Helping("add `scope: Namespace`, or remove it"),
		},
	}
}

func networkPolicies() table {
	const mostPolicyTypes = 2
	const blockAndPeer = "may not specify both ipBlock and another peer"
	return table{
		"networking.NetworkPolicySpec": {
			atMostLong(mostPolicyTypes, "policyTypes").Saying("may not specify more than two policyTypes"),
		},
		"networking.NetworkPolicyPort": {
			chosen("protocol", "TCP", "UDP", "SCTP"),
			never("port", "").Saying("must contain only alpha-numeric characters"),
			unwritten("endPort").When(lacks("port")).Saying("may not be specified when `port` is not specified"),
			unwritten("endPort").When(hasForm("port", portName)).
				Saying("may not be specified when `port` is non-numeric"),
			notAbove("port", "endPort").Saying("must be greater than or equal to `port`"),
		},
		"networking.NetworkPolicyPeer": {
			atLeastOne("podSelector", "namespaceSelector", "ipBlock").Saying("must specify a peer"),
			forbidden("ipBlock").When(has("podSelector")).Saying(blockAndPeer).Helping(peerOfItsOwn),
			forbidden("ipBlock").When(has("namespaceSelector"), unsaid(lacks("podSelector"))).
				Saying(blockAndPeer).Helping(peerOfItsOwn),
		},
		"networking.IPBlock": {
			formed(cidr, "cidr").Formerly(InvalidCombination),
			formed(cidr, "except"),
			unambiguous(strictCIDR, "cidr", "except"),
		},
		"networking.ServiceCIDR": {
			required("spec").Saying("at least one CIDR required"),
		},
		"networking.ServiceCIDRSpec": {
			required("cidrs").Saying("at least one CIDR required"),
			formed(canonicalCIDR, "cidrs"),
		},
		"networking.IPAddress": {
			required("spec.parentRef"),
		},
		"networking.ParentReference": {
			required("resource", "name"),
			formed(apiGroup, "group"),
			formed(pathSegment, "resource", "name", "namespace"),
		},
	}
}

const peerOfItsOwn = "a block of addresses needs an item of its own, with its own `-`"

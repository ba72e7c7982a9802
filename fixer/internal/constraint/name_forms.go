package constraint

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/yamend/yamend/fixer/internal/names"
)

// The forms of the names that one object has for another, or for a part of an API.
var (
	letterLabel = &Form{
		Is:    "at most 63 lower-case letters, digits and `-`, starting with a letter",
		Fault: upstream(validation.IsDNS1035Label),
		Mend:  names.Label.Nearest,
	}
	serviceName = &Form{
		Is:    dnsLabel.Is,
		Fault: ServiceNameComplaint,
		// People write the Service's address, as in cart.shop.svc or cart:80.
		Mend: func(text string) string {
			host, _, _ := strings.Cut(bareHost(text), ":")
			name, _, _ := strings.Cut(host, ".")
			return names.Label.Nearest(name)
		},
	}
	letterFirst = &Form{
		Is:    "a name that starts with a letter",
		Fault: beyond(dnsLabel, letterLabel.Fault),
	}
	kindName = &Form{
		Is:    "at most 63 letters, digits and `-`, starting with a letter",
		Fault: inLowerCase(letterLabel.Fault),
	}
	apiGroup = &Form{
		Is:    "an API group: a DNS name, with no version",
		Fault: dnsSubdomain.Fault,
		Mend:  withoutVersion,
	}
	customGroup = &Form{
		Is:    "a DNS name with at least one dot, such as `example.com`",
		Fault: firstFault(dnsSubdomain.Fault, unless(hasDot, "should be a domain with at least one dot")),
		Mend:  withoutVersion,
	}
	protectedGroup = &Form{
		Is:    "a group of Kubernetes itself",
		Fault: unless(isOfKubernetes, "is not protected"),
	}
	groupVersion = &Form{
		Is:    "a version such as `v1`, after an optional `group/`",
		Fault: groupVersionFault,
		Mend:  strings.ToLower,
	}
	// versionedGroup is all that is asked of an owner's apiVersion.
	versionedGroup = &Form{
		Is: groupVersion.Is,
		Fault: unless(func(text string) bool {
			return strings.Count(text, "/") <= 1 && !strings.HasSuffix(text, "/")
		}, "version must not be empty"),
	}
	externalName = &Form{
		Is:    "a DNS name in lower case, with no scheme, port or path",
		Fault: func(text string) string { return dnsSubdomain.Fault(strings.TrimSuffix(text, ".")) },
		Mend: func(text string) string {
			host, _, _ := strings.Cut(bareHost(text), ":")
			return strings.ToLower(host)
		},
	}
	fullDomainName = &Form{
		Is:    "a DNS name of at least two parts, in lower case",
		Fault: upstreamField(validation.IsFullyQualifiedDomainName),
		Mend:  externalName.Mend,
	}
	webhookName = &Form{
		Is:    "a DNS name of at least three parts, such as `check.example.com`",
		Fault: upstreamField(validation.IsFullyQualifiedName),
		Mend:  names.Subdomain.Nearest,
	}
	controllerPath = &Form{
		Is:    "a path after a domain, as in `k8s.io/ingress-nginx`",
		Fault: upstreamField(validation.IsDomainPrefixedPath),
	}
	// localName is the name of an object whose namespace is given elsewhere.
	localName = &Form{
		Is:    dnsSubdomain.Is,
		Fault: dnsSubdomain.Fault,
		// People put more before it, as in shop/site or system:serviceaccount:shop:robot.
		Mend: func(text string) string { return names.Subdomain.Nearest(text[strings.LastIndexAny(text, ":/")+1:]) },
	}
	signerName = &Form{
		Is:    "a domain and a name, as in `kubernetes.io/kube-apiserver-client`",
		Fault: signerFault,
		Mend:  strings.ToLower,
	}
	priorityName = &Form{
		Is:    "a name that does not start with `system-`",
		Fault: except("system-cluster-critical", except("system-node-critical", userPriorityName.Fault)),
	}
	userPriorityName = &Form{
		Is: "a name of the user's own",
		Fault: unless(func(text string) bool { return !strings.HasPrefix(text, "system-") },
			"priority class names with 'system-' prefix are reserved for system use only"),
	}
	celIdentifier = &Form{
		Is:    "a name of letters, digits and `_` that is no word of CEL",
		Fault: unless(isCELIdentifier, "must be a valid CEL identifier"),
	}

	// Finalizer is what the core kinds demand of a finalizer. Others take any qualified name.
	Finalizer = &Form{
		Is:    "a name after a domain, as in `example.com/cleanup`",
		Fault: knownOrPrefixed(standardFinalizers, "name is neither a standard finalizer name"),
		Mend:  spellingOf(standardFinalizers),
	}
)

var standardFinalizers = []string{"kubernetes", "orphan", "foregroundDeletion"}

// The forms of the names of drivers and their devices.
var (
	storageDriver = &Form{
		Is:    "a DNS name of at most 63 characters",
		Fault: firstFault(noLongerThan(validation.DNS1123LabelMaxLength), inLowerCase(dnsSubdomain.Fault)),
		Mend:  names.Subdomain.Nearest,
	}
	provisionerName = &Form{
		Is:    qualifiedName.Is,
		Fault: inLowerCase(qualifiedName.Fault),
		Mend:  names.NearestQualified,
	}
	poolName = &Form{
		Is:    "DNS names with `/` between them, of at most 253 characters in all",
		Fault: firstFault(noLongerThan(validation.DNS1123SubdomainMaxLength), eachPart("/", dnsSubdomain.Fault)),
		Mend:  strings.ToLower,
	}
	attributeName = &Form{
		Is:    "a name of at most 32 letters, digits and `_`, after an optional `domain/`",
		Fault: attributeFault,
	}
	fullAttributeName = &Form{
		Is: "a domain and a name of at most 32 letters, digits and `_`, as in `example.com/model`",
		Fault: firstFault(attributeFault,
			unless(func(text string) bool { return strings.Contains(text, "/") }, "must include a domain")),
	}
)

// ServiceNameComplaint returns the words that every release has for a name that is no DNS label, or "".
// Those that want a letter first speak of another sort of label.
func ServiceNameComplaint(name string) string {
	complaint := dnsLabel.Fault(name)
	if complaint == "" || len(name) > validation.DNS1123LabelMaxLength {
		return complaint
	}
	return "label must consist of lower case alphanumeric characters or '-'"
}

func hasDot(text string) bool { return strings.Contains(text, ".") }

func isOfKubernetes(domain string) bool {
	return strings.HasSuffix("."+domain, ".k8s.io") || strings.HasSuffix("."+domain, ".kubernetes.io")
}

func groupVersionFault(text string) string {
	group, version, hasGroup := strings.Cut(text, "/")
	switch {
	case strings.Count(text, "/") > 1:
		return "unexpected GroupVersion string"
	case !hasGroup:
		return letterLabel.Fault(text)
	case group != "" && dnsSubdomain.Fault(group) != "":
		return dnsSubdomain.Fault(group)
	}
	return letterLabel.Fault(version)
}

func signerFault(text string) string {
	domain, name, _ := strings.Cut(text, "/")
	switch {
	case text == "kubernetes.io/legacy-unknown":
		return "the legacy signerName is not allowed via this API version"
	case strings.Count(text, "/") != 1:
		return "must be a fully qualified domain and path of the form"
	case !hasDot(domain):
		return "should be a domain with at least two segments separated by dots"
	case eachPart(".", dnsLabel.Fault)(domain) != "" || eachPart(".", dnsSubdomain.Fault)(name) != "":
		return "validating label"
	}
	return ""
}

func attributeFault(text string) string {
	const longest = 32
	parts := strings.Split(text, "/")
	switch {
	case len(parts) > 2:
		return "" // the server does not look at such a name
	case len(parts) == 2 && storageDriver.Fault(parts[0]) != "":
		return storageDriver.Fault(parts[0])
	}
	return firstFault(noLongerThan(longest), upstream(content.IsCIdentifier))(parts[len(parts)-1])
}

var wordsOfCEL = []string{
	"true", "false", "null", "in", "as", "break", "const", "continue", "else", "for", "function", "if", "import",
	"let", "loop", "package", "namespace", "return", "var", "void", "while",
}

func isCELIdentifier(text string) bool {
	return len(content.IsCIdentifier(text)) == 0 && !slices.Contains(wordsOfCEL, text)
}

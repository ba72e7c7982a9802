package constraint

import (
	"regexp"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/model"
)

// Placed is some constraints of the maps at a path from an object's root. A list stands for its items.
type Placed struct {
	Path        Path
	Constraints []*Constraint
}

func at(path string, constraints ...*Constraint) Placed {
	for i := range constraints {
		constraints[i].Reader = model.Kubectl
	}
	return Placed{parsePath(path), constraints}
}

// OfBundled returns what a well-known custom kind demands beyond its bundled schema, which has no patterns and no CEL.
// These are the commonest demands of Gateway API 1.0 to 1.4.
func OfBundled(group, kind string) []Placed {
	if group != "gateway.networking.k8s.io" {
		return nil
	}
	switch kind {
	case "Gateway":
		return listeners()
	case "HTTPRoute":
		return append(route(), httpRoute()...)
	case "GRPCRoute", "TLSRoute", "TCPRoute", "UDPRoute":
		return route()
	}
	return nil
}

func listeners() []Placed {
	return []Placed{
		at("spec",
			unique("listeners", "name"),
			unique("listeners", "port", "protocol", "hostname").Saying("must be unique for each listener"),
		),
		at("spec.listeners",
			formed(dnsSubdomain, "name").Saying(shouldMatch),
			formed(routeHostname, "hostname"),
			unwritten("tls").When(is("protocol", "HTTP", "TCP", "UDP")).Saying("tls must not be specified"),
			forbidden("hostname").When(is("protocol", "TCP", "UDP")).Saying("hostname must not be specified"),
			among("tls.mode", "Terminate").When(is("protocol", "HTTPS")).Saying("tls mode must be Terminate"),
		),
		at("spec.listeners.tls",
			atLeastOne("certificateRefs", "options").When(is("mode", "Terminate", "")).Saying("must be specified when mode"),
		),
	}
}

func route() []Placed {
	return []Placed{
		at("spec", formed(routeHostname, "hostnames")),
		at("spec.rules.backendRefs",
			written("port").When(is("group", ""), is("kind", "Service", "")).Saying("Must have port for Service reference"),
		),
		filters("spec.rules.filters"),
		filters("spec.rules.backendRefs.filters"),
	}
}

// filters demands that a filter has the settings of its type, and no others.
func filters(path string) Placed {
	var all []*Constraint
	for _, settings := range [][2]string{
		{"RequestHeaderModifier", "requestHeaderModifier"},
		{"ResponseHeaderModifier", "responseHeaderModifier"},
		{"RequestMirror", "requestMirror"},
		{"RequestRedirect", "requestRedirect"},
		{"URLRewrite", "urlRewrite"},
		{"ExtensionRef", "extensionRef"},
	} {
		all = append(all, goTogether(settings[0], settings[1])...)
	}
	return at(path, all...)
}

// goTogether demands a field where the map has some `type`, and forbids it otherwise.
func goTogether(typ, field string) []*Constraint {
	return []*Constraint{
		written(field).When(is("type", typ)).Saying(field + " must be specified"),
		unwritten(field).When(isNot("type", typ, "")).Saying(field + " must be nil"),
	}
}

func httpRoute() []Placed {
	modifier := func(path string) Placed {
		full := goTogether("ReplaceFullPath", "replaceFullPath")
		prefix := goTogether("ReplacePrefixMatch", "replacePrefixMatch")
		return at(path, append(full, prefix...)...)
	}
	return []Placed{
		at("spec.rules.matches", unique("headers", "name"), unique("queryParams", "name")),
		at("spec.rules.matches.path", formed(routePath, "value").When(isNot("type", "RegularExpression"))),
		at("spec.rules.filters",
			forbidden("requestRedirect").When(has("../backendRefs")).Saying("must not be used together with backendRefs"),
		),
		modifier("spec.rules.filters.requestRedirect.path"),
		modifier("spec.rules.filters.urlRewrite.path"),
	}
}

const shouldMatch = "in body should match"

var (
	routeHostname = &Form{
		Is:    "a host name in lower case, which may start with `*.`, with no scheme, port or path",
		Fault: unless(isRouteHostname, shouldMatch),
		Mend:  hostOf,
	}
	routePath = &Form{
		Is:    "a path that starts with `/`, with no `//`, no `.` or `..` as a step, and no character that a URL must escape",
		Fault: unless(isRoutePath, "when type one of ['Exact', 'PathPrefix']"),
		Mend:  withLeadingSlash,
	}
	// DurationWithUnits takes what any of the bundled kinds takes for a duration.
	DurationWithUnits = &Form{
		Is:    "a duration with its units, as in `90s` or `1h30m`",
		Fault: unless(func(text string) bool { return durationSyntax().MatchString(text) }, shouldMatch),
		Mend:  func(text string) string { return unitWords.Replace(strings.ToLower(text)) },
	}
)

var durationSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(0|([0-9.]+(ns|us|µs|ms|s|m|h|d|w|y))*)$`)
})

var unitWords = strings.NewReplacer(
	" ", "",
	"seconds", "s", "second", "s", "secs", "s", "sec", "s",
	"minutes", "m", "minute", "m", "mins", "m", "min", "m",
	"hours", "h", "hour", "h", "hrs", "h", "hr", "h",
)

func isRouteHostname(text string) bool {
	return len(validation.IsDNS1123Subdomain(strings.TrimPrefix(text, "*."))) == 0
}

// hostOf returns the host name within an address.
func hostOf(text string) string {
	text = withoutScheme(text)
	if end := strings.IndexAny(text, ":/"); end >= 0 {
		text = text[:end]
	}
	if name, isWildcard := strings.CutPrefix(text, "*."); isWildcard {
		return "*." + names.Subdomain.Nearest(name)
	}
	return names.Subdomain.Nearest(text)
}

func isRoutePath(text string) bool {
	steps := text + "/"
	hasOddStep := strings.Contains(text, "//") || strings.Contains(steps, "/./") || strings.Contains(steps, "/../")
	return strings.HasPrefix(text, "/") && !hasOddStep && !strings.ContainsAny(text, " #?[]{}<>|^\\\"")
}

package openapi

import (
	"regexp"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/model"
)

// format is one that the server enforces. It ignores any other.
type format struct {
	is    string
	since model.Release
}

// formats is keyed by names without their dashes, as the server compares them.
var formats = map[string]format{
	"bsonobjectid": {is: "a BSON object ID"},
	"byte":         {is: "base64 text"},
	"cidr":         {is: "a range of addresses, as in `10.0.0.0/8`"},
	"creditcard":   {is: "a credit card number"},
	"date":         {is: "a date, as in `2030-01-31`"},
	"datetime":     {is: "a timestamp, as in `2030-01-31T12:00:00Z`"},
	"duration":     {is: "a duration, as in `90s`"},
	"email":        {is: "an email address"},
	"hexcolor":     {is: "a colour, as in `#ffffff`"},
	"hostname":     {is: "a host name"},
	"ipv4":         {is: "an IPv4 address"},
	"ipv6":         {is: "an IPv6 address"},
	"isbn":         {is: "an ISBN"},
	"isbn10":       {is: "an ISBN of 10 digits"},
	"isbn13":       {is: "an ISBN of 13 digits"},
	"k8slongname":  {is: "a DNS name in lower case", since: 134},
	"k8sshortname": {is: "a DNS label in lower case", since: 134},
	"mac":          {is: "a MAC address"},
	"rgbcolor":     {is: "a colour, as in `rgb(255,255,255)`"},
	"ssn":          {is: "a social security number"},
	"uri":          {is: "a URL, or a path that starts with `/`"},
	"uuid":         {is: "a UUID"},
	"uuid3":        {is: "a UUID of version 3"},
	"uuid4":        {is: "a UUID of version 4"},
	"uuid5":        {is: "a UUID of version 5"},
}

func forms(s *spec.Schema) []*constraint.Constraint {
	var all []*constraint.Constraint
	if s.Pattern != "" {
		all = append(all, constraint.On(constraint.Shape{Form: patternForm(s.Pattern)}))
	}
	if known, isEnforced := formats[strings.ReplaceAll(s.Format, "-", "")]; isEnforced {
		holds := func(text string) bool { return strfmt.Default.Validates(s.Format, text) }
		form := formOf(known.is, "in body must be of type "+s.Format, holds)
		all = append(all, constraint.On(constraint.Shape{Form: form}).Since(known.since))
	}
	return all
}

// patternForm compiles its pattern only once a value needs it. One that does not compile is the CRD's own fault.
func patternForm(pattern string) *constraint.Form {
	compile := sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(pattern) })
	holds := func(text string) bool {
		compiled, err := compile()
		return err != nil || compiled.MatchString(text)
	}
	return formOf("text that matches `"+pattern+"`", "in body should match", holds)
}

func formOf(is, words string, holds func(string) bool) *constraint.Form {
	return &constraint.Form{
		Is: is,
		Fault: func(text string) string {
			if holds(text) {
				return ""
			}
			return words
		},
		Mend: func(text string) string {
			for _, respelt := range respellings(text) {
				if respelt != "" && holds(respelt) {
					return respelt
				}
			}
			return text
		},
	}
}

// respellings lists the texts that people commonly mean by one of the wrong form, likeliest first.
func respellings(text string) []string {
	trimmed := strings.TrimSpace(text)
	_, withoutScheme, _ := strings.Cut(trimmed, "://")
	return []string{
		trimmed,
		strings.ToLower(trimmed),
		strings.ToUpper(trimmed),
		strings.TrimRight(trimmed, "./"),
		strings.TrimRight(withoutScheme, "/"),
		strings.ReplaceAll(strings.ToLower(trimmed), "_", "-"),
	}
}

// embeddedHeader returns what the server demands of an object that stands within another.
func embeddedHeader() []*constraint.Constraint {
	isVersion := func(text string) bool { return text != "" && strings.Count(text, "/") <= 1 }
	isKind := func(text string) bool { return len(validation.IsDNS1035Label(strings.ToLower(text))) == 0 }
	version := formOf("a version, or a group and a version, as in `apps/v1`", "Invalid value", isVersion)
	kind := formOf("the name of a kind, as in `Deployment`", "Invalid value", isKind)
	return []*constraint.Constraint{
		onKeys(constraint.Presence{MayBeEmpty: true}, "apiVersion", "kind"),
		onKeys(constraint.Shape{Form: version}, "apiVersion"),
		onKeys(constraint.Shape{Form: kind}, "kind"),
	}
}

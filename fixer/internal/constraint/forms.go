package constraint

import (
	"cmp"
	"encoding/pem"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/yamend/yamend/fixer/internal/names"
)

// Form is a grammar for a string.
type Form struct {
	// Is names the form, to end "... must be ": "a DNS label".
	Is string
	// Fault returns the reader's words for what is wrong with a text, or "" where it has the form.
	Fault func(text string) string
	// Mend, if set, returns what a text that lacks the form may stand for. That is checked before it is offered.
	Mend func(text string) string
}

// upstream makes a form's Fault of one of Kubernetes' own validators.
func upstream(validate func(string) []string) func(string) string {
	validate = names.Remembered(validate)
	return func(text string) string { return names.Words(validate(text)) }
}

// upstreamField is upstream for a validator that names the field.
func upstreamField(validate func(*field.Path, string) field.ErrorList) func(string) string {
	return func(text string) string {
		complaints := validate(nil, text)
		if len(complaints) == 0 {
			return ""
		}
		return names.Words([]string{cmp.Or(complaints[0].Detail, complaints[0].Type.String())})
	}
}

// unless makes a form's Fault of a test and the reader's words for a text that fails it.
func unless(holds func(string) bool, words string) func(string) string {
	return func(text string) string {
		if holds(text) {
			return ""
		}
		return words
	}
}

var (
	dnsLabel = &Form{
		Is:    "a DNS label: at most 63 lower-case letters, digits and `-`",
		Fault: upstream(validation.IsDNS1123Label),
		Mend:  names.Label.Nearest,
	}
	dnsSubdomain = &Form{
		Is:    "a DNS name: at most 253 lower-case letters, digits, `-` and `.`",
		Fault: upstream(validation.IsDNS1123Subdomain),
		Mend:  names.Subdomain.Nearest,
	}
	qualifiedName = &Form{
		Is:    "a name of at most 63 letters, digits, `-`, `_` and `.`, after an optional `domain/`",
		Fault: upstream(validation.IsQualifiedName),
		Mend:  names.NearestQualified,
	}
	labelValue = &Form{
		Is:    "a label's value: at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end",
		Fault: upstream(validation.IsValidLabelValue),
		Mend:  names.LabelValue.Nearest,
	}
	portName = &Form{
		Is:    "a port's name: at most 15 lower-case letters, digits and single `-`, with at least one letter",
		Fault: upstream(validation.IsValidPortName),
		Mend:  names.PortName.Nearest,
	}
	dataKey = &Form{
		Is:    "at most 253 letters, digits, `-`, `_` and `.`, and neither be `.` nor start with `..`",
		Fault: upstream(validation.IsConfigMapKey),
	}
	pathSegment = &Form{
		Is:    "a name with no `/` and no `%`, other than `.` and `..`",
		Fault: upstream(content.IsPathSegmentName),
	}
	domainPrefixedPath = &Form{
		Is:    "a lower-case path after a domain, as in `example.com/team`",
		Fault: unless(isDomainPrefixedPath, "must be a domain-prefixed path"),
		Mend:  strings.ToLower,
	}
	absolutePath = &Form{
		Is:    "an absolute path",
		Fault: unless(path.IsAbs, "must be an absolute path"),
		Mend:  withLeadingSlash,
	}
	fileName = &Form{
		Is:    "the name of a file, with no `/` and no space",
		Fault: unless(isFileName, "name cannot"),
		Mend:  path.Base,
	}
	plainHTTPS = &Form{
		Is:    "an `https://` URL with no user, query or fragment",
		Fault: httpsFault,
		Mend:  withScheme("https"),
	}
	certificates = &Form{
		Is:    "one or more certificates in PEM",
		Fault: unless(holdsCertificates, "data does not contain any valid RSA or ECDSA certificates"),
	}
)

func isDomainPrefixedPath(text string) bool {
	return len(validation.IsDomainPrefixedPath(nil, text)) == 0 && text == strings.ToLower(text)
}

func isFileName(text string) bool {
	return !strings.ContainsAny(text, "/ ") && text != "." && text != ".."
}

func holdsCertificates(text string) bool {
	block, _ := pem.Decode([]byte(text))
	return block != nil
}

func withLeadingSlash(text string) string { return "/" + strings.TrimPrefix(text, "./") }

// withScheme returns a Mend that gives an address a scheme, in place of any that it has.
func withScheme(scheme string) func(string) string {
	return func(text string) string { return scheme + "://" + withoutScheme(text) }
}

func httpsFault(text string) string {
	address, err := url.Parse(text)
	switch {
	case err != nil:
		return "parse " + strconv.Quote(text)
	case address.Scheme != "https":
		return "URL scheme must be https"
	case address.User != nil:
		return "must not contain a username or password"
	case address.RawQuery != "":
		return "must not contain a query"
	case address.Fragment != "":
		return "must not contain a fragment"
	}
	return ""
}

// urlWith makes the form of a URL with one of some schemes. The first is the one that a fix adds.
func urlWith(words string, schemes ...string) *Form {
	hasScheme := func(text string) bool {
		address, err := url.Parse(text)
		return err == nil && slices.Contains(schemes, address.Scheme)
	}
	return &Form{
		Is:    "a URL that starts with `" + strings.Join(schemes, "://` or `") + "://`",
		Fault: unless(hasScheme, words),
		Mend:  withScheme(schemes[0]),
	}
}

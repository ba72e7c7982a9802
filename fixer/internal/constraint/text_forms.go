package constraint

import (
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/version"
)

// The forms of paths and URLs.
var (
	// cleanRoute leaves a path with no leading slash to the row for that.
	cleanRoute = &Form{
		Is:    "a plain path, with no `//`, `.`, `..` or `%2f`",
		Fault: routeFault,
		Mend:  cleanPath,
	}
	flowPath = &Form{
		Is:    "a path that starts with `/`, with no space or `//`, and with a `*` only as its last part",
		Fault: flowPathFault,
		Mend:  cleanPath,
	}
	webhookURL = &Form{
		Is:    "an `https://` URL with a host, and with no user, query or fragment",
		Fault: webhookURLFault,
		Mend:  withScheme("https"),
	}
	webhookPath = &Form{
		Is:    "a path that starts with `/`, in whose parts are only lower-case letters, digits, `-` and `.`",
		Fault: webhookPathFault,
		Mend:  cleanPath,
	}
	approvalNote = &Form{
		Is:    "the URL of the approval, or a reason that starts with `unapproved`",
		Fault: unless(isApproval, "with either a URL or a reason"),
	}
)

// The forms of other texts.
var (
	someText = &Form{
		Is:    "more than an empty string",
		Fault: unless(func(text string) bool { return text != "" }, "Required value"),
	}
	oneLine = &Form{
		Is:    "one line of text",
		Fault: oneLineFault,
		Mend:  func(text string) string { return strings.Join(strings.Fields(text), " ") },
	}
	severalLines = &Form{
		Is: "several lines of text",
		Fault: unless(func(text string) bool { return strings.ContainsAny(strings.TrimSpace(text), "\r\n") },
			"must contain line breaks"),
	}
	printableText = &Form{
		Is: "one line of printable text, with no line break at its end",
		Fault: unless(func(text string) bool {
			return !strings.ContainsFunc(text, func(c rune) bool { return !unicode.IsPrint(c) })
		}, "must only contain printable UTF-8 characters"),
		Mend: oneLine.Mend,
	}
	semanticVersion = &Form{
		Is:    "a version such as `1.2.0`",
		Fault: unless(isSemanticVersion, "must be a string compatible with semver.org spec 2.0.0"),
		Mend:  func(text string) string { return strings.TrimPrefix(text, "v") },
	}
	signingRequest = &Form{
		Is:    "a signed `CERTIFICATE REQUEST` in PEM, encoded in base64",
		Fault: signingRequestFault,
	}
)

func routeFault(text string) string {
	if !strings.HasPrefix(text, "/") {
		return ""
	}
	for _, part := range []string{"//", "/./", "/../", "%2f", "%2F"} {
		if strings.Contains(text, part) {
			return "must not contain '" + part + "'"
		}
	}
	for _, end := range []string{"/..", "/."} {
		if strings.HasSuffix(text, end) {
			return "cannot end with '" + end + "'"
		}
	}
	return ""
}

// cleanPath keeps a slash at the end, which may be part of what is matched.
func cleanPath(text string) string {
	clean := path.Clean("/" + text)
	if strings.HasSuffix(text, "/") && clean != "/" {
		return clean + "/"
	}
	return clean
}

func flowPathFault(text string) string {
	switch {
	case !strings.HasPrefix(text, "/"):
		return "must start with slash"
	case strings.Contains(text, " "):
		return "must not contain white-space"
	case strings.Contains(text, "//"):
		return "must not contain double slash"
	case strings.Contains(strings.TrimSuffix(text, "/*"), "*"):
		return "wildcard can only do suffix matching"
	}
	return ""
}

func webhookURLFault(text string) string {
	address, err := url.Parse(text)
	switch {
	case err != nil:
		return "url must be a valid URL"
	case address.Scheme != "https":
		return "'https' is the only allowed URL scheme"
	case address.Host == "":
		return "host must be specified"
	case address.User != nil:
		return "user information is not permitted in the URL"
	case address.Fragment != "":
		return "fragments are not permitted in the URL"
	case address.RawQuery != "":
		return "query parameters are not permitted in the URL"
	}
	return ""
}

func webhookPathFault(text string) string {
	rest, isAbsolute := strings.CutPrefix(text, "/")
	switch {
	case !isAbsolute:
		return "must start with a '/'"
	case rest != "" && eachPart("/", dnsSubdomain.Fault)(strings.TrimSuffix(rest, "/")) != "":
		return "segment[…]"
	}
	return ""
}

// jsonPathUnder makes the form of a path into an object, which starts in one of some ways.
func jsonPathUnder(words string, starts ...string) *Form {
	startsWell := func(text string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
	}
	return &Form{
		Is:    "a path that starts with `" + strings.Join(starts, "` or `") + "`",
		Fault: unless(startsWell, words),
		// kubectl's own JSONPath has braces, and may have a dollar.
		Mend: func(text string) string { return "." + strings.TrimLeft(strings.Trim(text, "{}"), "$.") },
	}
}

func isApproval(text string) bool {
	address, err := url.ParseRequestURI(text)
	return strings.HasPrefix(text, "unapproved") || err == nil && address.Host != "" && address.Scheme != ""
}

func oneLineFault(text string) string {
	trimmed := strings.TrimSpace(text)
	switch {
	case trimmed == "":
		return "must be non-empty if specified"
	case strings.ContainsAny(trimmed, "\r\n"):
		return "must not contain line breaks"
	}
	return ""
}

func isSemanticVersion(text string) bool {
	_, err := version.ParseSemantic(text)
	return err == nil && text == strings.Trim(text, "v \n\t")
}

// signingRequestFault leaves a text that is not base64 to the rule for that.
func signingRequestFault(text string) string {
	decoded, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return ""
	}
	block, _ := pem.Decode(decoded)
	if block == nil || block.Type != "CERTIFICATE REQUEST" {
		return "PEM block type must be CERTIFICATE REQUEST"
	}
	request, err := x509.ParseCertificateRequest(block.Bytes)
	if err == nil {
		err = request.CheckSignature()
	}
	if err != nil {
		return "spec.request: Invalid value"
	}
	return ""
}

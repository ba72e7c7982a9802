// Package names knows the forms that Kubernetes allows for names, labels and hosts.
package names

import (
	"fmt"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation"
)

// Form is a rule for a name. Kubernetes' own validator decides, and the rest serves messages and fixes.
type Form struct {
	// Rule says in words what is allowed.
	Rule    string
	Longest int
	// inner lists what may stand within a name, besides letters and digits.
	inner    string
	upper    bool
	validate func(string) []string
}

const (
	labelRule      = "lower-case letters, digits and `-`"
	subdomainRule  = "lower-case letters, digits, `-` and `.`"
	labelValueRule = "letters, digits, `-`, `_` and `.`"
)

// The forms.
var (
	Label      = Form{labelRule, 63, "-", false, Remembered(validation.IsDNS1123Label)}
	Subdomain  = Form{subdomainRule, 253, "-.", false, Remembered(validation.IsDNS1123Subdomain)}
	LabelValue = Form{labelValueRule, 63, "-_.", true, Remembered(validation.IsValidLabelValue)}
	PortName   = Form{labelRule, 15, "-", false, validation.IsValidPortName}
	DataKey    = Form{labelValueRule, 253, "-_.", true, Remembered(validation.IsConfigMapKey)}
)

func (f Form) isAlphanumeric(c rune) bool {
	return c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || f.upper && c >= 'A' && c <= 'Z'
}

func (f Form) isForeign(c rune) bool {
	return !f.isAlphanumeric(c) && !strings.ContainsRune(f.inner, c)
}

// Allows reports whether a name has the form. An empty one has none.
func (f Form) Allows(name string) bool {
	return name != "" && len(name) <= f.Longest && len(f.validate(name)) == 0
}

// Fault says in words why a name lacks the form.
func (f Form) Fault(name string) string {
	complaint := f.Complaint(name)
	switch {
	case len(name) > f.Longest:
		return fmt.Sprintf("is longer than %d characters", f.Longest)
	case strings.HasPrefix(complaint, "a valid config key"):
		return "may hold only " + f.Rule
	case strings.HasPrefix(complaint, "must not"), strings.HasPrefix(complaint, "must contain at least"):
		return complaint
	}
	return "may hold only " + f.Rule + ", and must start and end with a letter or digit"
}

// Complaint returns the API server's words for a name that lacks the form.
func (f Form) Complaint(name string) string {
	if len(name) > f.Longest {
		return fmt.Sprintf("must be no more than %d", f.Longest)
	}
	return Words(f.validate(name))
}

// Words returns the part of a validator's first complaint that every release has, or "" where there is none.
func Words(complaints []string) string {
	if len(complaints) == 0 {
		return ""
	}
	// What follows the first clause is an example and a regular expression.
	words, _, _ := strings.Cut(complaints[0], " (e.g.")
	// Releases differ in whether a length is one of bytes, and in what they call a label's key.
	if strings.Contains(words, "must be no more than") {
		words = strings.TrimSuffix(strings.TrimSuffix(words, " bytes"), " characters")
	}
	return strings.TrimPrefix(strings.TrimSuffix(words, ","), "a valid label key ")
}

// Nearest returns the name with the fewest changes that has the form, or "" where letters would be lost.
func (f Form) Nearest(name string) string {
	if !f.upper {
		name = strings.ToLower(name)
	}
	if strings.ContainsFunc(name, func(c rune) bool { return c > unicode.MaxASCII }) {
		return ""
	}
	words := strings.FieldsFunc(name, f.isForeign)
	name = strings.Trim(strings.Join(words, "-"), f.inner)
	if !f.Allows(name) {
		return ""
	}
	return name
}

// IsQualified reports whether a label's or annotation's key is a name with an optional DNS prefix.
func IsQualified(key string) bool { return QualifiedComplaint(key) == "" }

// QualifiedComplaint returns the API server's words for a key that is not qualified, or "".
func QualifiedComplaint(key string) string { return Words(validateQualified(key)) }

var validateQualified = Remembered(validation.IsQualifiedName)

// NearestQualified is Nearest for such a key.
func NearestQualified(key string) string {
	prefix, name, prefixed := strings.Cut(key, "/")
	if !prefixed {
		return LabelValue.Nearest(key)
	}
	key = Subdomain.Nearest(prefix) + "/" + LabelValue.Nearest(name)
	if !IsQualified(key) {
		return ""
	}
	return key
}

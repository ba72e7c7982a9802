// Package names knows the forms that Kubernetes allows for names, labels and hosts.
package names

import (
	"fmt"
	"strings"
	"unicode"
)

// Form is a rule for a name.
type Form struct {
	// Rule says in words what is allowed.
	Rule    string
	Longest int
	// inner lists what may stand within a name, besides letters and digits.
	inner string
	upper bool
}

// The forms, as k8s.io/apimachinery/pkg/util/validation has them in 1.37.
var (
	Label      = Form{"lower-case letters, digits and `-`", 63, "-", false}
	Subdomain  = Form{"lower-case letters, digits, `-` and `.`", 253, "-.", false}
	LabelValue = Form{"letters, digits, `-`, `_` and `.`", 63, "-_.", true}
	PortName   = Form{"lower-case letters, digits and `-`", 15, "-", false}
)

func (f Form) isAlphanumeric(c rune) bool {
	return c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || f.upper && c >= 'A' && c <= 'Z'
}

// Allows reports whether a name has the form.
func (f Form) Allows(name string) bool {
	if name == "" || len(name) > f.Longest {
		return false
	}
	for i, c := range name {
		edge := i == 0 || i == len(name)-1 || !f.upper && (name[i-1] == '.' || name[i+1] == '.')
		if !f.isAlphanumeric(c) && (edge || !strings.ContainsRune(f.inner, c)) {
			return false
		}
	}
	return true
}

// Fault says in words why a name lacks the form.
func (f Form) Fault(name string) string {
	if len(name) > f.Longest {
		return fmt.Sprintf("is longer than %d characters", f.Longest)
	}
	return "may hold only " + f.Rule + ", and must start and end with a letter or digit"
}

// Nearest returns the name with the fewest changes that has the form, or "" where letters would be lost.
func (f Form) Nearest(name string) string {
	if !f.upper {
		name = strings.ToLower(name)
	}
	if strings.ContainsFunc(name, func(c rune) bool { return c > unicode.MaxASCII }) {
		return ""
	}
	words := strings.FieldsFunc(name, func(c rune) bool { return !f.isAlphanumeric(c) && !strings.ContainsRune(f.inner, c) })
	if name = strings.Trim(strings.Join(words, "-"), f.inner); !f.Allows(name) {
		return ""
	}
	return name
}

// IsQualified reports whether a label's or annotation's key is a name with an optional DNS prefix.
func IsQualified(key string) bool {
	prefix, name, prefixed := strings.Cut(key, "/")
	if !prefixed {
		return LabelValue.Allows(key)
	}
	return Subdomain.Allows(prefix) && LabelValue.Allows(name)
}

// NearestQualified is Nearest for such a key.
func NearestQualified(key string) string {
	prefix, name, prefixed := strings.Cut(key, "/")
	if !prefixed {
		return LabelValue.Nearest(key)
	}
	if key = Subdomain.Nearest(prefix) + "/" + LabelValue.Nearest(name); !IsQualified(key) {
		return ""
	}
	return key
}

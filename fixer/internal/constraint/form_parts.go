package constraint

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/spell"
)

// The functions here build a form's Fault or Mend of others.

// firstFault asks each in turn, so that a later one may count on the earlier.
func firstFault(faults ...func(string) string) func(string) string {
	return func(text string) string {
		for _, fault := range faults {
			if words := fault(text); words != "" {
				return words
			}
		}
		return ""
	}
}

// except lets one more text pass.
func except(allowed string, fault func(string) string) func(string) string {
	return func(text string) string {
		if text == allowed {
			return ""
		}
		return fault(text)
	}
}

// eachPart judges the parts of a text.
func eachPart(separator string, fault func(string) string) func(string) string {
	return func(text string) string {
		for part := range strings.SplitSeq(text, separator) {
			if words := fault(part); words != "" {
				return words
			}
		}
		return ""
	}
}

// inLowerCase judges a text whose case does not matter.
func inLowerCase(fault func(string) string) func(string) string {
	return func(text string) string { return fault(strings.ToLower(text)) }
}

func noLongerThan(longest int) func(string) string {
	return unless(func(text string) bool { return len(text) <= longest }, "Too long")
}

func orWildcard(form *Form) *Form {
	return &Form{Is: form.Is + ", or `*`", Fault: except("*", form.Fault), Mend: form.Mend}
}

// knownOrPrefixed judges a name that is either one of Kubernetes' own, or has a domain.
func knownOrPrefixed(known []string, words string) func(string) string {
	isKnown := func(text string) bool { return strings.Contains(text, "/") || slices.Contains(known, text) }
	return firstFault(qualifiedName.Fault, unless(isKnown, words))
}

// spellingOf returns a Mend that corrects the spelling of one of some words.
func spellingOf(words []string) func(string) string {
	return func(text string) string { return nearestOf(text, words) }
}

// beyond makes the Fault of an older and stricter form. It passes what the present form refuses,
// so that one text never fails both.
func beyond(present *Form, fault func(string) string) func(string) string {
	return func(text string) string {
		if present.Fault(text) != "" {
			return ""
		}
		return fault(text)
	}
}

// matching makes a form's Fault of a regular expression, which is compiled on first use.
func matching(expression, words string) func(string) string {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	return unless(func(text string) bool { return compiled().MatchString(text) }, words)
}

// nearestOf returns the word that a text is a slip for, or "".
func nearestOf(text string, words []string) string {
	near := spell.Near(text, words)
	if len(near) == 0 {
		return ""
	}
	return near[0]
}

// withoutScheme takes the scheme from an address, if it has one.
func withoutScheme(text string) string {
	_, rest, hasScheme := strings.Cut(text, "://")
	if !hasScheme {
		return text
	}
	return rest
}

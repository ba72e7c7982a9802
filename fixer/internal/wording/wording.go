// Package wording makes a whole sentence of a consumer's message.
//
// A rule gives the part of a message that it can be sure of, with "…" for what varies, since that is also what
// `explain` looks for. This package adds the file's own path and values, in the forms that Kubernetes' decoder and
// validation use. Where the words cannot be made whole, it gives none rather than a fragment.
package wording

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// Fault is what a message is about. Its node and object are nil where the fault lies in no parsed document.
type Fault struct {
	Node   *tree.Node
	Object *document.Object
	// IsOnKey is true where the fault is the node's being there, and not its value.
	IsOnKey bool
	// Missing is the path of a field that is required and absent, or "".
	Missing string
	// IsValidated is true where the API server's validation finds the fault, which names a field before its words.
	IsValidated bool
}

// Whole returns the message for some words, or "" where it cannot be told.
func Whole(words string, fault Fault) string {
	if fault.Node != nil && fault.Object != nil {
		words = fault.complete(words)
	}
	words += endings[words]
	if isFragment(words) {
		return ""
	}
	return words
}

// endings holds the rest of some messages, which is the same for every file.
var endings = map[string]string{
	"kind and apiVersion is mandatory":             " information that must be specified",
	"must be between 1 and 65535":                  ", inclusive",
	"quantities must match the regular expression": " '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'",
}

func (f Fault) complete(words string) string {
	name, kind, version := strconv.Quote(f.Node.Text()), strconv.Quote(f.Object.Kind), strconv.Quote(f.Object.APIVersion)
	switch words {
	case `unknown field "…"`:
		return "unknown field " + strconv.Quote(f.Node.Path())
	case `no matches for kind "…" in version`:
		return "no matches for kind " + kind + " in version " + version
	case `no kind "…" is registered for version`:
		return "no kind " + kind + " is registered for version " + version
	case "unknown anchor '…' referenced":
		return "unknown anchor '" + f.Node.Value + "' referenced"
	case "uses an old API spec", "uses a deprecated API spec":
		return "your configuration file " + words + ": " + version
	case "illegal base64 data at input byte":
		if _, err := base64.StdEncoding.DecodeString(f.Node.Text()); err != nil {
			return err.Error()
		}
		return ""
	case "time: unknown unit":
		unit := firstUnknownUnit.FindStringSubmatch(f.Node.Text())
		if unit == nil {
			return ""
		}
		return words + " " + strconv.Quote(unit[1]) + " in duration " + name
	}
	if strings.HasPrefix(words, "cannot unmarshal ") && strings.Contains(words, "…") {
		return f.undecodable()
	}
	startsSo := func(start string) bool { return strings.HasPrefix(words, start) }
	if f.IsValidated && !slices.ContainsFunc(beforeValidation, startsSo) {
		return f.invalid(words)
	}
	return words
}

var firstUnknownUnit = regexp.MustCompile(`^[-+]?(?:[\d.]+(?:ns|us|µs|ms|s|m|h))*[\d.]+([^\d.]+)`)

// beforeValidation holds the starts of the messages that the server gives before it comes to any field's value.
var beforeValidation = []string{
	"unknown field", "no matches for kind", "quantities must match", "illegal base64", "kind not set",
	"apiVersion not set", "invalid object", "resource name may not be empty", "cannot unmarshal",
}

// isFragment reports whether some words have a gap, or start or end in the middle of their sentence.
func isFragment(words string) bool {
	first, _, _ := strings.Cut(words, " ")
	last := words[strings.LastIndexByte(words, ' ')+1:]
	hasGap := strings.Contains(words, "…") || strings.Count(words, "`")%2 == 1
	startsOpen := slices.Contains(openStarts, first) || strings.HasPrefix(first, "(")
	endsOpen := last == "" || strings.HasSuffix(last, ":") || slices.Contains(openEnds, last)
	return hasGap || startsOpen || endsOpen || strings.HasSuffix(words, " of type")
}

// openStarts are the words before which more must have come, and openEnds those after which more must come.
var (
	openStarts = strings.Fields("as in is less so to uses was when")
	openEnds   = strings.Fields("a above an and are as at be by for from in of or specify than the to unless when with " +
		"match mode other reference read select 1123")
)

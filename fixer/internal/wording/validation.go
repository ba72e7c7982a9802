package wording

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// The sorts of fault that apimachinery's field.Error names.
const (
	required    = "Required value"
	forbidden   = "Forbidden"
	invalid     = "Invalid value"
	unsupported = "Unsupported value"
)

// withValue holds the sorts after which the server repeats the value.
var withValue = []string{invalid, unsupported, "Duplicate value", "Not found"}

// invalid is the server's "PATH: SORT: VALUE: WORDS". It leaves out a part that is not known.
func (f Fault) invalid(words string) string {
	sort, detail := split(words)
	detail += endings[detail]
	if isFragment(detail) {
		detail = ""
	}
	// Of two fields that disagree, the finding may stand on the one that the server compares with.
	if f.Node.Key != nil && strings.HasSuffix(strings.TrimSuffix(detail, "`"), f.Node.Name()) && statesForm(detail) {
		return ""
	}
	isOfValue := !f.IsOnKey && f.value() != ""
	switch {
	case f.Missing != "":
		return join(f.Missing, required, detail)
	case sort == required && !f.Node.IsEmpty():
		return "" // something under the node is missing, and the rule has not said what
	case sort == "" && isOfValue && (detail == "" || statesForm(detail)):
		sort = invalid
	case sort == unsupported && detail == "":
		detail = f.supportedValues()
	}
	if sort == "" && detail == "" {
		return ""
	}
	if isOfValue && slices.Contains(withValue, sort) {
		return join(f.path(), sort, f.value(), detail)
	}
	return join(f.path(), sort, detail)
}

// split takes a rule's words apart. They may start with the end of a path, and may have a value after the sort.
func split(words string) (sort, detail string) {
	for _, sort := range append([]string{required, forbidden}, withValue...) {
		_, rest, isFound := strings.Cut(words, sort)
		if !isFound {
			continue
		}
		rest = strings.TrimPrefix(rest, ": ")
		if quoted, err := strconv.QuotedPrefix(rest); err == nil {
			rest = strings.TrimPrefix(rest[len(quoted):], ": ")
		}
		if rest == "supported values" {
			rest = ""
		}
		return sort, rest
	}
	return "", words
}

// statesForm reports whether some words say what a value must be like, which the server calls an invalid value.
func statesForm(words string) bool {
	return strings.HasPrefix(words, "must ") || strings.HasPrefix(words, "a ") || strings.HasPrefix(words, "should ")
}

func join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
}

// path leads from the object's root to the node. The server puts the key of a map in brackets.
func (f Fault) path() string {
	var steps []string
	for n := f.Node; n != f.Object.Root && n.Parent != nil; n = n.Parent {
		switch {
		case n.Key == nil:
			steps = append(steps, "["+strconv.Itoa(n.Index())+"]")
		case n.Parent.Type.Is(schema.Map) && f.Object.IsBuiltIn():
			steps = append(steps, "["+n.Name()+"]")
		default:
			steps = append(steps, "."+n.Name())
		}
	}
	slices.Reverse(steps)
	return strings.TrimPrefix(strings.Join(steps, ""), ".")
}

// value is the node's as the server prints it. It is "" for a long one, and within a Secret's data.
func (f Fault) value() string {
	const longest = 80
	n := f.Node.Resolve()
	switch {
	case !n.Is(tree.Scalar) || n.IsNull() || len(n.Value) > longest:
		return ""
	case f.Object.Kind == "Secret" && !f.Node.Within("metadata"):
		return ""
	case n.IsString() || n.Type.Is(schema.Quantity):
		return strconv.Quote(n.Value)
	}
	return tree.Reading(n.Value)
}

func (f Fault) supportedValues() string {
	field := f.Node.Field
	if f.Node.Key == nil {
		field = f.Node.Parent.Field
	}
	if field == nil || field.Enum == nil || slices.Contains(field.Choices(), f.Node.Text()) {
		return ""
	}
	var quoted []string
	for _, choice := range field.Choices() {
		quoted = append(quoted, strconv.Quote(choice))
	}
	return "supported values: " + strings.Join(quoted, ", ")
}

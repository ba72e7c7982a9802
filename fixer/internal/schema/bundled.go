package schema

import (
	_ "embed"
	"math"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/model"
)

// The well-known custom resources. The command in bundle/ writes them, and lists their sources.
//
// A line of the kinds is "GROUP kind Kind VERSION TYPE SOURCE", with the kind first in lower case.
// A line of the types is "#ID SHAPE WORD...", and a type that several kinds have stands once. A word is
// "NAME:TYPE" for a field, with "!" after it if that is required, or else "+ATTRIBUTE=VALUE".
var (
	//go:embed data/bundled-kinds.txt
	bundledKindTable string
	//go:embed data/bundled-types.txt
	bundledTypeTable string

	loadedBundled sync.Map
)

// bundledMark starts the ID of a bundled type.
const bundledMark = "#"

// BundledVersions returns the versions of a well-known kind, in whatever case its name is written, or nil.
func BundledVersions(group, name string) []*Kind {
	key := group + " " + strings.ToLower(name) + " "
	if kinds, ok := loadedBundled.Load(key); ok {
		return kinds.([]*Kind)
	}
	kinds := bundledKinds(key)
	if kinds == nil {
		return nil // not kept, so that a file of made-up kinds cannot fill the cache
	}
	stored, _ := loadedBundled.LoadOrStore(key, kinds)
	return stored.([]*Kind)
}

// BundledGroup returns every version of every well-known kind in a group.
func BundledGroup(group string) []*Kind { return bundledKinds(group + " ") }

// AllBundled returns every version of every well-known kind.
func AllBundled() []*Kind { return bundledKinds("") }

func bundledKinds(prefix string) []*Kind {
	var kinds []*Kind
	for line := range strings.Lines(linesFrom(bundledKindTable, prefix)) {
		if !strings.HasPrefix(line, prefix) {
			break
		}
		words := strings.Fields(line)
		group, name, version, typeID := words[0], words[2], words[3], words[4]
		kind := Kind{APIVersion: group + "/" + version, Name: name, Origin: Bundled, Source: strings.Join(words[5:], " ")}
		kinds = append(kinds, kind.WithType(func() *Type { return withOwnConstraints(typeOf(typeID), group, name) }))
	}
	return kinds
}

func parseBundledType(id string) *Type {
	line, _, _ := strings.Cut(linesFrom(bundledTypeTable, id+" "), "\n")
	words := strings.Split(line, " ")
	shape, rest := words[1], words[2:]
	var typ *Type
	switch shape {
	case "object", "open":
		typ = NewObject("", parseBundledFields(rest))
		typ.Open = shape == "open"
	case "list":
		typ = &Type{Shape: List}
	case "map":
		typ = &Type{Shape: Map}
	default:
		typ = &Type{Shape: typeOf(shape).Shape}
	}
	for _, word := range rest {
		if attribute, isAttribute := strings.CutPrefix(word, "+"); isAttribute {
			typ.takeAttribute(attribute)
		}
	}
	return typ
}

func parseBundledFields(words []string) []*Field {
	var fields []*Field
	for _, word := range words {
		if strings.HasPrefix(word, "+") {
			continue
		}
		name, expression, _ := strings.Cut(word, ":")
		field := &Field{Name: unescape(name), expression: strings.TrimRight(expression, "!=")}
		if strings.Contains(expression, "!") {
			field.Need = Demanded
		}
		// "=" marks a field with a closed set of strings, so that no other type has to be loaded to find out.
		if strings.Contains(expression, "=") {
			field.Enum = choicesOf(field.Type())
		}
		fields = append(fields, field)
	}
	return fields
}

// choicesOf returns the closed set of a type, or of its items.
func choicesOf(typ *Type) []Choice {
	if typ.Is(List) {
		typ = typ.Elem
	}
	var choices []Choice
	for _, each := range typ.Constraints {
		if test, isChoice := each.Test.(constraint.Choice); isChoice {
			for _, value := range test.Values {
				choices = append(choices, Choice{Value: value})
			}
		}
	}
	return choices
}

func (t *Type) takeAttribute(attribute string) {
	name, value, _ := strings.Cut(attribute, "=")
	low, high, _ := strings.Cut(value, "..")
	var test constraint.Test
	switch name {
	case "of":
		t.Elem = typeOf(value)
		return
	case "enum":
		var values []string
		for each := range strings.SplitSeq(value, "|") {
			values = append(values, unescape(each))
		}
		test = constraint.Choice{Values: values}
	case "length":
		test = constraint.Length{Least: int(parseBound(low, 0)), Most: int(parseBound(high, math.MaxInt32))}
	case "range":
		test = constraint.Bounds{
			Low:          parseBound(strings.TrimPrefix(low, "("), math.Inf(-1)),
			High:         parseBound(strings.TrimSuffix(high, ")"), math.Inf(1)),
			ExcludesLow:  strings.HasPrefix(low, "("),
			ExcludesHigh: strings.HasSuffix(high, ")"),
		}
	case "no-null":
		test = constraint.NoNullItem{}
	case "duration":
		test = constraint.Shape{Form: constraint.DurationWithUnits}
	}
	demand := constraint.On(test).EvenIfEmpty()
	demand.Reader = model.Kubectl
	t.Constraints = append(t.Constraints, demand)
}

// parseBound reads one end of a range, which is empty where it is open.
func parseBound(text string, open float64) float64 {
	bound, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return open
	}
	return bound
}

func unescape(text string) string {
	plain, _ := url.QueryUnescape(text) // the generator wrote it
	return plain
}

package main

import (
	"crypto/sha256"
	"encoding/base32"
	"log"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/schema"
)

// typeTable holds the line of each type by its ID, in the form that bundled.go reads.
// An ID is a hash of the line, so that equal types are one, and a new pin changes only the lines that differ.
type typeTable map[string]string

var shapeWords = map[schema.Shape]string{
	schema.Any:         "any",
	schema.Object:      "object",
	schema.Map:         "map",
	schema.List:        "list",
	schema.String:      "string",
	schema.Int:         "int",
	schema.Number:      "number",
	schema.Bool:        "bool",
	schema.IntOrString: "intorstring",
}

// addResource adds the type of a kind's root, and returns its ID. Nobody writes a `status`, so that is any value.
func (t typeTable) addResource(root *schema.Type, keepsDemands bool) string {
	fields := slices.DeleteFunc(slices.Clone(root.Fields), func(field *schema.Field) bool { return field.Name == "status" })
	trimmed := schema.NewObject("", append(fields, schema.NewField("status", schema.Named("any"))))
	trimmed.Open = root.Open
	return t.add(trimmed, keepsDemands)
}

func (t typeTable) add(typ *schema.Type, keepsDemands bool) string {
	if typ.ID != "" {
		return typ.ID
	}
	words := []string{shapeWords[typ.Shape]}
	if typ.Open {
		words[0] = "open"
	}
	if typ.Elem != nil {
		words = append(words, "+of="+t.add(typ.Elem, keepsDemands))
	}
	words = append(words, attributes(typ)...)
	for _, field := range typ.Fields {
		word := url.QueryEscape(field.Name) + ":" + t.add(field.Type(), keepsDemands)
		if field.Need == schema.Demanded && keepsDemands {
			word += "!"
		}
		if field.Enum != nil {
			word += "="
		}
		words = append(words, word)
	}
	if len(words) == 1 && typ.Shape != schema.Object {
		return words[0]
	}
	return t.store(strings.Join(words, " "))
}

func (t typeTable) store(text string) string {
	const idLength = 7
	sum := sha256.Sum256([]byte(text))
	id := "#" + strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:idLength])
	line := id + " " + text
	if t[id] != "" && t[id] != line {
		log.Fatalf("two types have the ID %s; make the IDs longer", id)
	}
	t[id] = line
	return id
}

// attributes writes those of a type's constraints that are facts of its own value: no pattern, and no CEL.
func attributes(typ *schema.Type) []string {
	var words []string
	for _, each := range typ.Constraints {
		if len(each.Paths[0]) > 0 || each.From > 0 {
			continue
		}
		switch test := each.Test.(type) {
		case constraint.Choice:
			var values []string
			for _, value := range test.Values {
				values = append(values, url.QueryEscape(value))
			}
			words = append(words, "+enum="+strings.Join(values, "|"))
		case constraint.Length:
			words = append(words, "+length="+bound(float64(test.Least), 0)+".."+bound(float64(test.Most), math.MaxInt32))
		case constraint.Bounds:
			if test.Step == 0 {
				words = append(words, "+range="+span(test))
			}
		case constraint.NoNullItem:
			words = append(words, "+no-null")
		case constraint.Shape:
			if isDuration(typ.OpenAPI.Pattern, test.Form) {
				words = append(words, "+duration")
			}
		}
	}
	return words
}

func span(test constraint.Bounds) string {
	low, high := bound(test.Low, math.Inf(-1)), bound(test.High, math.Inf(1))
	if test.ExcludesLow {
		low = "(" + low
	}
	if test.ExcludesHigh {
		high += ")"
	}
	return low + ".." + high
}

// bound writes one end of a range, or nothing where it is open.
func bound(number, open float64) string {
	if number == open {
		return ""
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// onlyUnits matches a whole-text pattern with no letters but those of units of time.
var onlyUnits = regexp.MustCompile(`^\^[^a-zA-Z ]*([nuµmshdwy]+[^a-zA-Z ]*)+\$$`)

// isDuration tells a string that takes only durations, by trying its form on some texts.
func isDuration(pattern string, form *constraint.Form) bool {
	takes := func(text string) bool { return form.Fault(text) == "" }
	others := []string{"5", "-5s", "5 s", "s", "5s,5s"}
	return onlyUnits.MatchString(pattern) && takes("5s") && !slices.ContainsFunc(others, takes)
}

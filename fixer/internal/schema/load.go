package schema

import (
	_ "embed"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/model"
)

var (
	//go:embed data/types.txt
	typeTable string
	//go:embed data/kinds.txt
	kindTable string

	loadedTypes sync.Map
)

// linesFrom returns a sorted table from the first line that is not less than the prefix.
func linesFrom(table, prefix string) string {
	lineStart := func(at int) int { return strings.LastIndexByte(table[:at], '\n') + 1 }
	return table[sort.Search(len(table), func(at int) bool { return table[lineStart(at):] >= prefix }):]
}

// Named returns a built-in type by its ID.
func Named(id string) *Type { return typeOf(id) }

func typeOf(expression string) *Type {
	typ, ok := loadedTypes.Load(expression)
	if !ok {
		typ, _ = loadedTypes.LoadOrStore(expression, parseType(expression))
	}
	return typ.(*Type)
}

func parseType(expression string) *Type {
	if strings.HasPrefix(expression, bundledMark) {
		return parseBundledType(expression)
	}
	if elem, ok := strings.CutPrefix(expression, "[]"); ok {
		return &Type{Shape: List, Elem: typeOf(elem)}
	}
	if elem, ok := strings.CutPrefix(expression, "{}"); ok {
		return &Type{Shape: Map, Elem: typeOf(elem)}
	}
	if !strings.Contains(expression, ".") {
		return &Type{Shape: map[string]Shape{
			"string": String, "bytes": Bytes, "duration": Duration, "time": Time, "int": Int, "int32": Int32,
			"number": Number, "bool": Bool, "intorstring": IntOrString, "quantity": Quantity,
		}[expression]}
	}
	line, _, _ := strings.Cut(linesFrom(typeTable, expression), "\n")
	var fields []*Field
	for _, word := range strings.Split(line, " ")[1:] {
		fields = append(fields, parseField(word))
	}
	object := NewObject(expression, fields)
	object.Loose = object.Name == "JSONSchemaProps"
	object.Constraints = constraint.Of(object.Family())
	return object
}

func parseField(word string) *Field {
	var parts [5]string
	copy(parts[:], strings.SplitN(word, ":", len(parts)))
	field := &Field{Name: parts[0], expression: parts[1], Life: parseLife(parts[3])}
	switch parts[2] {
	case "?":
		field.Need = Listed
	case "!":
		field.Need = Demanded
	}
	if parts[4] != "" {
		for choice := range strings.SplitSeq(parts[4], "|") {
			value, life, _ := strings.Cut(choice, "@")
			field.Enum = append(field.Enum, Choice{strings.ReplaceAll(value, "%20", " "), parseLife(life)})
		}
	}
	return field
}

func parseLife(text string) Life {
	from, to, _ := strings.Cut(text, "-")
	return Life{parseRelease(from), parseRelease(to)}
}

func parseRelease(text string) model.Release {
	if text == "" {
		return 0
	}
	number, _ := strconv.Atoi(text) // the generator wrote it
	return model.Release(number)
}

package wording

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// undecodable is the message of Go's JSON decoder, which names the innermost struct, and no index or key of a map.
func (f Fault) undecodable() string {
	n := f.Node
	if f.Object.IsCustom() {
		return f.ofWrongTypeInCRD()
	}
	var keys []string
	owner := ""
	for at := n; at != f.Object.Root && at.Parent != nil; at = at.Parent {
		if at.Field == nil {
			continue
		}
		keys = slices.Insert(keys, 0, at.Field.Name)
		if owner == "" {
			owner = at.Parent.Type.Name
		}
	}
	wanted := goType(n.Type)
	if owner == "" || wanted == "" {
		return ""
	}
	field := owner + "." + strings.Join(keys, ".")
	return "cannot unmarshal " + jsonType(n) + " into Go struct field " + field + " of type " + wanted
}

func jsonType(n *tree.Node) string {
	switch n = n.Resolve(); {
	case n.Is(tree.Map):
		return "object"
	case n.Is(tree.List):
		return "array"
	case n == nil || n.Class.IsString():
		return "string"
	case n.Class == tree.Bool:
		return "bool"
	}
	return "number"
}

// goType names a type as Go does, or returns "" for one that decodes itself and has words of its own.
func goType(typ *schema.Type) string {
	if typ == nil {
		return ""
	}
	switch elem := goType(typ.Elem); {
	case typ.Shape == schema.List && elem != "":
		return "[]" + elem
	case typ.Shape == schema.Map && elem != "":
		return "map[string]" + elem
	case typ.Shape == schema.Object && typ.ID != "":
		_, name, _ := strings.Cut(typ.ID, ".")
		return name
	}
	return goScalars[typ.Shape]
}

var goScalars = map[schema.Shape]string{
	schema.String: "string", schema.Bytes: "[]uint8", schema.Bool: "bool", schema.Int32: "int32", schema.Int: "int64",
	schema.Number: "float64", schema.IntOrString: "int32", schema.Duration: "string", schema.Time: "string",
}

var openAPITypes = map[schema.Shape]string{
	schema.Object: "object", schema.Map: "object", schema.List: "array", schema.String: "string",
	schema.Int: "integer", schema.Number: "number", schema.Bool: "boolean",
}

func (f Fault) ofWrongTypeInCRD() string {
	if f.Node.Type == nil || openAPITypes[f.Node.Type.Shape] == "" {
		return ""
	}
	found := jsonType(f.Node)
	if _, isWhole := f.Node.Int(); isWhole && found == "number" {
		found = "integer"
	} else if found == "bool" {
		found = "boolean"
	}
	return f.path() + " in body must be of type " + openAPITypes[f.Node.Type.Shape] + ": " + strconv.Quote(found)
}

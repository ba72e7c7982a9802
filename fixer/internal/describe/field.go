// Package describe tells what is known of a field: its type, its description, what is demanded of it and which
// releases have it. It answers for a node of a document, and for a path such as "deployment.spec.strategy".
package describe

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Field is what is known of one entry. Field in package fixer explains it.
type Field struct {
	Path        string
	Type        string
	Required    bool
	Values      []string
	Reading     string
	Fields      []string
	Description string
	Demands     []string
	Releases    string
	Flag        string
	Encoded     string
	Inner       []string
	Absent      []string
	Suggestions []string
}

// step is one key on the way to a field, or one item of a list where the key is "".
type step struct {
	key string
	// owner is the type that holds the key or the item. It is nil where no schema says.
	owner *schema.Type
}

// OfNode describes a node that is not the root. The owner is the consumer whose releases its kind counts in.
func OfNode(n *tree.Node, reader consumer.Consumer, owner model.Consumer) Field {
	var way []step
	for at := n; at.Parent != nil; at = at.Parent {
		key := at.Name()
		if at.Field != nil {
			key = at.Field.Name // a misspelt key is taken for the field that was meant
		}
		if at.Key == nil {
			key = ""
		}
		way = append(way, step{key, at.Parent.Type})
	}
	slices.Reverse(way)

	described := ofWay(way, n.Type, owner)
	described.Path = n.Path()
	described.Absent = absentBeside(n)
	if n.Kind == tree.Scalar && n.Style == tree.Plain && n.Value != "" {
		described.Reading = reading(n, reader)
	}
	if n.Kind == tree.Scalar && n.Type.Is(schema.Bytes) {
		described.Encoded = n.Value
	}
	describeFlag(n, &described)
	return described
}

// ofWay describes the value of some type that a way leads to.
func ofWay(way []step, typ *schema.Type, owner model.Consumer) Field {
	last := way[len(way)-1]
	described := Field{Fields: fieldsAround(typ, last.owner)}
	if _, within := withinLists(nil, typ); within.Is(schema.Object) {
		described.Inner = namesOf(within)
	}
	if typ.Known() {
		described.Type = typ.Shape.String()
	}
	// An item is described by its list, and an entry of a map by that map.
	named := last
	if last.owner.Field(last.key) == nil && len(way) > 1 && !last.owner.Is(schema.Object) {
		named = way[len(way)-2]
	}
	if field := named.owner.Field(named.key); field != nil {
		described.Required = named == last && field.Need == schema.Demanded
		described.Values = field.Choices()
		described.Description = descriptionOf(named.owner, field)
		described.Releases = releasesOf(field.Life, owner)
		// A rule checks these, and so no constraint tells of them.
		if slices.Contains(schema.PortFields, field.Name) && named.owner.BoundsPorts() {
			described.Demands = []string{"as a number, between 1 and 65535"}
		}
	}
	for _, each := range constraintsOn(way, typ) {
		choice, isChoice := each.Test.(constraint.Choice)
		_, isPresence := each.Test.(constraint.Presence)
		switch {
		case isChoice && each.Conditions == nil && len(described.Values) == 0:
			described.Values = choice.Values
		case isPresence && each.Conditions == nil:
			described.Required = described.Required || named == last
		default:
			described.Demands = appendDemand(described.Demands, each)
		}
	}
	described.Suggestions = described.Values
	if typ.Is(schema.Bool) {
		described.Suggestions = []string{"true", "false"}
	}
	return described
}

// releasesOf names the releases of a life, or returns "" where those are all that yamend knows.
func releasesOf(life schema.Life, owner model.Consumer) string {
	all := owner.Releases()
	having := slices.DeleteFunc(slices.Clone(all), func(release model.Release) bool { return !life.Has(release) })
	switch {
	case len(having) == len(all):
		return ""
	case len(having) == 0 && life.To != 0:
		return "up to " + life.To.String()
	}
	return model.Ranges(having, all)
}

// fieldsAround lists the keys that are allowed under a type or, where it takes none, beside it.
func fieldsAround(typ, owner *schema.Type) []string {
	if typ.Is(schema.List) {
		typ = typ.Elem
	}
	if !typ.Is(schema.Object) {
		typ = owner
	}
	if !typ.Closed() {
		return nil
	}
	return namesOf(typ)
}

func namesOf(typ *schema.Type) []string {
	var names []string
	for _, field := range typ.Fields {
		if field.To == 0 {
			names = append(names, field.Name)
		}
	}
	return names
}

// absentBeside lists the fields that an entry's map could have and has not. For a key that is no field,
// the nearest come first.
func absentBeside(n *tree.Node) []string {
	owner := n.Parent.Type
	if n.Key == nil || !owner.Is(schema.Object) {
		return nil
	}
	present := map[string]bool{}
	for _, entry := range n.Parent.Children {
		present[entry.Name()] = true
	}
	absent := slices.DeleteFunc(namesOf(owner), func(name string) bool { return present[name] })
	if owner.Field(n.Name()) == nil {
		sortByNearness(absent, n.Name())
	}
	return absent
}

func sortByNearness(names []string, word string) {
	// Past this many slips, one name is as far as another.
	const far = 12
	// A name that is half remembered counts as this many.
	const halfRemembered = 3
	distances := map[string]int{}
	for _, name := range names {
		distances[name] = spell.Distance(word, name, far)
	}
	for _, name := range spell.Recalled(word, names) {
		distances[name] = min(distances[name], halfRemembered)
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
}

// reading says how a consumer reads a plain scalar, or returns "" where that is as it is written.
func reading(n *tree.Node, reader consumer.Consumer) string {
	read := tree.Reading(n.Value)
	decimal, err := strconv.ParseInt(n.Value, 10, 64)
	switch {
	case reader.OldBoolsAreText && n.IsOldBool():
		read = `the string "` + n.Value + `"`
	case reader.DatesAreTimes && n.Class == tree.Date:
		moment, _ := tree.ParseDate(n.Value) // its class says that it is one
		read = moment.Format(time.RFC3339)
	case reader.HasNoOctal && err == nil:
		read = strconv.FormatInt(decimal, 10)
	}
	if read == n.Value {
		return ""
	}
	return read
}

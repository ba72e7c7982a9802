package layout

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// entry is the outcome of putting a key into a map.
type entry struct {
	cost  int
	typ   *schema.Type
	field *schema.Field
	// name is the key, or the field that it misspells.
	name string
	hash uint64
}

// priceKey prices a key in a map.
func (s *search) priceKey(in *frame, index int, v *variant, came arrival) entry {
	e := entry{name: v.name, hash: v.hash, typ: in.typ.Child(v.name), field: in.typ.Field(v.name)}
	switch {
	case v.name == "<<" || strings.HasPrefix(v.name, "$") && e.field == nil:
		return entry{name: v.name, hash: v.hash}
	case e.field != nil:
		if came.loose && isRare(e.field) {
			e.cost = costRareField
			if came.moved && !s.flat {
				e.cost = costMovingToRareField
			}
		}
	case in.typ.Closed():
		e.cost = costMisfit
		meant, cost := meantField(in.typ, v)
		if meant != nil && !in.hasField(meant.Name) {
			e = entry{cost: cost, typ: meant.Type(), field: meant, name: meant.Name, hash: hashOf(meant.Name)}
		}
	case in.typ.Is(schema.Map):
		e.cost = s.priceFreeKey(in, v, came)
	default:
		e.cost = s.priceByHabit(in, index, v, came.moved)
	}
	if e.name == "items" && in.typ == schema.ListType() {
		e.typ = &schema.Type{Shape: schema.List, Elem: schema.Generic()}
	}
	if !in.has(e.name, e.hash) {
		return e
	}
	if in.typ.Known() {
		e.cost += costDuplicate
	} else {
		e.cost += costUntypedDuplicate
	}
	return e
}

// isRare reports whether there is a field, and only some releases have it.
func isRare(field *schema.Field) bool { return field != nil && field.Life != (schema.Life{}) }

// priceFreeKey prices a key in a map that takes any: it is dearer where it reads like a field further out.
func (s *search) priceFreeKey(in *frame, v *variant, came arrival) int {
	cost := 0
	if isOddKey(v.Key()) {
		cost += costOddKey
	}
	if in.owner == "limits" || in.owner == "requests" {
		if !strings.ContainsAny(v.name, "/-") && !slices.Contains([]string{"cpu", "memory", "storage"}, v.name) {
			cost += costOddKey
		}
	}
	const levelsOut = 6
	for outer := in.parent; came.loose && outer != nil && in.depth-outer.depth <= levelsOut; outer = outer.parent {
		field := outer.typ.Field(v.name)
		parsesThere := came.moved && s.parses && outer.column == v.Start
		switch {
		case field != nil && parsesThere && priceValue(field.Type(), field, v) >= costMisfit:
			return cost + costMisfit // it is that field where it stands, with a value of the wrong shape
		case field == nil || priceValue(field.Type(), field, v) > 0:
		case !outer.has(v.name, v.hash):
			if v.value == noValue || v.needsText {
				return cost + costLabelLikeBlock
			}
			if v.name == "name" && (in.parent.parent == nil || in.parent.parent.parent != nil) {
				return cost // a common label, and a template seldom has a name
			}
			return cost + costLabelLikeField
		case parsesThere:
			return cost + costLabelLikeTwin
		}
	}
	return cost
}

// priceByHabit prices a key where there is no schema, by where else the document has it.
func (s *search) priceByHabit(in *frame, index int, v *variant, moved bool) int {
	cost := 0
	if isOddKey(v.Key()) {
		cost = costOddValue
	}
	switch {
	case in.parent == nil && in.typ != nil && v.name != "spec" && v.name != "status":
		return cost + costKeyAtTop
	case !moved || s.standsElsewhereUnder(in.owner, v.name, index):
		return cost
	case s.keyCounts().anywhere[v.name] > 1:
		return cost + costKeyUnderNewParent
	}
	return cost + costKeyUnseen
}

// priceValue prices the value on a line against the type that belongs there.
func priceValue(typ *schema.Type, field *schema.Field, v *variant) int {
	switch {
	case v.needsText && !typ.Is(schema.String):
		return costAbsurd
	case !typ.Known() || v.value == noValue || v.value == aliasValue || v.value == plainValue && v.class == tree.Null:
		return 0
	case v.value == flowMap:
		return misfitUnless(typ.Shape.IsMapping())
	case v.value == flowList:
		return misfitUnless(typ.Shape == schema.List)
	case !typ.Shape.IsScalar():
		return misfitUnless(typ.Loose && v.class == tree.Bool)
	}
	scalar := tree.Node{Class: v.class, Value: v.Bare()}
	if !scalar.Fits(typ) {
		return costOddValue
	}
	hasEnum := field != nil && len(field.Enum) > 0
	isValue := func(choice schema.Choice) bool { return choice.Value == scalar.Value }
	if hasEnum && v.value == plainValue && !slices.ContainsFunc(field.Enum, isValue) {
		return costOddValue
	}
	return 0
}

func misfitUnless(fits bool) int {
	if fits {
		return 0
	}
	return costMisfit
}

// priceOpening prices a map or list that opens where a type belongs.
func priceOpening(typ *schema.Type, list bool) int {
	if !typ.Known() {
		return 0
	}
	return misfitUnless(list && typ.Shape == schema.List || !list && typ.Shape.IsMapping())
}

// priceClosing prices the required fields that a map lacks when it ends.
func priceClosing(f *frame) int {
	if f.list || !f.typ.Is(schema.Object) {
		return 0
	}
	if f.closing < 0 {
		f.closing = priceAbsentFields(f) + priceAbsentHeader(f)
	}
	return f.closing
}

func priceAbsentFields(f *frame) (cost int) {
	for _, field := range f.typ.Fields {
		switch {
		case field.Need == schema.Optional || f.hasField(field.Name):
		case field.Need == schema.Demanded:
			cost += costMissing
		default:
			cost += costUsuallyThere
		}
	}
	return cost
}

// priceAbsentHeader prices what every object needs, though no schema requires it.
func priceAbsentHeader(f *frame) (cost int) {
	isObject := f.parent == nil && f.typ.Name != "Kustomization" && f.typ != schema.ListType()
	for _, key := range []string{"apiVersion", "kind", "metadata"} {
		if isObject && !f.hasField(key) && f.typ.Field(key) != nil {
			cost += costMissing
		}
	}
	needsName := f.typ.Name == "ObjectMeta" && f.parent != nil && f.parent.parent == nil
	if needsName && !f.hasField("name") && !f.hasField("generateName") {
		cost += costMissing
	}
	return cost
}

// priceEnding prices leaving a key or a block scalar with nothing under it.
func (s *search) priceEnding(t *tail) int {
	switch {
	case t.kind == inBlock && t.margin == 0:
		return costEmptyBlock
	case t.kind != awaitsValue || t.column < 0:
		return 0
	case t.field != nil && t.field.Need == schema.Demanded:
		return costMissing
	case s.flat || t.item:
		return costRareNull
	}
	return costNull
}

// priceSlip prices moving one line, or the first of a block, by some columns.
func (s *search) priceSlip(columns int) int {
	distance := max(columns, -columns)
	switch {
	case distance == 1:
		return costSlip
	case distance == s.habits.step || distance == 2:
		return costSlip + costWholeStep
	case distance%2 == 0:
		return costSlip + min(costPerColumn*distance, costFarMove)
	}
	return costSlip + costOddMove
}

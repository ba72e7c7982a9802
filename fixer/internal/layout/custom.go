package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// A custom kind's schema may be older than the cluster's, and then a field that it lacks is no misfit at all.
// Any line can be hidden from a schema, in a map that takes every key or in a text. This file keeps the search from
// doing so to a document that parses, and leaves the field to the rule for unknown ones.

// doubtHidings marks the faults whose repair only takes a field out of the schema's sight.
func (s *search) doubtHidings(faults []Fault) {
	if !s.parses || !s.request.Custom {
		return
	}
	written := map[int]*tree.Node{}
	for _, n := range s.request.Tree.Nodes {
		if n.Key != nil && !n.Parent.InFlow() && n.Parent.Type.Closed() {
			written[s.lineOf(n.Key.Start)] = n
		}
	}
	for i := range faults {
		fault := &faults[i]
		if fault.Cause == Indentation && fault.moves != nil {
			head := fault.moves[0]
			fault.unlikely = fault.unlikely || s.hides(head, written[head.index])
		}
	}
}

// hides reports whether a move leaves no field where there may well be one.
// The node is the line's entry in an object, as it is written, or nil.
func (s *search) hides(m *move, n *tree.Node) bool {
	switch {
	case n == nil || m.field != nil:
		return false
	case n.Field != nil:
		return m.sibling != "" || m.variant == nil
	case !isLikeFieldName(n.Key.Value):
		return false
	case m.variant == nil:
		// Only a text that is itself YAML would go on with such a line.
		return !s.lineAt(s.previousContent(m.index)).HasKey
	case m.sibling == "":
		return false // the key above is empty without it
	}
	return m.within.typ.Is(schema.Map) && !isLabel(m.variant) && !s.isLikeKeysOf(m)
}

// isLikeKeysOf reports whether a line would be at home in the free map that it moves to.
func (s *search) isLikeKeysOf(m *move) bool {
	fitsShape := m.fit == tolerated && (m.variant.value != noValue || !m.typ.Shape.IsScalar())
	return fitsShape && isLikeFieldName(m.sibling) || s.standsElsewhereUnder(m.owner, m.variant.name, m.index)
}

// isLikeFieldName reports whether a key is written as fields are: letters and digits, and the first in lower case.
func isLikeFieldName(key string) bool {
	isOther := func(char rune) bool { return !isWordRune(char) }
	return strings.IndexFunc(key, unicode.IsLower) == 0 && !strings.ContainsFunc(key, isOther)
}

// Corroborate weighs the result of a search under a schema that nobody chose, against that of one with no schema.
// Such a schema may rank the ways to make a text parse. But it adds no repair of its own to those, since it could
// only warn of that fault, and it is no evidence of which parent a line has.
func Corroborate(informed, plain *Result) *Result {
	if !informed.Explained() || !plain.Explained() {
		plain = &Result{}
	}
	isConfirmed := func(damage *Damage) bool {
		return damage.Evident && !damage.Regroups || informed.twinOf(damage) != nil
	}
	if len(plain.Damages) > 0 && !slices.Equal(plain.Edits, informed.Edits) && all(plain.Damages, isConfirmed) {
		return plain
	}
	for _, damage := range informed.Damages {
		if damage.Regroups && len(damage.Repairs) > 1 {
			twin := plain.twinOf(damage)
			damage.Evident = damage.Evident && twin != nil && twin.Evident
		}
	}
	return informed
}

// twinOf returns the damage that has the same best repair as one of another result, or nil.
func (r *Result) twinOf(other *Damage) *Damage {
	byStart := func(damage *Damage, start int) int { return damage.Start - start }
	at, found := slices.BinarySearchFunc(r.Damages, other.Start, byStart)
	if !found || !slices.Equal(r.Damages[at].Repairs[0].Edits, other.Repairs[0].Edits) {
		return nil
	}
	return r.Damages[at]
}

func all(damages []*Damage, holds func(*Damage) bool) bool {
	return !slices.ContainsFunc(damages, func(damage *Damage) bool { return !holds(damage) })
}

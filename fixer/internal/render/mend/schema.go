package mend

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/valueschema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file leads from what a values.schema.json refuses to the line of a file of values.

// IsAskedFor reports whether a fault is only how the chart asks for a value, which its user has yet to give.
func (c Case) IsAskedFor(scope chart.Scope, fault valueschema.Fault) bool {
	return fault.IsUnset && chart.Lookup(c.givenValues(), slices.Concat(scope.Keys, fault.Keys)) == nil
}

// OfSchema returns the place of a fault, and the repairs that may mend it. The place has no path where no file
// gives the value.
func (c Case) OfSchema(scope chart.Scope, fault valueschema.Fault) (Place, []Repair) {
	name, file, n := c.findWritten(scope, fault.Keys)
	if n == nil {
		return Place{}, nil
	}
	place := value{path: name, file: file, node: n, isKey: fault.IsOfKey || n.Kind != tree.Scalar}.place()
	var repairs []Repair
	offer := func(price int, title string, edits []model.Edit) {
		repairs = append(repairs, Repair{Cause: AgainstSchema, Place: place}.as(price, title, edits))
	}
	switch {
	case fault.IsOfKey:
		return place, renamings(Repair{Cause: AgainstSchema, Place: place}, file, n, fault.Allowed)
	case n.Kind != tree.Scalar || n.IsNull():
	case !n.IsString() && slices.Contains(fault.Types, "string"):
		offer(priceLostQuote, "put it in quotes", file.SetRaw(n, tree.Quote(n.Value)).Edits)
	case n.Style != tree.Plain && fault.Types != nil && isNumberOrSwitch(n.Value):
		offer(priceLostQuote, "take it out of its quotes", file.SetRaw(n, n.Value).Edits)
	default:
		for rank, near := range spell.Near(n.Value, fault.Allowed) {
			offer(priceOfName(n.Value, near, rank), "write "+show(near), file.SetString(n, near).Edits)
		}
	}
	return place, repairs
}

// isNumberOrSwitch reports whether a text reads the same without quotes. A leading zero would make it octal.
func isNumberOrSwitch(text string) bool {
	number, err := strconv.ParseFloat(text, 64)
	return text == "true" || text == "false" || err == nil && strconv.FormatFloat(number, 'f', -1, 64) == text
}

// renamings proposes each of some names that is near an entry's key, and that its map lacks.
func renamings(cause Repair, file *tree.Tree, entry *tree.Node, names []string) []Repair {
	if entry.Key == nil {
		return nil
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return entry.Parent.Get(name) != nil })
	near := spell.Near(entry.Name(), names)
	if len(near) == 0 {
		// A chart has many names that share a word, so one that is half remembered must also start alike.
		const alike = 4
		start := entry.Name()[:min(len(entry.Name()), alike)]
		near = slices.DeleteFunc(spell.Recalled(entry.Name(), names), func(name string) bool { return !strings.HasPrefix(name, start) })
	}
	var repairs []Repair
	for rank, name := range near {
		repair := cause.as(priceOfName(entry.Name(), name, rank), "rename it to "+show(name), file.Rename(entry, name).Edits)
		repair.Message = "the nearest is " + show(name)
		repairs = append(repairs, repair)
	}
	return repairs
}

// NameOfValue writes the keys of a value as --set takes them.
func NameOfValue(keys []string) string {
	var name strings.Builder
	for i, key := range keys {
		_, err := strconv.Atoi(key)
		switch {
		case err == nil:
			name.WriteString("[" + key + "]")
		case i > 0:
			name.WriteString("." + key)
		default:
			name.WriteString(key)
		}
	}
	return name.String()
}

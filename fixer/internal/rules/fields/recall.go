package fields

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// mostRecalled is as many fields as are worth offering for one key.
const mostRecalled = 4

// writtenMetadata are the fields of `metadata` that people write. The server sets the others.
var writtenMetadata = []string{"name", "generateName", "namespace", "labels", "annotations", "finalizers"}

// commonLabels are keys that have more likely lost their `labels` or `selector` than a word of their name.
var commonLabels = []string{"app", "component", "env", "release", "role", "run", "service", "tier", "version"}

// recalledFields returns the fields that a half-remembered key may stand for, the best first.
// The words of the key choose them. The value then rules some out, and speaks for others.
func recalledFields(d *rule.Shape, n *tree.Node, isFree func(name string) bool) []*schema.Field {
	if n.IsString() && slices.Contains(commonLabels, n.Name()) {
		return nil
	}
	owner := n.Parent.Type
	var names []string
	for _, field := range owner.Fields {
		byServer := field.Name == "status" ||
			owner.Name == "ObjectMeta" && !slices.Contains(writtenMetadata, field.Name)
		if field.To == 0 && !byServer && isFree(field.Name) {
			names = append(names, field.Name)
		}
	}
	var fields []*schema.Field
	for _, name := range spell.Recalled(n.Name(), names) {
		field := owner.Field(name)
		if couldHold(field, n) || name == n.Name()+"s" && asOnlyItem(d, n, field.Type()) != nil {
			fields = append(fields, field)
		}
	}
	slices.SortStableFunc(fields, func(a, b *schema.Field) int { return support(b, n) - support(a, n) })
	return fields[:min(len(fields), mostRecalled)]
}

// couldHold reports whether a field takes an entry's value: its shape, its word if the set is closed, and its keys.
func couldHold(field *schema.Field, n *tree.Node) bool {
	if n.IsNull() || !roughlyFits(n, field.Type()) {
		return false
	}
	if field.Enum != nil && n.IsString() {
		return spell.Near(n.Text(), field.Choices()) != nil
	}
	typ := field.Type()
	if len(n.Items()) > 0 && typ.Known() {
		n, typ = n.Items()[0], typ.Elem
	}
	if typ.Closed() && len(n.Entries()) > 0 {
		return fieldsOutnumberStrays(n, typ)
	}
	return !typ.Known() || roughlyFits(n, typ)
}

func fieldsOutnumberStrays(n *tree.Node, typ *schema.Type) bool {
	lead := 0
	for _, entry := range n.Entries() {
		if typ.Field(entry.Name()) != nil {
			lead++
		} else {
			lead--
		}
	}
	return lead > 0
}

// support counts what speaks for a field besides its name.
func support(field *schema.Field, n *tree.Node) int {
	signs := []bool{
		field.Need == schema.Demanded,
		n.Fits(field.Type()),
		slices.Contains(field.Choices(), n.Text()),
		n.Is(tree.Map) && hasOnlyFieldsOf(n, field.Type()),
	}
	count := 0
	for _, holds := range signs {
		if holds {
			count++
		}
	}
	return count
}

// asOnlyItem drafts a value as the one item of a list of a type, or returns nil where it is no such item.
func asOnlyItem(d *rule.Shape, n *tree.Node, list *schema.Type) []tree.Draft {
	if !list.Is(schema.List) || n.IsEmpty() {
		return nil
	}
	switch {
	case n.Kind == tree.Map && hasOnlyFieldsOf(n, list.Elem):
		return []tree.Draft{tree.Nest("", movedEntries(d, n)...)}
	case n.Kind != tree.Scalar:
		return nil
	case list.Elem.Is(schema.Object):
		entries := scalarAsEntries(d, n, list.Elem)
		if entries != nil {
			return []tree.Draft{tree.Nest("", entries...)}
		}
	case n.Fits(list.Elem) && !strings.ContainsAny(n.Value, " ,"):
		return []tree.Draft{d.Carry("", n)}
	}
	return nil
}

// writeAs offers to make an entry a field. A single value becomes the one item of a list.
func writeAs(d *rule.Shape, n *tree.Node, field *schema.Field) []*rule.Fix {
	title := "write " + rule.Show(field.Name)
	if roughlyFits(n, field.Type()) {
		return rule.Review(title, d.Rename(n, field.Name))
	}
	list := tree.Sequence(field.Name, asOnlyItem(d, n, field.Type())...)
	return rule.Review(title+", as a list of one", d.Replace(n, list))
}

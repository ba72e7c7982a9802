package layout

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model/outline"
)

// parentKey remembers which fields of a type could hold a line.
type parentKey struct {
	typ  *schema.Type
	line *variant
}

// placeUnderLostParent tries a line that has no cheap place where it stands as the first child of a key
// whose own line is gone. Only a schema can name that key.
func (s *search) placeUnderLostParent(st state, index int) {
	if st.cost+costLostParent > s.bound || s.rows[index].tabs > 0 || s.flat || st.mode != asIs {
		return
	}
	fitsAsItIs := s.cheapest < st.cost+costMisspelt && !s.startsForeignItem(st, index)
	if fitsAsItIs {
		return
	}
	line := s.asWritten(index)
	if line == nil || len(line.slips) > 0 {
		return
	}
	// A line that parses as it stands is more likely a field of a block within its own map.
	// Another rule moves it there.
	if s.parses && st.top != nil && st.top.column == line.Indent && len(s.fieldsThatHold(st.top.typ, line)) > 0 {
		return
	}
	child := s.arena.variants.put(*line)
	child.pinned = true
	var tried []string
	try := func(typ *schema.Type) {
		lead := ""
		if typ.Is(schema.List) {
			typ, lead = typ.Elem, "- "
		}
		for _, field := range s.fieldsThatHold(typ, line) {
			text := lead + field.Name + ":"
			if !slices.Contains(tried, text) {
				tried = append(tried, text)
				s.placeNode(st, index, s.lostParent(text, field, child))
			}
		}
	}
	if st.tail.kind == awaitsValue {
		try(st.tail.typ)
	}
	for f := st.top; f != nil; f = f.parent {
		if f.column <= line.Indent {
			try(f.typ)
		}
	}
}

// startsForeignItem reports whether a line starts an item that has a key for which the open list has no place.
// The first line alone often fits: the items of `env`, `ports` and `volumeMounts` all start with `name`.
func (s *search) startsForeignItem(st state, index int) bool {
	first := s.rows[index].line
	if first.Dashes != 1 || !first.HasKey {
		return false
	}
	list := st.top
	for list != nil && (!list.list || list.column != first.Indent) {
		list = list.parent
	}
	if list == nil || !list.elem().Closed() {
		return false
	}
	for _, next := range s.rows[index+1 : min(index+window, len(s.rows))] {
		if next.role == outline.Content && next.indent < first.Start {
			break
		}
		isOwnKey := next.isEntry && next.indent == first.Start && next.line.Dashes == 0
		if isOwnKey && list.elem().Field(next.line.Name()) == nil {
			return true
		}
	}
	return false
}

// lostParent makes the line of a key that goes above its first child.
func (s *search) lostParent(text string, field *schema.Field, child *variant) *variant {
	parent := s.arena.variants.put(variant{Line: outline.Parse(text), name: field.Name, hash: hashOf(field.Name)})
	parent.inserted, parent.next = true, child
	parent.slips = []slip{{cause: MissingParent}}
	parent.cost = costLostParent
	if !isUsualParent(field.Name, child) {
		parent.cost += costRareParent
	}
	return parent
}

// isUsualParent reports whether a key is the one that people mostly write above such a line.
func isUsualParent(name string, child *variant) bool {
	switch name {
	case "labels":
		return isLabel(child)
	case "annotations":
		return !isLabel(child)
	case "args":
		return strings.HasPrefix(outline.Unquote(child.Bare()), "-")
	case "command":
		return !strings.HasPrefix(outline.Unquote(child.Bare()), "-")
	}
	return slices.Contains(usualParents, name)
}

var usualParents = strings.Fields(`spec data containers env ports selector matchLabels requests resources
	securityContext volumeMounts volumes httpGet secretKeyRef configMap persistentVolumeClaim livenessProbe`)

var commonLabels = strings.Fields("app k8s-app name component tier role version release service run")

// isLabel reports whether a line reads like a label, and so not like an annotation or a misspelt field.
func isLabel(line *variant) bool {
	if strings.ContainsAny(line.Bare(), " /:{|") {
		return false
	}
	return strings.HasPrefix(line.name, "app.kubernetes.io/") || slices.Contains(commonLabels, line.name)
}

// fieldsThatHold lists the fields of an object whose value could start with a line.
func (s *search) fieldsThatHold(typ *schema.Type, line *variant) []*schema.Field {
	if !typ.Is(schema.Object) {
		return nil
	}
	key := parentKey{typ, line}
	fields, known := s.parents[key]
	if known {
		return fields
	}
	for _, field := range typ.Fields {
		if field.To == 0 && field.Name != "status" && s.couldHold(field, line) {
			fields = append(fields, field)
		}
	}
	s.parents[key] = fields
	return fields
}

func (s *search) couldHold(field *schema.Field, line *variant) bool {
	typ := field.Type()
	if typ.Is(schema.List) != (line.Dashes > 0) {
		return false
	}
	if typ.Is(schema.List) {
		typ = typ.Elem
	}
	switch {
	case !line.HasKey:
		return line.Dashes > 0 && typ.Known() && typ.Shape.IsScalar()
	case !typ.Is(schema.Map):
		return typ.Field(line.name) != nil
	case typ.Elem.Is(schema.Quantity):
		return slices.Contains([]string{"cpu", "memory", "storage", "ephemeral-storage"}, line.name)
	}
	// A map that takes any key would take any unknown field. In a text that parses, that is the likelier fault.
	holdsFiles := field.Name == "data" || field.Name == "stringData" || field.Name == "parameters"
	return !s.parses || holdsFiles || isLabel(line) && line.name != "name" || strings.Contains(line.name, "/")
}

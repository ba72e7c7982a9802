package overlay

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
)

// replacement is one as it was written.
type replacement struct {
	*Document
	node *tree.Node
}

// replacementsAt returns the replacement of a step, or those of the file that it names.
func (p *Plan) replacementsAt(step Step) []replacement {
	kustomization, entry := p.Entry(step)
	if entry.Get("path") == nil {
		return []replacement{{kustomization, entry}}
	}
	var all []replacement
	for _, d := range p.Documents(path.Join(path.Dir(step.File), entry.Get("path").Text())) {
		if d.Root.Is(tree.Map) {
			all = append(all, replacement{d, d.Root})
		}
		for _, item := range d.Root.Items() {
			all = append(all, replacement{d, item})
		}
	}
	return all
}

// replacementSlips finds the sources that select nothing, and the paths that lead to no field.
func replacementSlips(replacements []replacement, objects []*Object) []Slip {
	var slips []Slip
	for _, each := range replacements {
		source := each.node.Get("source")
		sources := selectedBy(source, objects)
		if name := source.Get("name"); name != nil && sources == nil {
			kind := source.Get("kind").Text()
			slip := Slip{Cause: Failed, Place: each.At(name)}
			slip.Message = "no resource defines the " + kind + " " + show(name.Text()) + " to copy from"
			slip.offerNear(each.Document, name, namesOf(objects, kind))
			slips = append(slips, misnamedSlips(kind, name.Text(), objects)...)
			slips = append(slips, slip)
		}
		slips = append(slips, fieldPathSlips(each.Document, source.Get("fieldPath"), sources)...)
		for _, target := range each.node.Get("targets").Items() {
			for _, field := range target.Get("fieldPaths").Items() {
				if !target.Get("options", "create").True() && target.Get("reject") == nil {
					slips = append(slips, fieldPathSlips(each.Document, field, selectedBy(target.Get("select"), objects))...)
				}
			}
		}
	}
	return slips
}

// misnamedSlips finds the object whose own name has the slip: others use the wanted name too, and none uses its own.
func misnamedSlips(kind, wanted string, objects []*Object) []Slip {
	for _, o := range objects {
		if o.Kind != kind || nearest(wanted, []string{o.writtenName()}) == nil {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(objects), func(other *Object) bool { return other == o })
		isUsed := func(name string) bool { return slices.ContainsFunc(others, mentions(" "+name+"\n")) }
		name := o.generator()
		if source := o.Source(); source != nil {
			name = Origin{Document: source, Node: source.Root.Get("metadata", "name")}
		}
		if isUsed(wanted) && !isUsed(o.Name) && name.Node != nil {
			slip := Slip{Cause: Failed, Place: name.At(name.Node)}
			slip.Message = "a replacement and other objects know this " + kind + " as " + show(wanted)
			slip.offerNear(name.Document, name.Node, []string{wanted})
			return []Slip{slip}
		}
	}
	return nil
}

func selectedBy(selector *tree.Node, objects []*Object) []*Object {
	var selected []*Object
	for _, o := range objects {
		fits := func(field string) bool {
			return selector.Get(field).Text() == "" || slices.Contains(o.valuesOf(field), selector.Get(field).Text())
		}
		if fits("kind") && fits("name") {
			selected = append(selected, o)
		}
	}
	return selected
}

// fieldPathSlips follows a path such as `spec.containers.[name=web].image` in each object, as far as it is plain.
func fieldPathSlips(d *Document, written *tree.Node, objects []*Object) []Slip {
	parts := strings.Split(written.Text(), ".")
	for _, o := range objects {
		n := o.Tree().Root
		for i, part := range parts {
			next, known, isPlain := stepDown(n, part)
			if !isPlain {
				break
			}
			if next == nil {
				slip := Slip{Cause: Failed, Place: d.At(written)}
				slip.Message = "the " + o.Kind + " " + show(o.Name) + " has no " + show(strings.Join(parts[:i+1], "."))
				for _, near := range nearest(part, known) {
					better := strings.Join(slices.Concat(parts[:i], []string{near}, parts[i+1:]), ".")
					slip.offer(d, "write "+show(better), d.SetString(written, better))
				}
				return []Slip{slip}
			}
			n = next
		}
	}
	return nil
}

// stepDown returns the child that one part of a path names, and the parts that name any.
func stepDown(n *tree.Node, part string) (next *tree.Node, known []string, isPlain bool) {
	key, _, isFilter := strings.Cut(strings.TrimPrefix(part, "["), "=")
	// A dot within brackets has cut the part short.
	isCut := strings.HasPrefix(part, "[") != (isFilter && strings.HasSuffix(part, "]"))
	if part == "" || strings.ContainsAny(part, `*\`) || isCut {
		return nil, nil, false
	}
	for i, child := range n.Children {
		name := child.Name()
		if isFilter {
			name = "[" + key + "=" + child.Get(key).Text() + "]"
		} else if child.Key == nil {
			name = strconv.Itoa(i)
		}
		if name == part {
			return child, nil, true
		}
		known = append(known, name)
	}
	return nil, known, n.Kind != tree.Scalar
}

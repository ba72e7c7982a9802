package link

import "slices"

// mayPick reports whether an object is of the sort that an owner's selector picks, and in a namespace where it looks.
func mayPick(owner, object Placed) bool {
	isOfSort := object.HasPods
	if owner.Selector.OfServices {
		isOfSort = object.Kind == "Service"
	}
	if owner.Selector.Namespaces == nil {
		return isOfSort && object.isIn(owner.Namespace)
	}
	return isOfSort && slices.ContainsFunc(owner.Selector.Namespaces, object.isIn)
}

// Lacking returns the labels of a selector that an object does not have.
func (s *Selector) Lacking(object *Object) []Label {
	has := make(map[[2]string]bool, len(object.Labels))
	for _, label := range object.Labels {
		has[[2]string{label.Key.Text, label.Value.Text}] = true
	}
	isThere := func(label Label) bool { return has[[2]string{label.Key.Text, label.Value.Text}] }
	return slices.DeleteFunc(slices.Clone(s.Labels), isThere)
}

// Selected returns the objects that an owner's selector picks. It fails where too many share each of its labels.
func (g Group) Selected(owner Placed) ([]Placed, bool) {
	for _, label := range owner.Selector.Labels {
		if found, isKnown := lookUp(g, byLabel, label.String()); isKnown {
			return slices.DeleteFunc(found, func(o Placed) bool {
				return !mayPick(owner, o) || len(owner.Selector.Lacking(o.Object)) > 0
			}), true
		}
	}
	return nil, false
}

// Akin returns the objects that an owner's selector could pick, and that share its name or a value with it.
func (g Group) Akin(owner Placed) []Placed {
	akin, _ := lookUp(g, byName, owner.Name.Text)
	// A selector seldom has more labels than this, and the first few are enough to find what is akin.
	const mostLabels = 8
	for _, label := range owner.Selector.Labels[:min(len(owner.Selector.Labels), mostLabels)] {
		found, _ := lookUp(g, byLabel, "="+label.Value.Text)
		akin = append(akin, found...)
		for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Pod", "Service"} {
			if near, isFound := g.Nearest(Reference{Kind: kind, Name: label.Value}); isFound {
				akin = append(akin, near)
			}
		}
	}
	return slices.DeleteFunc(akin, func(o Placed) bool { return !mayPick(owner, o) || o.Object == owner.Object })
}

// IsPicked reports whether any selector of some kind of owner picks an object.
func (g Group) IsPicked(object Placed, ownerKind string) bool {
	for _, label := range object.Labels {
		owners, _ := lookUp(g, byUse, ownerKind+" selects "+label.String())
		picks := func(owner Placed) bool {
			return mayPick(owner, object) && len(owner.Selector.Lacking(object.Object)) == 0
		}
		if slices.ContainsFunc(owners, picks) {
			return true
		}
	}
	return false
}

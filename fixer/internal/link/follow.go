package link

import (
	"slices"

	"github.com/yamend/yamend/model"
)

// Follow returns the other end of the first reference, selector or named port within a span of the group's source.
func (g Group) Follow(span model.Span) (At, bool) {
	for _, object := range g.Own.Objects {
		isHere := func(word Word) bool {
			start := object.At(word).InSource().Start
			return word.Text != "" && start >= span.Start && start < span.End
		}
		for _, reference := range object.References {
			if end, isFound := g.followReference(reference, isHere); isFound {
				return end, true
			}
		}
		if end, isFound := g.followSelector(object, isHere); isFound {
			return end, true
		}
	}
	return At{}, false
}

func (g Group) followReference(reference Reference, isHere func(Word) bool) (At, bool) {
	key := slices.IndexFunc(reference.Keys, isHere)
	if key < 0 && !isHere(reference.Name) && !isHere(reference.Port) {
		return At{}, false
	}
	named, _ := g.Named(reference)
	switch {
	case len(named) == 0:
		return At{}, false
	case key >= 0:
		return named[0].partNamed(reference.Keys[key].Text, named[0].Keys), true
	case isHere(reference.Name):
		return named[0].At(named[0].Name), true
	}
	return named[0].partNamed(reference.Port.Text, named[0].portWords()), true
}

func (g Group) followSelector(owner Placed, isHere func(Word) bool) (At, bool) {
	if owner.Selector == nil {
		return At{}, false
	}
	label := slices.IndexFunc(owner.Selector.Labels, func(label Label) bool { return isHere(label.Key) })
	port := slices.IndexFunc(owner.Selector.Ports, isHere)
	if label < 0 && port < 0 {
		return At{}, false
	}
	picked, _ := g.Selected(owner)
	if len(picked) == 0 {
		return At{}, false
	}
	if label < 0 {
		return picked[0].partNamed(owner.Selector.Ports[port].Text, picked[0].portWords()), true
	}
	var keys []Word
	for _, each := range picked[0].Labels {
		keys = append(keys, each.Key)
	}
	return picked[0].partNamed(owner.Selector.Labels[label].Key.Text, keys), true
}

// partNamed returns the one of some parts that has a text, or else the object's own name.
func (p Placed) partNamed(text string, parts []Word) At {
	for _, part := range parts {
		if part.Text == text {
			return p.At(part)
		}
	}
	return p.At(p.Name)
}

func (o *Object) portWords() []Word {
	var words []Word
	for _, port := range o.Ports {
		words = append(words, port.Name, port.Number)
	}
	return words
}

// Package references holds the rules on what one object says of another. The API server takes each of these faults.
//
// Much is made elsewhere: by an operator, or in another repository. So absence alone is never a finding. There must be
// evidence: the object is here and lacks that part, or one that is nearly what was asked for is here.
package references

import (
	"iter"
	"slices"

	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/model"
)

// accepted is the effect of a fault that shows only in a running cluster, in some words.
func accepted(says ...string) []rule.Effect {
	return []rule.Effect{rule.Tolerates(model.Kubectl, says...)}
}

// sureObjects yields those of the source's own objects that can be taken at their word.
func sureObjects(l *rule.Links) iter.Seq[link.Placed] {
	return func(yield func(link.Placed) bool) {
		for _, object := range l.Own.Objects {
			if !object.IsUnsure && !yield(object) {
				return
			}
		}
	}
}

// areSure reports whether there are any objects, and each is known in full.
func areSure(objects []link.Placed) bool {
	return len(objects) > 0 && !slices.ContainsFunc(objects, func(o link.Placed) bool { return o.IsUnsure })
}

// targetsOf returns the objects that a reference leads to, if there are any and each is known in full.
// Where the same source has one, those of other files are taken for alternatives to it, as among examples.
func targetsOf(l *rule.Links, from link.Placed, reference link.Reference) ([]link.Placed, bool) {
	found, _ := l.Named(reference)
	return preferOwn(from, found), areSure(found)
}

func preferOwn(from link.Placed, found []link.Placed) []link.Placed {
	slices.SortStableFunc(found, func(a, b link.Placed) int {
		switch {
		case a.Source == b.Source:
			return 0
		case a.Source == from.Source:
			return -1
		case b.Source == from.Source:
			return 1
		}
		return 0
	})
	return found
}

// describe names an object in a message.
func describe(object link.Placed) string {
	return "the " + object.Kind + " " + rule.Show(object.Name.Text)
}

// bothWays offers to write the nearest of another object's words at a reference, or else the reverse.
// It also returns that word.
func bothWays(at link.At, other link.Placed, words []link.Word) (rewrites []rule.Rewrite, nearest link.Word) {
	// Among very many words, one is near by chance.
	const mostWords = 500
	near := spell.Near(at.Text, link.Texts(words[:min(len(words), mostWords)]))
	if near == nil {
		return nil, other.Name
	}
	nearest = words[slices.IndexFunc(words, func(word link.Word) bool { return word.Text == near[0] })]
	return []rule.Rewrite{{At: at, Text: nearest.Text}, {At: other.At(nearest), Text: at.Text}}, nearest
}

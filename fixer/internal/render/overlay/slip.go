package overlay

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Cause is a kind of fault that only a build shows.
type Cause uint8

// The causes.
const (
	// Failed is any failure that has no name of its own.
	Failed Cause = iota + 1
	// NoTarget is a patch for an object that is not there.
	NoTarget
	// BadOperation is a fault in a JSON patch.
	BadOperation
	// NoMergeKey is an item of a patch that does not say which item it changes.
	NoMergeKey
	// Idle is an entry that selects nothing, and so does nothing.
	Idle
	// Twice is an object that two resources define.
	Twice
	// NoKustomization is a folder that is named as a resource, and has none.
	NoKustomization
)

// Slip is what may be wrong with a step. It is a guess until a build has tried one of its repairs.
type Slip struct {
	Cause Cause
	Place
	Message string
	// Repairs are alternatives, the likeliest first.
	Repairs []Repair
	// Other is a second place that bears on it, where it has a file.
	Other Place
	// IsCertain is true where it is a fault whatever the build lacks.
	IsCertain bool
}

// Repair is some edits of a slip's file.
type Repair struct {
	Title string
	Edits []model.Edit
}

func (s *Slip) offer(d *Document, title string, change tree.Change) {
	if edits := d.InFile(change.Edits); edits != nil {
		s.Repairs = append(s.Repairs, Repair{title, edits})
	}
}

// mostOffers is how many near names are worth a build each.
const mostOffers = 3

// offerNear offers the names that a scalar may have been meant to be.
func (s *Slip) offerNear(d *Document, n *tree.Node, names []string) {
	if !n.Is(tree.Scalar) {
		return
	}
	names = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool {
		return name == n.Text() || name == ""
	})
	near := nearest(n.Text(), names)
	if near == nil && len(names) == 1 {
		near = names
	}
	for _, name := range near[:min(len(near), mostOffers)] {
		s.offer(d, "write "+show(name), d.SetString(n, name))
	}
}

// nearest is spell.Near, but takes one slip in a short name too.
func nearest(word string, names []string) []string {
	near := spell.Near(word, names)
	for _, name := range names {
		if !slices.Contains(near, name) && spell.Distance(word, name, 1) <= 1 {
			near = append(near, name)
		}
	}
	return near
}

func show(text string) string {
	const mostShown = 80
	if runes := []rune(text); len(runes) > mostShown {
		text = string(runes[:mostShown]) + "…"
	}
	return "`" + text + "`"
}

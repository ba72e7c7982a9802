package overlay

import (
	"maps"
	"slices"
	"strconv"

	"github.com/yamend/yamend/fixer/internal/tree"
)

// Stranded returns the first of some JSON pointers that leads less far in a new text of some documents than in the
// old one, or "". It is for patches that no build shows.
func Stranded(pointers []string, before, after string) string {
	old, changed := objectsIn(before), objectsIn(after)
	for _, pointer := range pointers {
		tokens := tokensOf(pointer)
		if countOnWay(changed, tokens) < countOnWay(old, tokens) {
			return pointer
		}
	}
	return ""
}

// objectsIn returns the roots of a text's documents, the items of its lists, and its inline patches.
func objectsIn(text string) []*tree.Node {
	var roots []*tree.Node
	for _, d := range documentsOf("", text, nil) {
		roots = append(append(roots, d.Root), d.Root.Get("items").Items()...)
		for _, inline := range d.inlinePatches(text) {
			roots = append(roots, inline.Root)
		}
	}
	return roots
}

// countOnWay counts the nodes below some roots that a pointer passes.
// An index stands for every item, since an earlier patch may have moved them.
func countOnWay(roots []*tree.Node, tokens []string) int {
	count, reached := 0, roots
	for _, token := range tokens {
		_, err := strconv.Atoi(token)
		// Each node is taken once, however many aliases lead to it.
		next := map[*tree.Node]bool{}
		for _, n := range reached {
			if child := n.Get(token); child != nil {
				next[child.Resolve()] = true
			} else if err == nil {
				for _, item := range n.Items() {
					next[item.Resolve()] = true
				}
			}
		}
		reached = slices.Collect(maps.Keys(next))
		count += len(reached)
	}
	return count
}

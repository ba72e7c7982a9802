package fields

import (
	"iter"
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// mergeWork is how many entries the merges of one document may bring together. Each `<<` can repeat
// a whole map, so without a budget a short text could ask for work that grows with its square.
const mergeWork = 1 << 20

// merges yields each `<<` of a document, with the entries that it brings in, by key.
// Past the budget it stops, and says that the rest was not checked.
func merges(d *rule.Shape) iter.Seq2[*tree.Node, map[string]*tree.Node] {
	return func(yield func(*tree.Node, map[string]*tree.Node) bool) {
		work := 0
		for _, merge := range d.Nodes {
			if !merge.IsMerge() {
				continue
			}
			all, complete := merge.Parent.AllEntries()
			if !complete {
				d.LeaveOut("the keys of a map that merges more than 64 others")
				return
			}
			merged := map[string]*tree.Node{}
			work += len(all) + len(merge.Parent.Children)
			// Of two sources with one key, the first wins.
			for _, source := range slices.Backward(merge.MergeSources()) {
				entries := source.Entries()
				work += len(entries)
				if work > mergeWork {
					break
				}
				for _, entry := range entries {
					merged[entry.Name()] = entry
				}
			}
			if work > mergeWork {
				d.LeaveOut("the later `<<` keys, since the merges repeat over a million entries")
				return
			}
			if !yield(merge, merged) {
				return
			}
		}
	}
}

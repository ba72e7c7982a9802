package rule

import (
	"iter"
	"slices"

	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Object is a document's root, or an item of a List.
type Object = document.Object

// Document is what the value stage hands a rule, along with a node. The rule only reads it.
//
// Strings, Child, Children, Entries and Need look below that node. They keep from the rule what the shape
// stage has claimed, so that one slip gives one finding, and the rule needs no guard of its own.
type Document struct {
	*Context
	*document.Document
	Reporter
	// Actions are the template actions that stand outside strings. A document with any is not parsed.
	Actions []model.Span
	// IsUnfilled is true where variables decide what the document is. It then has no tree either.
	IsUnfilled bool

	// hasVariables is true where the text has a `${NAME}`.
	hasVariables bool
	// claimed holds the nodes that a shape rule has explained.
	claimed map[*tree.Node]bool
	// unsure is true once Need could not give a sure answer, until the visit ends.
	unsure bool
	// leftOut holds what rules could not check.
	leftOut []string
	// claimTemplates holds the names of the claim templates of the StatefulSet that was last asked about.
	claimTemplates map[*Object]map[string]bool
	// spent is how much of stepBudget the rules have used.
	spent int
}

// Reader returns the consumer that owns the document's kind.
func (d *Document) Reader() model.Consumer {
	if len(d.Objects) > 0 && d.Objects[0].IsBuiltIn() {
		return d.Objects[0].Schema.Reader()
	}
	return d.Setting.Reader()
}

// Report records a problem, unless it may rest on an answer that Need was unsure of.
func (d *Document) Report(problem Problem) {
	if !d.unsure {
		d.Reporter.Report(problem)
	}
}

// LeaveOut records what a rule could not check, so that the document is not called ok.
func (d *Document) LeaveOut(what string) {
	if !slices.Contains(d.leftOut, what) {
		d.leftOut = append(d.leftOut, what)
	}
}

// LeftOut lists what the rules could not check.
func (d *Document) LeftOut() []string { return d.leftOut }

// stepBudget bounds the work on one document that its length does not bound: expanding aliases, and running a
// CRD's rules. It is the API server's own budget for the rules of one object.
const stepBudget = 10_000_000

// StepsLeft returns what remains of the document's budget. A rule that finds too little calls LeaveOut.
func (d *Document) StepsLeft() int { return max(stepBudget-d.spent, 0) }

// Spend takes some steps from the document's budget.
func (d *Document) Spend(steps int) { d.spent += steps }

// IsSound reports whether a value has no fault of shape at any depth: no claimed node, no unknown key,
// and no lack of a required field. A demand on the value as a whole can be judged only then.
func (d *Document) IsSound(value *tree.Node) bool {
	for n := range value.Resolve().Walk() {
		if d.claimed[n] || n.HasStrays() || lacksRequired(n) {
			return false
		}
	}
	return true
}

func lacksRequired(n *tree.Node) bool {
	if n.Kind != tree.Map || n.Type == nil || n.IsMerge() || IsIgnoredByServer(n) {
		return false
	}
	return slices.ContainsFunc(n.Type.Demands, func(field *schema.Field) bool { return n.Get(field.Name).IsNull() })
}

// Visit hands a node to a value check.
func (d *Document) Visit(visit func(*Document, *tree.Node), n *tree.Node) {
	d.unsure = false
	visit(d, n)
	d.unsure = false
}

// Unclaimed yields, in the order of the text, every node that no shape rule has explained.
func (d *Document) Unclaimed() iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		for _, n := range d.Nodes {
			if !d.isClaimed(n) && !yield(n) {
				return
			}
		}
	}
}

// isClaimed reports whether the node is claimed, or a node that holds it.
func (d *Document) isClaimed(n *tree.Node) bool {
	if len(d.claimed) == 0 {
		return false
	}
	for ; n != nil; n = n.Parent {
		if d.claimed[n] {
			return true
		}
	}
	return false
}

// Need follows keys from a node, as Get does, for a rule whose problem rests on what is there, or is not.
//
// The answer is not sure where a map on the way holds an unknown key, which may be the one sought,
// or where a node on the way is claimed. Then whatever the rule goes on to report in this visit is dropped.
// With no keys, Need says that the rule rests on the keys of the map itself.
func (d *Document) Need(n *tree.Node, keys ...string) *tree.Node {
	if len(keys) == 0 && d.mayHide(n) {
		d.unsure = true
	}
	for _, key := range keys {
		entry := n.Get(key)
		if entry == nil && d.mayHide(n) {
			d.unsure = true
		}
		if d.isClaimed(n) {
			d.unsure = true
		}
		n = entry
	}
	if d.isClaimed(n) {
		d.unsure = true
	}
	return n
}

// mayHide reports whether a map has an unknown key whose own finding makes any other needless. Where a program
// just drops the key, that finding is only a warning, and so the field that is then missing must be reported too.
func (d *Document) mayHide(n *tree.Node) bool {
	return n.HasStrays() && (!d.IsProgramFile() || d.isEverStrict(n.Children[0]))
}

// Separately runs one part of a visit. What Need is unsure of there drops the problems of that part alone.
func (d *Document) Separately(part func()) {
	before := d.unsure
	part()
	d.unsure = before
}

// Child returns the entry that a map itself holds under a key. It returns nil where that is absent or claimed.
func (d *Document) Child(n *tree.Node, key string) *tree.Node {
	entry := n.Own(key)
	if d.isClaimed(entry) {
		return nil
	}
	return entry
}

// Entries yields the unclaimed entries of a map, behind any alias and with its merges expanded.
func (d *Document) Entries(n *tree.Node) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		for _, entry := range n.Entries() {
			if !d.isClaimed(entry) && !yield(entry) {
				return
			}
		}
	}
}

// Children yields the unclaimed entries or items that a node itself holds. It follows no alias and no merge.
func (d *Document) Children(n *tree.Node) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		if n == nil {
			return
		}
		for _, child := range n.Children {
			if !d.isClaimed(child) && !yield(child) {
				return
			}
		}
	}
}

// Strings yields the unclaimed, non-empty strings at a path of keys under a node.
// A list on the way, or at the end, stands for its items.
func (d *Document) Strings(n *tree.Node, keys ...string) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) { d.yieldStrings(n, keys, yield) }
}

// yieldStrings returns false once the caller wants no more.
func (d *Document) yieldStrings(n *tree.Node, keys []string, yield func(*tree.Node) bool) bool {
	switch {
	case n == nil:
		return true
	case n.Kind == tree.List:
		for _, item := range n.Children {
			if !d.yieldStrings(item, keys, yield) {
				return false
			}
		}
		return true
	case len(keys) > 0:
		return d.yieldStrings(n.Own(keys[0]), keys[1:], yield)
	case n.Kind == tree.Scalar && n.IsString() && n.Value != "" && !d.isClaimed(n):
		return yield(n)
	}
	return true
}

package constraints

import (
	"maps"
	"slices"

	"github.com/yamend/yamend/fixer/internal/openapi"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// This file serves the demands that a library judges, on the data of a value as a whole.

const overBudget = "some rules of its CRD, which cost more than the limit"

// mostValues bounds the memory that a value takes once its aliases are expanded.
const mostValues = 1_000_000

// written returns the holder's data as kubectl sends it. It fails where the data is not fit to be judged:
// in a partial file, behind a fault of shape, and past the document's budget.
func (c demand) written() (any, bool) {
	if c.Partial || c.holder.IsMerge() || c.holder.Type.OpenAPI == nil {
		return nil, false
	}
	data, size, fits := tree.Data(c.holder, min(c.StepsLeft(), mostValues))
	c.Spend(size)
	if !fits {
		c.LeaveOut(overBudget)
		return nil, false
	}
	return data, c.IsSound(c.holder)
}

// asStored returns the holder's data as the server validates it: with its defaults, and an object without its status.
// Where the defaults make that too large, it uses up the document's budget, and the data is not fit to be judged.
func (c demand) asStored(written any) any {
	most := min(c.StepsLeft(), mostValues)
	data, size := openapi.Complete(written, c.holder.Type.OpenAPI, most)
	if size > most {
		size = c.StepsLeft()
	}
	c.Spend(size)
	if fields, isMap := data.(map[string]any); isMap && c.holder == c.object.Root {
		delete(fields, "status")
	}
	return data
}

// mostTrials bounds the search for the part of a value that is at fault.
const mostTrials = 100

// culprit returns the deepest entry or item without which the holder would pass a test, or else the holder.
// Where there are several, as with two items that clash, it is the later.
func (c demand) culprit(written any, passes func(stored any) bool) *tree.Node {
	found := c.holder
	trials := 0
	var search func(n *tree.Node, way []*tree.Node)
	search = func(n *tree.Node, way []*tree.Node) {
		for _, child := range slices.Backward(n.Children) {
			trials++
			if trials > mostTrials || c.StepsLeft() == 0 || found != n {
				return
			}
			further := append(slices.Clip(way), child)
			if !isIndispensable(child) && passes(c.asStored(without(written, further))) {
				found = child
				search(child, further)
			}
		}
	}
	search(c.holder, nil)
	return found
}

// isIndispensable reports whether leaving an entry out would be a fault of its own.
func isIndispensable(n *tree.Node) bool {
	return n.IsMerge() || n.Field != nil && slices.Contains(n.Parent.Type.Demands, n.Field)
}

// without returns a copy of some data that lacks the last node of a way down from its top.
func without(data any, way []*tree.Node) any {
	step, isLast := way[0], len(way) == 1
	switch data := data.(type) {
	case map[string]any:
		rest := maps.Clone(data)
		if isLast {
			delete(rest, step.Name())
		} else {
			rest[step.Name()] = without(data[step.Name()], way[1:])
		}
		return rest
	case []any:
		rest, at := slices.Clone(data), step.Index()
		if isLast {
			return slices.Delete(rest, at, at+1)
		}
		rest[at] = without(data[at], way[1:])
		return rest
	}
	return data
}

// rawText returns the holder as the file has it.
func (c demand) rawText() string {
	span := c.Span(c.holder.Resolve())
	return c.Text[span.Start:span.End]
}

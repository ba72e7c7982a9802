package tree

import "strconv"

// deepestData ends the expansion of an alias that holds itself. It is well above the nesting that Parse takes.
const deepestData = 2000

// Data returns a node as the JSON data that kubectl sends, with aliases and merges expanded, and the number of
// values in it. A whole number is an int64. It fails where there would be more values than a limit.
func Data(n *Node, limit int) (data any, size int, ok bool) {
	e := expansion{limit: limit}
	data = e.of(n, 0)
	return data, e.size, e.size <= limit
}

type expansion struct{ size, limit int }

func (e *expansion) of(n *Node, depth int) any {
	e.size++
	if depth > deepestData {
		e.size = e.limit + 1
	}
	switch {
	case e.size > e.limit:
		return nil
	case n.Is(Map):
		entries := n.Entries()
		values := make(map[string]any, len(entries))
		for _, entry := range entries {
			values[entry.Name()] = e.of(entry, depth+1)
		}
		return values
	case n.Is(List):
		values := make([]any, len(n.Items()))
		for i, item := range n.Items() {
			values[i] = e.of(item, depth+1)
		}
		return values
	}
	return scalarData(n)
}

func scalarData(n *Node) any {
	if !n.Is(Scalar) || n.IsNull() {
		return nil
	}
	if n.IsString() {
		return n.Text()
	}
	if n.Resolve().Class == Bool {
		return n.True()
	}
	if whole, isWhole := n.Int(); isWhole {
		return whole
	}
	number, err := strconv.ParseFloat(Reading(n.Text()), 64)
	if err != nil {
		return n.Text() // JSON has no `.inf` and no `.nan`
	}
	return number
}

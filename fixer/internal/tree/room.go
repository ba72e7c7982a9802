package tree

import (
	"slices"
	"sync"
)

// room is the memory of a tree's nodes. A check makes one tree after another, and allocating for each would cost
// more than building the tree does.
type room struct {
	nodes []Node
	// links has a place for each value among its parent's children, and another in the tree's list.
	links []*Node
}

var spareRooms = sync.Pool{New: func() any { return &room{} }}

// roomFor returns zeroed room for exactly so many nodes and values.
func roomFor(nodes, values int) *room {
	r := spareRooms.Get().(*room)
	r.nodes = slices.Grow(r.nodes[:0], nodes)[:nodes]
	r.links = slices.Grow(r.links[:0], 2*values)[:2*values]
	return r
}

// Release lets another tree have this one's memory. The caller must know that nobody holds any of its nodes.
// A tree that is never released is collected as usual.
func (t *Tree) Release() {
	if t.room == nil {
		return
	}
	clear(t.room.nodes)
	clear(t.room.links)
	spareRooms.Put(t.room)
	*t = Tree{Text: t.Text}
}

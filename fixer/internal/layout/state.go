package layout

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/schema"
)

// frame is an open map or list. Frames never change once a state points to them:
// adding a key makes a new frame, so that states share what they have in common.
type frame struct {
	parent *frame
	// earlier is the same map before its last key was added.
	earlier *frame
	typ     *schema.Type
	list    bool
	column  int
	depth   int
	// owner is the nearest key that the frame lies under, and key the last one that it got.
	owner, key string
	// keys has a bit set for each key, which rules out most look-ups at once.
	keys      uint64
	signature uint64
	// closing caches priceClosing, and is negative until then.
	closing int
}

func mix(hash uint64, value int) uint64 {
	hash = (hash ^ uint64(value)) * 0x9e3779b97f4a7c15
	return hash ^ hash>>31
}

func (a *arena) open(parent *frame, owner string, typ *schema.Type, list bool, column int) *frame {
	f := a.frames.put(frame{parent: parent, owner: owner, list: list, column: column, closing: -1})
	if priceOpening(typ, list) == 0 {
		f.typ = typ
	}
	if parent != nil {
		f.depth, f.signature = parent.depth+1, parent.signature
	}
	f.signature = mix(f.signature, column+1)
	if list {
		f.signature = mix(f.signature, 1)
	}
	return f
}

// withKey returns a map with one more key.
func (a *arena) withKey(f *frame, key string, hash uint64) *frame {
	next := a.frames.put(*f)
	next.earlier, next.key, next.closing = f, key, -1
	next.keys, next.signature = f.keys|1<<(hash%64), mix(f.signature, int(hash))
	return next
}

// has reports whether a map has a key. It looks back a bounded way, so that a huge map stays linear.
func (f *frame) has(key string, hash uint64) bool {
	if f.keys&(1<<(hash%64)) == 0 {
		return false
	}
	const lookBack = 150
	for looked := 0; f.earlier != nil && looked < lookBack; f, looked = f.earlier, looked+1 {
		if f.key == key {
			return true
		}
	}
	return false
}

func (f *frame) hasField(name string) bool { return f.has(name, hashOf(name)) }

// name returns the key that a frame's open value stands under.
func (f *frame) name() string {
	switch {
	case f == nil:
		return ""
	case f.list:
		return f.owner
	}
	return f.key
}

func (f *frame) elem() *schema.Type {
	if f.typ.Is(schema.List) {
		return f.typ.Elem
	}
	return nil
}

type tailKind uint8

const (
	closed tailKind = iota
	awaitsValue
	inPlain
	inBlock
)

// tail is the value that the last line left open.
type tail struct {
	kind tailKind
	// item is true for the value of a dash rather than of a key.
	item bool
	// prose is true where the last line of a scalar reads like text rather than like YAML.
	prose bool
	// word is true for a plain scalar that is one word so far.
	word bool
	// column is that of the key or dash, and margin that of a block scalar's text.
	column, margin int
	typ            *schema.Type
	field          *schema.Field
}

// mode is what happened to the indentation of a whole run of lines.
type mode uint8

const (
	asIs mode = iota
	// staircase lines each got the indent of the line above added to their own, as auto-indent does to a paste.
	staircase
	// flattened lines lost all their indentation.
	flattened
)

// state is one way to have placed the lines so far.
type state struct {
	top  *frame
	tail tail
	mode mode
	// shift is how far the last line was moved. The next may follow it cheaply.
	shift int
	// riders counts the lines that have followed it.
	riders int
	// shiftDepth is the depth of the first line so moved, or -1 once the move has spread past its block.
	shiftDepth int
	// skip counts the coming lines that the last value has already taken.
	skip int
	cost int
	// structure tells apart the states whose data differs.
	structure uint64
	moves     *move
	rivals    *rival
}

// signature is equal for states that will price every later line alike.
func (st *state) signature() uint64 {
	hash := uint64(st.tail.kind) | uint64(st.mode)<<4 | uint64(st.skip)<<8
	if st.top != nil {
		hash ^= st.top.signature
	}
	return mix(mix(mix(hash, st.shift), st.tail.margin), st.tail.column)
}

// move is a line that a state does not leave as it is.
type move struct {
	previous *move
	index    int
	column   int
	mode     mode
	// variant is nil for a further line of a scalar.
	variant *variant
	// follows is true where the line only moves as the one before it did.
	follows bool
	fate    fate
	fit     fit
	// field is the schema's field for the line's key, if it has one, and typ the type of its value.
	field *schema.Field
	typ   *schema.Type
	// within is the map or list that the line ends up in.
	within *frame
	// sibling is the key that the line lines up with, and owner the key that it lies under.
	sibling, owner string
}

// list returns a state's moves in the order of the lines.
func (m *move) list() []*move {
	var moves []*move
	for ; m != nil; m = m.previous {
		moves = append(moves, m)
	}
	slices.Reverse(moves)
	return moves
}

// lastLine returns the index of the last line that a move takes along.
func (m *move) lastLine() int {
	if m.variant == nil {
		return m.index
	}
	return m.index + len(m.variant.rest)
}

// fate is what becomes of a line.
type fate uint8

const (
	placed fate = iota
	// placedWithTabs is for a line of text whose tabs are its own, so that the indent goes before them.
	placedWithTabs
	// joined is for the rest of a wrapped line, which goes back to the end of the line above.
	joined
	// commented is for stray text, which becomes a comment.
	commented
	// unexplained is for a line that is only set aside, so that the others can be read.
	unexplained
)

// fit is what the schema makes of a line, from the worst to the best.
type fit uint8

const (
	// misfitting lines have no place in the schema.
	misfitting fit = iota
	// doubtful lines have a misspelt key, a value of the wrong type, or a key that reads like another map's.
	doubtful
	// untyped lines stand where no schema says anything.
	untyped
	// tolerated lines stand in a map that takes any key, or are plain items of a list.
	tolerated
	// vouched lines have a key that the schema has in that very place.
	vouched
)

// rival is a dearer way to have placed the lines up to an index, from where on it reads alike.
type rival struct {
	previous *rival
	// moves are the rival's own, and beaten those of the state that it lost to.
	moves, beaten *move
	index         int
	margin        int
}

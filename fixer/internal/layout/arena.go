package layout

import "sync"

// arena is memory that one search after another uses, so that a file of many small documents makes little garbage.
// It is enough for a short document, and a longer one takes the rest from the heap.
// A Result must not point into it.
type arena struct {
	frames   stock[frame]
	variants stock[variant]
	moves    stock[move]
	rows     stock[row]
	states   stock[state]
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

// release hands an arena on to the next search.
func (a *arena) release() {
	a.frames.empty()
	a.variants.empty()
	a.moves.empty()
	a.rows.empty()
	a.states.empty()
	arenas.Put(a)
}

// stock hands out values of one type.
type stock[T any] struct {
	values [128]T
	used   int
}

// take returns some zero values.
func (s *stock[T]) take(count int) []T {
	start, end := s.used, s.used+count
	if end > len(s.values) {
		return make([]T, count)
	}
	s.used = end
	return s.values[start:end:end]
}

// put returns a pointer to a copy of a value.
func (s *stock[T]) put(value T) *T {
	place := &s.take(1)[0]
	*place = value
	return place
}

func (s *stock[T]) empty() {
	clear(s.values[:s.used])
	s.used = 0
}

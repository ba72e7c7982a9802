package index

import "sync"

// memo remembers what was made of each file, until its text changes.
type memo[T any] struct{ byName sync.Map }

type remembered[T any] struct {
	text  string
	value func() T
}

// of returns what build makes of a file's text. Build is given its result for the text before, to reuse parts of it.
func (m *memo[T]) of(name, text string, build func(previous T) T) T {
	var previous T
	if stored, known := m.byName.Load(name); known {
		last := stored.(*remembered[T])
		if last.text == text {
			return last.value()
		}
		previous = last.value()
	}
	next := &remembered[T]{text, sync.OnceValue(func() T { return build(previous) })}
	m.byName.Store(name, next)
	return next.value()
}

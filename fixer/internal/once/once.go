// Package once remembers the answers of a function.
package once

import "sync"

// Each makes a function that calls find once for each key, and keeps the answer. It is safe for concurrent use:
// a second caller waits for the first one's answer. So find must not ask for the key that it is working on.
func Each[K comparable, V any](find func(K) V) func(K) V {
	var answers sync.Map
	return func(key K) V {
		answer, isKnown := answers.Load(key)
		if !isKnown {
			answer, _ = answers.LoadOrStore(key, sync.OnceValue(func() V { return find(key) }))
		}
		return answer.(func() V)()
	}
}

package expression

import "sync"

// mostCached is more than a large CRD needs. A long run meets ever new schemas, and each holds much memory.
const mostCached = 2000

// Cache keeps what is slow to make, and starts afresh once it is full. It may be shared between goroutines.
type Cache[K comparable, V any] struct {
	lock  sync.Mutex
	byKey map[K]func() (V, error)
}

// Get returns the result of a key, and makes it if that is not known.
func (c *Cache[K, V]) Get(key K, create func() (V, error)) (V, error) {
	c.lock.Lock()
	result := c.byKey[key]
	if result == nil {
		if c.byKey == nil || len(c.byKey) == mostCached {
			c.byKey = map[K]func() (V, error){}
		}
		result = sync.OnceValues(create)
		c.byKey[key] = result
	}
	c.lock.Unlock()
	return result()
}

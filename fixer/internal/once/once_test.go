package once

import (
	"sync"
	"sync/atomic"
	"testing"
)

func TestEachKeyIsWorkedOutOnceForAllCallers(t *testing.T) {
	var calls atomic.Int32
	double := Each(func(number int) int {
		calls.Add(1)
		return 2 * number
	})
	const keys = 3
	var callers sync.WaitGroup
	for i := range 10 * keys {
		callers.Go(func() {
			key := i % keys
			if got := double(key); got != 2*key {
				t.Errorf("%d gives %d", key, got)
			}
		})
	}
	callers.Wait()
	if calls.Load() != keys {
		t.Errorf("%d calls for %d keys", calls.Load(), keys)
	}
}

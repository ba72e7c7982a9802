// Package batch does a job for many files on every core.
package batch

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for every index below count, and returns when all are done.
func Each(count int, do func(index int)) {
	var next atomic.Int64
	work := func() {
		for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
			do(index)
		}
	}
	var helpers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}

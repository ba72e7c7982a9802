package engine

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// each calls do for every item, on at most so many cores, and returns when all are done.
//
// Each worker takes one item after another. A goroutine for each item would grow a new stack for each parse.
func each[T any](items []T, cores int, do func(index int, item T)) {
	var taken atomic.Int64
	work := func() {
		for {
			index := int(taken.Add(1)) - 1
			if index >= len(items) {
				return
			}
			do(index, items[index])
		}
	}
	var workers sync.WaitGroup
	for range min(len(items), cores, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
}

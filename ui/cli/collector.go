package cli

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

// A check drops each tree at once. So the heap mostly stays small, and at Go's usual pace the collector would run all
// the time, and take a sixth of the run. Where a large file keeps much alive, the memory matters more than the time.
const (
	slowestPercent = 800
	fastestPercent = 40
	// mostGarbage is what may pile up between two collections, as far as those two allow.
	mostGarbage = 96 << 20
)

// paceCollector keeps the garbage collector's pace fitted to how much is alive, until its result is called.
func paceCollector() (stop func()) {
	usual := debug.SetGCPercent(slowestPercent)
	done := make(chan struct{})
	var pacer sync.WaitGroup
	pacer.Go(func() {
		alive := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for ticks := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-done:
				return
			case <-ticks:
				metrics.Read(alive)
				debug.SetGCPercent(percentFor(alive[0].Value.Uint64()))
			}
		}
	})
	return func() {
		close(done)
		pacer.Wait()
		debug.SetGCPercent(usual)
	}
}

// percentFor returns how much the heap may grow before the next collection, given how many bytes are alive.
func percentFor(alive uint64) int {
	return int(min(max(100*mostGarbage/(alive+1), fastestPercent), slowestPercent))
}

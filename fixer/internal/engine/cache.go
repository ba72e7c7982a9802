package engine

import (
	"slices"
	"sync"
	"weak"

	"github.com/yamend/yamend/model"
)

// cache holds the results of all the snapshots of a workspace. It is safe for concurrent use.
//
// It keeps only the latest result of each file alive. An earlier one is found again for as long as a caller
// holds it, so going back to the state before a preview or before an accepted fix takes no new check.
type cache struct {
	lock  sync.Mutex
	byKey map[resultKey]versions
}

type resultKey struct {
	path   string
	target model.Target
	onNode bool
}

// versions are the results of one file for one target.
type versions struct {
	earlier []weak.Pointer[Result]
	latest  *Result
}

// find returns a result that is wanted, or nil, and the latest result of the file, or nil.
func (c *cache) find(key resultKey, wanted func(*Result) bool) (found, latest *Result) {
	c.lock.Lock()
	known := c.byKey[key]
	c.lock.Unlock()
	if known.latest != nil && wanted(known.latest) {
		return known.latest, known.latest
	}
	for _, pointer := range slices.Backward(known.earlier) {
		earlier := pointer.Value()
		if earlier != nil && wanted(earlier) {
			return earlier, known.latest
		}
	}
	return nil, known.latest
}

// add makes a result the latest of its file.
func (c *cache) add(key resultKey, result *Result) {
	c.lock.Lock()
	defer c.lock.Unlock()
	known := c.byKey[key]
	// The list is made anew, since find may be reading the old one.
	var earlier []weak.Pointer[Result]
	for _, pointer := range known.earlier {
		if pointer.Value() != nil {
			earlier = append(earlier, pointer)
		}
	}
	if known.latest != nil {
		earlier = append(earlier, weak.Make(known.latest))
	}
	c.byKey[key] = versions{earlier: earlier, latest: result}
}

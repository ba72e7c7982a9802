package engine

import (
	"slices"
	"sync"
	"weak"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/split"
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
	// groundwork is that of the latest result alone, since it takes as much memory as the result does.
	groundwork *groundwork
}

// groundwork is what a later check of a file can take over from an earlier one.
type groundwork struct {
	setting classify.Setting
	// others knows what the check read of other files, and documents holds each document's result by its text.
	others    *index.View
	documents map[string]*documentResult
}

// find returns a result that is wanted, or nil.
func (c *cache) find(key resultKey, wanted func(*Result) bool) *Result {
	c.lock.Lock()
	known := c.byKey[key]
	c.lock.Unlock()
	if known.latest != nil && wanted(known.latest) {
		return known.latest
	}
	for _, pointer := range slices.Backward(known.earlier) {
		earlier := pointer.Value()
		if earlier != nil && wanted(earlier) {
			return earlier
		}
	}
	return nil
}

// takeOver returns the groundwork of a file, or nil, with only the documents that some text still has.
// It lets go of the rest at once: a fix of every document would otherwise need room for all of them twice.
func (c *cache) takeOver(key resultKey, text string, pieces []split.Piece) *groundwork {
	c.lock.Lock()
	defer c.lock.Unlock()
	known := c.byKey[key]
	if known.groundwork == nil {
		return nil
	}
	kept := *known.groundwork
	kept.documents = map[string]*documentResult{}
	for _, piece := range pieces {
		document := text[piece.Start:piece.End]
		if result := known.groundwork.documents[document]; result != nil {
			kept.documents[document] = result
		}
	}
	known.groundwork = &kept
	c.byKey[key] = known
	return &kept
}

// add makes a result the latest of its file.
func (c *cache) add(key resultKey, result *Result, done *groundwork) {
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
	c.byKey[key] = versions{earlier: earlier, latest: result, groundwork: done}
}

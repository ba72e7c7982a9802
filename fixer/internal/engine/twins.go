package engine

import (
	"sync"

	"github.com/yamend/yamend/fixer/internal/classify"
)

// twins holds the results of documents that need no other file, so that a copy in another file is not checked again.
// Projects are full of such copies: a bundle for each way to install, and a CRD both in a chart and beside it.
// It is safe for concurrent use, and lasts as long as one snapshot.
type twins struct{ byKey sync.Map }

type twinKey struct {
	setting classify.Setting
	text    string
}

// smallestTwin is the length below which a check costs little more than remembering it does.
const smallestTwin = 256

// checkOnce checks a document, unless a copy of it has been checked for the same consumer.
func (r *run) checkOnce(text string, filled bool) *documentResult {
	if r.twins == nil || len(text) < smallestTwin {
		return r.checkDocument(text, filled)
	}
	key := twinKey{r.context.Setting, text}
	if known, isKnown := r.twins.byKey.Load(key); isKnown {
		return known.(*documentResult)
	}
	result := r.checkDocument(text, filled)
	// What a custom kind is, and whether it is patched, depends on where the file lies.
	if !r.others.HasAskedAboutKinds() {
		r.twins.byKey.Store(key, result)
	}
	return result
}

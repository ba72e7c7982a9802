package engine

import (
	"cmp"
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/model"
)

// bytesPerCore is how much text pays for handing work to one more core.
const bytesPerCore = 32 << 10

// checkDocuments cuts a text, and gathers the results of its documents.
func (r *run) checkDocuments(text string) (outcome, error) {
	cut := r.pieces
	if text != r.text {
		cut = split.Cut(text)
	}
	out := outcome{pieces: make([]*rule.Piece, len(cut)), unchecked: make([]string, len(cut))}
	pieces := make([]rule.Piece, len(cut))
	results := r.resultsOf(text, cut)
	// Growing a long list step by step would leave several times its size as garbage.
	count := 0
	for _, result := range results {
		count += len(result.findings)
	}
	out.findings = slices.Grow(out.findings, count)
	for i, result := range results {
		if result.err != nil {
			return outcome{}, result.err
		}
		piece := &pieces[i]
		piece.Piece, piece.Summary, piece.Index = cut[i], result.summary, i
		out.pieces[i] = piece
		out.unchecked[i] = result.unchecked
		intoFile := func(span model.Span) (model.Span, bool) { return piece.At(span), true }
		out.findings = append(out.findings, mapFindings(result.findings, intoFile)...)
		if result.summary.Broken {
			out.broken++
		}
	}
	return out, nil
}

// resultsOf returns the result of each document. It checks only those whose text it has not met before.
func (r *run) resultsOf(text string, cut []split.Piece) []*documentResult {
	textOf := func(i int) string { return text[cut[i].Start:cut[i].End] }
	// Each text gets its place at once, so that a later document with the same text shares it.
	results := make([]*documentResult, len(cut))
	var pending []int
	pendingBytes := 0
	for i := range cut {
		results[i] = cmp.Or(r.learnt[textOf(i)], r.known[textOf(i)])
		if results[i] == nil {
			results[i] = &documentResult{}
			pending = append(pending, i)
			pendingBytes += len(textOf(i))
		}
		r.learnt[textOf(i)] = results[i]
	}
	each(pending, pendingBytes/bytesPerCore+1, func(_, i int) {
		*results[i] = *r.checkOnce(textOf(i), cut[i].Filled)
	})
	r.parsed += len(pending)
	return results
}

package classify

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// mayRefuseJSONEscapes reports whether a document has an escape that only JSON has, and may go to a parser of YAML.
// Only kubectl is known to take one, and only in a file that is nothing but JSON.
func (f *facts) mayRefuseJSONEscapes(reader model.Consumer) bool {
	hasEscapes := func(piece split.Piece) bool {
		text := f.Text[piece.Start:piece.End]
		return strings.HasPrefix(strings.TrimSpace(text), "{") && tree.HasJSONEscapes(text)
	}
	isYAMLCut := func(piece split.Piece) bool { return piece.Form != split.Start && piece.Form != split.NextJSON }
	readsAsJSON := reader == consumer.Cluster && !slices.ContainsFunc(f.Pieces, isYAMLCut)
	return !readsAsJSON && slices.ContainsFunc(f.Pieces, hasEscapes)
}

package index

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// FirstDocument returns the root of a file's first document, as repaired, or nil.
func (v *View) FirstDocument(name string) *tree.Node { return firstRoot(v.Text(name)) }

// Objects names the objects that a file defines, as in "apps/v1 Deployment shop/web".
func (v *View) Objects(name string) []string {
	return ask(v, question{"objects", name}, func(x *Index) []string { return x.objectsIn(name) }, slices.Equal)
}

func (x *Index) objectsIn(name string) []string {
	text := x.text(name)
	return x.objects.of(name, text, func([]string) []string {
		var ids []string
		for _, piece := range split.Cut(text) {
			if !piece.Filled {
				continue
			}
			root := readRoot(withoutLongSpec(text[piece.Start:piece.End]))
			object := root.Get("metadata", "name").Text()
			if object != "" {
				object = path.Join(root.Get("metadata", "namespace").Text(), object)
				ids = append(ids, root.Get("apiVersion").Text()+" "+root.Get("kind").Text()+" "+object)
			}
		}
		return ids
	})
}

// withoutLongSpec spares the parser all but the header of a long document, such as a CRD, if that comes first.
func withoutLongSpec(text string) string {
	const longest = 4 << 10
	header, _, hasSpec := strings.Cut(text, "\nspec:")
	if len(text) <= longest || !hasSpec {
		return text
	}
	for _, key := range []string{"apiVersion", "kind", "metadata"} {
		if !strings.Contains("\n"+header, "\n"+key+":") {
			return text
		}
	}
	return header + "\n"
}

// roots yields the root of each document of a text, as repaired, and nil for one that has no likely repair.
func roots(text string) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		for _, piece := range split.Cut(text) {
			if piece.Filled && !yield(readRoot(text[piece.Start:piece.End])) {
				return
			}
		}
	}
}

func firstRoot(text string) *tree.Node {
	for root := range roots(text) {
		return root
	}
	return nil
}

// readRoot reads a neighbour's document, which may be a patch and so need not be whole.
func readRoot(text string) *tree.Node {
	reader := document.Reader{Manifest: true, Partial: true}
	repaired, ok := reader.ReadRepaired(text)
	if !ok {
		return nil
	}
	return repaired.Root
}

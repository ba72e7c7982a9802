package rule

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// PutInDocument makes an untitled fix that adds entries at a path in the file's document of a kind.
// Where the file has no such document, the fix appends one.
func (f *File) PutInDocument(kind *schema.Kind, path []string, entries ...tree.Draft) *Fix {
	habits := tree.Habits{Step: 2}
	for _, p := range f.Filled() {
		d := f.Open(p)
		if p.Kind == kind.Name && d.Root != nil {
			return &Fix{Parts: []Part{p.Change(d.Put(d.Root, path, entries...))}}
		}
		habits = d.Habits()
	}
	header := []tree.Draft{tree.Pair("apiVersion", kind.APIVersion), tree.Pair("kind", kind.Name)}
	text := habits.Block(0, slices.Concat(header, tree.Under(path, entries...))...)
	last := f.Pieces[len(f.Pieces)-1]
	if last.Filled || last.Form != split.Marker {
		text = "---\n" + text
	}
	return &Fix{Change: tree.Splice(len(f.Text), len(f.Text), text)}
}

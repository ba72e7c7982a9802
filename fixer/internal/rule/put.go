package rule

import (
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
	text := habits.Block(0, append([]tree.Draft{tree.Pair("apiVersion", kind.APIVersion), tree.Pair("kind", kind.Name)}, tree.Under(path, entries...)...)...)
	if last := f.Pieces[len(f.Pieces)-1]; last.Filled || last.Form != split.Marker {
		text = "---\n" + text
	}
	return &Fix{Change: tree.Splice(len(f.Text), len(f.Text), text)}
}

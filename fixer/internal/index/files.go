package index

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/source"
)

// This file holds the questions that a view passes straight on to the snapshot.

// OnDisk reports whether there are any other files to look at.
func (v *View) OnDisk() bool { return v.index.snapshot.OnDisk() }

// Stat says what stands at a name.
func (v *View) Stat(name string) source.Entry {
	return ask(v, question{"entry", name}, func(x *Index) source.Entry { return x.snapshot.Stat(name) }, same)
}

// List returns the names of a folder's entries, in order. The caller must not change the slice.
func (v *View) List(folder string) []string { return v.index.snapshot.List(folder) }

// Text returns the text of a file, or "" where it has none to give.
func (v *View) Text(name string) string {
	return ask(v, question{"text", name}, func(x *Index) string { return x.text(name) }, same)
}

// Entries returns the names of the files and of the folders within a folder.
func (v *View) Entries(folder string) (files, folders []string) {
	list := func(x *Index) [2][]string {
		files, folders := x.snapshot.Entries(folder)
		return [2][]string{files, folders}
	}
	equal := func(a, b [2][]string) bool { return slices.Equal(a[0], b[0]) && slices.Equal(a[1], b[1]) }
	both := ask(v, question{"entries", folder}, list, equal)
	return both[0], both[1]
}

// Bytes returns a file as it is stored, or nothing where it cannot be read.
func (v *View) Bytes(name string) []byte {
	return []byte(ask(v, question{"bytes", name}, func(x *Index) string { return x.snapshot.Bytes(name) }, same))
}

// IsLink reports whether a name is that of a symbolic link.
func (v *View) IsLink(name string) bool { return v.index.snapshot.IsLink(name) }

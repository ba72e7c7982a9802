package index

import (
	"path"
	"slices"
	"sync"
)

// build is something that was made of several files, with the view through which it read them.
type build struct {
	value any
	view  *View
}

// Built returns what a function makes of the files around a name, such as the check of a whole chart.
//
// All the files that ask under one key share one result. The function reads through a view of its own, so the
// result also stands for each later snapshot in which those files are the same.
func Built[T any](v *View, key, name string, makeIt func(*View) *T) *T {
	answer := func(x *Index) *T {
		once, isKnown := x.builds.Load(key)
		if !isKnown {
			once, _ = x.builds.LoadOrStore(key, sync.OnceValue(func() any {
				return x.reuseOrBuild(key, name, func(view *View) any { return makeIt(view) })
			}))
		}
		return once.(func() any)().(*T)
	}
	return ask(v, question{"build", key}, answer, same)
}

func (x *Index) reuseOrBuild(key, name string, makeIt func(*View) any) any {
	if last, isKnown := x.lastBuilds.Load(key); isKnown && last.(build).view.HoldsIn(x) {
		return last.(build).value
	}
	view := x.ViewFrom(name)
	made := build{makeIt(view), view}
	x.lastBuilds.Store(key, made)
	return made.value
}

// OutermostChart returns the folder of the chart that renders the file: its own, or the last that has that among
// its subcharts. It is "" for a file of no chart.
func (v *View) OutermostChart() string {
	chart := v.Chart()
	for chart != "" && path.Base(path.Dir(chart)) == "charts" {
		parent := path.Dir(path.Dir(chart))
		if parent == chart || v.index.chartOf(parent) != parent {
			break
		}
		chart = parent
	}
	return chart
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

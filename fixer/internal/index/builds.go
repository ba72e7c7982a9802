package index

import "sync"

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

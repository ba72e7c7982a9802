package index

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/source"
)

// usage is what following the kustomizations has shown.
type usage struct {
	byFile map[string]classify.Use
	// completed says of each kustomization whether it is part of one that completes objects.
	completed map[string]bool
	// named lists the resources, patches and kustomizations that each kustomization names.
	named map[string][]string
	// namedBy lists the kustomizations that name each of those.
	namedBy   map[string][]string
	destinies destinies
	// cycles gives the same number to kustomizations that lead to each other.
	cycles map[string]int
}

// followKustomizations starts from each kustomization in or above the folder of one of the workspace's files.
func (x *Index) followKustomizations() *usage {
	u := &usage{byFile: map[string]classify.Use{}, completed: map[string]bool{}, named: map[string][]string{}}
	searched := map[string]bool{}
	for _, name := range x.files() {
		for folder := path.Dir(name); !searched[folder]; folder = path.Dir(folder) {
			searched[folder] = true
			if found := x.kustomizationIn(folder); found != "" {
				x.follow(u, found, false)
			}
		}
	}
	u.cycles = findCycles(u.named)
	u.namedBy, u.destinies.byName = map[string][]string{}, map[string]destiny{}
	for parent, named := range u.named {
		for _, name := range named {
			u.namedBy[name] = append(u.namedBy[name], parent)
		}
	}
	return u
}

// follow visits a kustomization at most twice: once more where it turns out to be part of one that completes objects.
func (x *Index) follow(u *usage, name string, completed bool) {
	wasCompleted, visited := u.completed[name]
	if visited && (wasCompleted || !completed) {
		return
	}
	u.completed[name] = completed
	read := x.kustomization(name)
	completed = completed || read.completes
	var named []string
	for _, reference := range read.local {
		target := path.Join(path.Dir(name), reference.Path)
		switch x.snapshot.Stat(target) {
		case source.Folder:
			if inner := x.kustomizationIn(target); inner != "" {
				named = append(named, inner)
				x.follow(u, inner, completed)
			}
		case source.File:
			u.note(target, classify.Use{Part: reference.Part, Owner: name, Completed: completed})
			if reference.Part != classify.Data {
				named = append(named, target)
			}
		}
	}
	u.named[name] = named
}

// note adds one use of a file to those that are known.
func (u *usage) note(name string, use classify.Use) {
	known := u.byFile[name]
	if use.Part > known.Part {
		known.Part, known.Owner = use.Part, use.Owner
	}
	known.Completed = known.Completed || use.Completed
	u.byFile[name] = known
}

// useOf returns how a file is used.
// A file that no kustomization names may yet belong to the nearest one, if that cannot be read.
func (x *Index) useOf(name string) classify.Use {
	if use, isNamed := x.uses().byFile[name]; isNamed {
		return use
	}
	if x.isPattern(name) {
		return classify.Use{IsPattern: true}
	}
	for folder := path.Dir(name); ; folder = path.Dir(folder) {
		nearest := x.kustomizationIn(folder)
		isAnother := nearest != "" && nearest != name
		if isAnother && x.kustomization(nearest).unreadable {
			return classify.Use{Part: classify.Unknown, Owner: nearest}
		}
		// Patches lie beside their kustomization, or in a folder of their own there.
		if isAnother && (folder == path.Dir(name) || folder == path.Dir(path.Dir(name))) {
			return classify.Use{IsLeftOver: true}
		}
		if nearest != "" || folder == path.Dir(folder) {
			return classify.Use{}
		}
	}
}

// Reached returns the files that a kustomization leads to on the local disk, each once.
func (x *Index) Reached(name string) []string {
	reached, seen := []string{name}, map[string]bool{name: true}
	for i := 0; i < len(reached); i++ {
		for _, next := range x.uses().named[reached[i]] {
			if !seen[next] {
				seen[next] = true
				reached = append(reached, next)
			}
		}
	}
	return reached[1:]
}

// Use returns how the file is used by the kustomizations that stand among or above the workspace's files.
func (v *View) Use() classify.Use {
	return ask(v, question{"use", v.name}, func(x *Index) classify.Use { return x.useOf(v.name) }, same)
}

// WhyPatch says why the file may be a patch, though nothing is known to patch with it. It returns "" for no reason.
func (v *View) WhyPatch() string {
	base := path.Base(v.name)
	why := func(x *Index) string {
		switch {
		case x.useOf(v.name).IsLeftOver:
			return "the kustomization beside it does not name it"
		case x.isTestStep(v.name):
			return "it is a step of a test"
		case hasWord(base, "patch", "patches"), hasWord(path.Base(path.Dir(v.name)), "patch", "patches"):
			return "its path has the word `patch`"
		case hasWord(base, "podtemplate"), hasWord(base, "pod") && hasWord(base, "template"):
			// Spark and Airflow complete such a pod, with its image among other things.
			return "its name says that it is a pod's template"
		}
		return ""
	}
	return ask(v, question{"why patch", v.name}, why, same)
}

// hasWord reports whether one of some words stands in a name, between characters that are no letters.
func hasWord(name string, words ...string) bool {
	own := strings.FieldsFunc(strings.ToLower(name), func(char rune) bool { return !unicode.IsLetter(char) })
	return slices.ContainsFunc(own, func(word string) bool { return slices.Contains(words, word) })
}

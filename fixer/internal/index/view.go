package index

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/source"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// View is what the check of one file sees of the others. It records each question whose answer an edit
// could change. The check's result then stands for any snapshot that gives the same answers.
//
// A view is safe for concurrent use.
type View struct {
	index *Index
	// name is the file that is being checked.
	name string

	lock sync.Mutex
	// asked holds, for each question, a function that asks it of another index and compares.
	asked              map[question]func(*Index) bool
	hasAskedAboutKinds bool
}

type question struct{ about, name string }

// ViewFrom starts the view of a file.
func (x *Index) ViewFrom(name string) *View {
	return &View{index: x, name: name, asked: map[question]func(*Index) bool{}}
}

// ask puts a question to the index, and records the answer.
func ask[T any](v *View, q question, answer func(*Index) T, equal func(a, b T) bool) T {
	got := answer(v.index)
	v.lock.Lock()
	defer v.lock.Unlock()
	v.hasAskedAboutKinds = v.hasAskedAboutKinds || q.about == aboutKind
	if v.asked[q] == nil {
		v.asked[q] = func(other *Index) bool { return equal(answer(other), got) }
	}
	return got
}

func same[T comparable](a, b T) bool { return a == b }

// HoldsIn reports whether another index gives every answer that this view has given.
func (v *View) HoldsIn(other *Index) bool { return v.holdsIn(other, "") }

// HasKindsOf reports whether this view would give an earlier one's answers about kinds. Those are all that the check
// of a single document sees of other files.
func (v *View) HasKindsOf(earlier *View) bool { return earlier.holdsIn(v.index, aboutKind) }

func (v *View) holdsIn(other *Index, about string) bool {
	// An answer may need a build that asks this very view, so the lock is not held meanwhile.
	v.lock.Lock()
	asked := maps.Clone(v.asked)
	v.lock.Unlock()
	for q, holds := range asked {
		if (about == "" || q.about == about) && !holds(other) {
			return false
		}
	}
	return true
}

// InheritKinds takes on the questions about kinds of an earlier view, whose documents' results are to be reused.
func (v *View) InheritKinds(earlier *View) {
	earlier.lock.Lock()
	defer earlier.lock.Unlock()
	for q, holds := range earlier.asked {
		if q.about == aboutKind {
			v.asked[q] = holds
		}
	}
}

// HasAskedAboutKinds reports whether the check of any document has looked beyond the built-in kinds.
func (v *View) HasAskedAboutKinds() bool {
	v.lock.Lock()
	defer v.lock.Unlock()
	return v.hasAskedAboutKinds
}

const aboutKind = "kind"

// Kinds returns the registry of the kinds that the file's documents may name.
func (v *View) Kinds() schema.Registry {
	custom := func(group, kind string) []*schema.Kind {
		nearest := func(x *Index) []*schema.Kind { return x.versionsOf(group, kind, v.name) }
		return ask(v, question{aboutKind, group + "/" + kind}, nearest, slices.Equal)
	}
	isPatched := func(kind string) bool {
		return ask(v, question{aboutKind, "patched " + kind}, func(x *Index) bool { return x.patchedKinds()[kind] }, same)
	}
	isPatchedByFlux := func(kind string) bool {
		selects := func(x *Index) bool { return slices.Contains(x.deliveryTo(v.name).Patched, kind) }
		return ask(v, question{aboutKind, "patched by Flux " + kind}, selects, same)
	}
	return schema.Registry{Custom: custom, Patched: isPatched, PatchedByFlux: isPatchedByFlux}
}

// IsTrusted reports whether a kind's schema is known to be the cluster's. A CRD is if it was given, or lies in the
// file's folder or one next to it. One that merely lies somewhere in the same tree may be of another version than
// the cluster has.
func (v *View) IsTrusted(kind *schema.Kind) bool {
	if kind.Origin == schema.BuiltIn || kind.Origin == schema.Bundled {
		return kind.Origin == schema.BuiltIn
	}
	home, folder := path.Dir(kind.Source), path.Dir(v.name)
	isNear := path.Dir(home) == path.Dir(folder) || path.Dir(home) == folder || home == path.Dir(folder)
	return isNear || v.index.isGiven(kind.Source)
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

// Chart returns the folder of the chart that holds the file, or "".
func (v *View) Chart() string {
	return ask(v, question{"chart", v.name}, func(x *Index) string { return x.chartOf(path.Dir(v.name)) }, same)
}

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

// FirstDocument returns the root of a file's first document, as repaired, or nil.
func (v *View) FirstDocument(name string) *tree.Node {
	for root := range roots(v.Text(name)) {
		return root
	}
	return nil
}

// Objects names the objects that a file defines, as in "apps/v1 Deployment shop/web".
func (v *View) Objects(name string) []string {
	return ask(v, question{"objects", name}, func(x *Index) []string { return x.objectsIn(name) }, slices.Equal)
}

// KustomizationIn returns the kustomization of a folder, or "".
func (v *View) KustomizationIn(folder string) string {
	return ask(v, question{"kustomization", folder}, func(x *Index) string { return x.kustomizationIn(folder) }, same)
}

// LeadsBack reports whether a kustomization that the file names leads back to the file.
func (v *View) LeadsBack(kustomization string) bool {
	leadsBack := func(x *Index) bool { return x.inOneCycle(kustomization, v.name) }
	return ask(v, question{"cycle", kustomization}, leadsBack, same)
}

// HoldsStaticPods reports whether the file's folder is one that a kubelet runs pods from.
func (v *View) HoldsStaticPods() bool {
	folder := path.Dir(v.name)
	if path.Base(folder) != "manifests" {
		return false
	}
	isUsualPlace := path.Base(path.Dir(folder)) == "kubernetes"
	return isUsualPlace || v.Stat(path.Join(folder, "kube-apiserver.yaml")) != source.Missing
}

// roots yields the root of each document of a text, as repaired, and nil for one that has no likely repair.
func roots(text string) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		reader := document.Reader{Manifest: true, Partial: true}
		for _, piece := range split.Cut(text) {
			if piece.Filled && !yield(readRoot(text[piece.Start:piece.End], reader)) {
				return
			}
		}
	}
}

func readRoot(text string, reader document.Reader) *tree.Node {
	repaired, ok := reader.ReadRepaired(text)
	if !ok {
		return nil
	}
	return repaired.Root
}

func (x *Index) objectsIn(name string) []string {
	text := x.text(name)
	return x.objects.of(name, text, func([]string) []string {
		var ids []string
		for _, piece := range split.Cut(text) {
			if !piece.Filled {
				continue
			}
			root := readRoot(withoutLongSpec(text[piece.Start:piece.End]), document.Reader{Manifest: true, Partial: true})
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

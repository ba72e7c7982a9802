package index

import (
	"path"
	"slices"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/source"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// kustomization is what the index keeps of one.
type kustomization struct {
	// unreadable is true where it is damaged and no repair is sure, so that it may name more than was read.
	unreadable bool
	// completes is true where it adds labels, names or patches to what its resources hold.
	completes bool
	// isComponent is true where it is only built as a part of another.
	isComponent bool
	// onlyGathers is true where it does nothing but list resources.
	onlyGathers bool
	// local are its references to the disk. They have no nodes.
	local []Reference
}

var gatheringFields = []string{"apiVersion", "kind", "metadata", "resources", "bases", "sortOptions"}

var completingFields = []string{
	"labels", "commonLabels", "namespace", "namePrefix", "nameSuffix", "patches", "patchesStrategicMerge",
	"patchesJson6902", "components", "replacements", "vars", "transformers",
}

func (x *Index) kustomization(name string) *kustomization {
	file, err := x.snapshot.File(name)
	if err != nil {
		return &kustomization{unreadable: true}
	}
	read := func(*kustomization) *kustomization { return readKustomization(file.Text) }
	return x.kustomizations.of(name, file.Text, read)
}

func readKustomization(text string) *kustomization {
	pieces := split.Cut(text)
	first := slices.IndexFunc(pieces, func(piece split.Piece) bool { return piece.Filled })
	if first < 0 || classify.IsFluxKustomization(text) {
		return &kustomization{}
	}
	reader := document.Reader{Manifest: true, Kustomization: true}
	repaired, ok := reader.ReadRepaired(text[pieces[first].Start:pieces[first].End])
	if !ok || !repaired.Root.Is(tree.Map) {
		return &kustomization{unreadable: true}
	}
	root := repaired.Root
	read := &kustomization{
		unreadable:  repaired.Doubtful,
		isComponent: root.Get("kind").Text() == "Component",
		onlyGathers: true,
	}
	// A component is always part of something larger.
	read.completes = read.isComponent
	for _, entry := range root.Entries() {
		read.onlyGathers = read.onlyGathers && slices.Contains(gatheringFields, entry.Name())
		read.completes = read.completes || slices.Contains(completingFields, fieldMeantBy(entry))
	}
	for _, reference := range References(root) {
		if !reference.Remote() {
			reference.Node = nil
			read.local = append(read.local, reference)
		}
	}
	return read
}

// findKustomizationIn returns the kustomization of a folder, or "".
func (x *Index) findKustomizationIn(folder string) string {
	for _, name := range classify.KustomizationNames {
		name = path.Join(folder, name)
		if x.snapshot.Stat(name) != source.Missing && !classify.IsFluxKustomization(x.text(name)) {
			return name
		}
	}
	return ""
}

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
// One that no kustomization names may yet belong to the nearest, if that cannot be read.
func (x *Index) useOf(name string) classify.Use {
	if use, isNamed := x.uses().byFile[name]; isNamed {
		return use
	}
	if x.isPattern(name) {
		return classify.Use{IsPattern: true}
	}
	for folder := path.Dir(name); ; folder = path.Dir(folder) {
		nearest := x.kustomizationIn(folder)
		if nearest != "" && nearest != name && x.kustomization(nearest).unreadable {
			return classify.Use{Part: classify.Unknown, Owner: nearest}
		}
		// Patches lie beside their kustomization, or in a folder of their own there.
		if nearest != "" && nearest != name && (folder == path.Dir(name) || folder == path.Dir(path.Dir(name))) {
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

func (x *Index) inOneCycle(a, b string) bool {
	cycles := x.uses().cycles
	return a == b || cycles[a] != 0 && cycles[a] == cycles[b]
}

// findCycles numbers the strongly connected components of a graph, from 1, by Tarjan's method. That takes
// linear time, where asking of each reference whether it leads back would take the square.
func findCycles(edges map[string][]string) map[string]int {
	components, order := map[string]int{}, map[string]int{}
	var open []string
	var visit func(name string) int
	visit = func(name string) (lowest int) {
		order[name] = len(order) + 1
		lowest = order[name]
		start := len(open)
		open = append(open, name)
		for _, next := range edges[name] {
			if order[next] == 0 {
				lowest = min(lowest, visit(next))
			} else if components[next] == 0 {
				lowest = min(lowest, order[next])
			}
		}
		if lowest == order[name] {
			for _, member := range open[start:] {
				components[member] = lowest
			}
			open = open[:start]
		}
		return lowest
	}
	for name := range edges {
		if order[name] == 0 {
			visit(name)
		}
	}
	return components
}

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

// KustomizationIn returns the kustomization of a folder, or "".
func (v *View) KustomizationIn(folder string) string {
	return ask(v, question{"kustomization", folder}, func(x *Index) string { return x.kustomizationIn(folder) }, same)
}

package index

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// fluxSpec is what the index keeps of a Flux Kustomization, or of a patch of one.
type fluxSpec struct {
	// file holds it, and source names its repository.
	file, name, source string
	// path is relative to the repository's root. It is "" in most patches.
	path string
	// components are relative to the path.
	components []string
	// patched lists the kinds that its patches select.
	patched []string
	// pointers are those of the operations in its patches.
	pointers  []string
	postBuild postBuild
}

// postBuild is where some Kustomizations take the values of variables from.
type postBuild struct {
	isSet bool
	// names are those under `substitute`, and holders the ConfigMaps and Secrets under `substituteFrom`.
	names, holders []string
	// isOpen is true where there may be more than could be read.
	isOpen bool
}

func (p *postBuild) add(other postBuild) {
	p.isSet = p.isSet || other.isSet
	p.isOpen = p.isOpen || other.isOpen
	p.names = append(p.names, other.names...)
	p.holders = append(p.holders, other.holders...)
}

// IsFluxKustomization reports whether a document is Flux's Kustomization.
func IsFluxKustomization(root *tree.Node) bool {
	return root.Get("kind").Text() == "Kustomization" &&
		strings.HasPrefix(root.Get("apiVersion").Text(), classify.FluxGroup+"/")
}

// fluxSpecsIn returns the Flux Kustomizations of a file. Whatever else sets a `postBuild` counts as one with no path.
func (x *Index) fluxSpecsIn(name string) []fluxSpec {
	text := x.text(name)
	if !strings.Contains(text, classify.FluxGroup+"/v") && !strings.Contains(text, "postBuild") {
		return nil
	}
	return x.fluxSpecs.of(name, text, func([]fluxSpec) []fluxSpec {
		var specs []fluxSpec
		for root := range roots(text) {
			switch {
			case root == nil:
				specs = append(specs, fluxSpec{postBuild: postBuild{isOpen: true}})
			case root.Get("kind").Text() != crdKind:
				specs = append(specs, readFluxSpec(name, root), fluxSpec{postBuild: postBuildOfPatches(root)})
			}
		}
		return specs
	})
}

func readFluxSpec(file string, root *tree.Node) fluxSpec {
	spec := root.Get("spec")
	read := fluxSpec{file: file, postBuild: readPostBuild(spec.Get("postBuild"))}
	if !IsFluxKustomization(root) {
		return read
	}
	read.name = root.Get("metadata", "name").Text()
	read.source = spec.Get("sourceRef", "name").Text()
	read.path = spec.Get("path").Text()
	for _, component := range spec.Get("components").Items() {
		read.components = append(read.components, component.Text())
	}
	for _, patch := range spec.Get("patches").Items() {
		kind := patch.Get("target", "kind").Text()
		if kind == "" {
			kind = rootOfText(patch.Get("patch").Text()).Get("kind").Text()
		}
		read.patched = append(read.patched, kind)
		read.pointers = append(read.pointers, pointersIn(patch.Get("patch").Text())...)
	}
	return read
}

func readPostBuild(n *tree.Node) postBuild {
	read := postBuild{isSet: !n.IsNull()}
	for _, entry := range n.Entries() {
		// A misspelt key has a finding of its own.
		read.isOpen = read.isOpen || !slices.Contains(postBuildFields, entry.Name())
	}
	for _, entry := range n.Get("substitute").Entries() {
		read.names = append(read.names, entry.Name())
	}
	for _, holder := range n.Get("substituteFrom").Items() {
		read.holders = append(read.holders, holder.Get("name").Text())
	}
	return read
}

var postBuildFields = []string{"substitute", "substituteFrom", "substituteStrategy"}

// postBuildOfPatches joins what the patches that stand in a document's strings give to any `postBuild`.
func postBuildOfPatches(root *tree.Node) postBuild {
	var joined postBuild
	for n := range root.Walk() {
		if n.Kind != tree.Scalar || !strings.Contains(n.Value, "postBuild") {
			continue
		}
		patch := rootOfText(n.Value)
		if !patch.Is(tree.Map) {
			// A JSON patch or a replacement names its place by a path, and is not followed.
			joined.add(postBuild{isSet: true, isOpen: true})
			continue
		}
		joined.add(readPostBuild(patch.Get("spec", "postBuild")))
		joined.add(postBuildOfPatches(patch))
	}
	return joined
}

func rootOfText(text string) *tree.Node {
	parsed, err := tree.Parse(text)
	if err != nil {
		return nil
	}
	return parsed.Root
}

// keysOfHolder returns the keys of the workspace's ConfigMaps and Secrets of a name, and whether there is one.
// SOPS leaves the keys readable.
func (x *Index) keysOfHolder(holder string) (keys []string, found bool) {
	for _, name := range x.files() {
		text := x.text(name)
		mayHold := strings.Contains(text, "data:") || strings.Contains(text, "stringData:")
		if !strings.Contains(text, holder) || !mayHold {
			continue
		}
		for root := range roots(text) {
			kind := root.Get("kind").Text()
			holdsData := kind == "ConfigMap" || kind == "Secret"
			if !holdsData || root.Get("metadata", "name").Text() != holder {
				continue
			}
			found = true
			for _, entry := range slices.Concat(root.Get("data").Entries(), root.Get("stringData").Entries()) {
				keys = append(keys, entry.Name())
			}
		}
	}
	return keys, found
}

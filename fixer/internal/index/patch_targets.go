package index

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/classify"
)

// targetKind matches the kind of a patch's target, in block or flow style. The text is searched, and not a tree,
// since Flux's patches often stand within the text of another patch.
var targetKind = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`target:\s*\{?(?:\s*\w+:[^\n,]*,?){0,5}?\s*kind: *["']?(\w+)`)
})

// findPatchedKinds returns the kinds that some patch of the workspace selects, be that a kustomization's or Flux's.
func (x *Index) findPatchedKinds() map[string]bool {
	kinds := map[string]bool{}
	for _, name := range x.files() {
		text := x.text(name)
		if !strings.Contains(text, "patches:") {
			continue
		}
		for _, match := range targetKind().FindAllStringSubmatch(text, -1) {
			kinds[match[1]] = true
		}
	}
	return kinds
}

var anyKind = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bkind: *["']?(\w+)`) })

// patchedByComponents returns the kinds that the components of a Flux Kustomization name, in targets or in patches.
func (x *Index) patchedByComponents(spec fluxSpec, root string) []string {
	if root == "" || spec.components == nil {
		return nil
	}
	var texts []string
	for _, folder := range x.foldersAt(root, spec.path) {
		for _, component := range spec.components {
			name := x.kustomizationIn(path.Join(folder, component))
			if name == "" {
				continue
			}
			texts = append(texts, x.text(name))
			for _, reference := range x.kustomization(name).local {
				if reference.Part == classify.Patch {
					texts = append(texts, x.text(path.Join(path.Dir(name), reference.Path)))
				}
			}
		}
	}
	var kinds []string
	for _, match := range anyKind().FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
		kinds = append(kinds, match[1])
	}
	return kinds
}

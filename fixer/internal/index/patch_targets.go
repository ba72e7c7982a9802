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
		for _, kind := range firstGroups(targetKind(), text) {
			kinds[kind] = true
		}
	}
	return kinds
}

var (
	anyKind    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bkind: *["']?(\w+)`) })
	anyPointer = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:path|from)["']?\s*:\s*(?:[>|]-?\s+)?["']?(/[^\s"',}]*)`)
	})
)

// kindsIn returns the kinds that a text names, in targets or in patches.
func kindsIn(text string) []string { return firstGroups(anyKind(), text) }

// pointersIn returns the JSON pointers of the operations in a text.
func pointersIn(text string) []string { return firstGroups(anyPointer(), text) }

func firstGroups(pattern *regexp.Regexp, text string) []string {
	var groups []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

// textOfComponents joins the components of a Flux Kustomization and their patches.
func (x *Index) textOfComponents(spec fluxSpec, root string) string {
	if root == "" || spec.components == nil {
		return ""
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
	return strings.Join(texts, "\n")
}

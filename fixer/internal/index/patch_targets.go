package index

import (
	"regexp"
	"strings"
	"sync"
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

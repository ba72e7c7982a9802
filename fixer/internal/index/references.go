package index

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// Reference is a path in a kustomization.
type Reference struct {
	Node *tree.Node
	Path string
	Part classify.Part
}

// Remote reports whether the path is one that kustomize would fetch.
func (r Reference) Remote() bool { return classify.IsRemote(r.Path) }

// References lists the paths that a kustomization names.
func References(root *tree.Node) []Reference {
	var references []Reference
	add := func(n *tree.Node, part classify.Part) {
		// Some fields take a document in place of a path.
		text := n.Text()
		isInline := strings.Contains(text, "\n") || strings.HasPrefix(text, "{")
		if text != "" && !isInline {
			references = append(references, Reference{n, text, part})
		}
	}
	for _, entry := range root.Entries() {
		field := fieldMeantBy(entry)
		for _, item := range entry.Items() {
			switch field {
			case "resources", "bases", "components":
				add(item, classify.Resource)
			case "patches", "patchesStrategicMerge", "patchesJson6902":
				add(item, classify.Patch)
				add(item.Get("path"), classify.Patch)
			case "configurations", "crds", "transformers", "generators", "validators":
				add(item, classify.Data)
			case "replacements":
				add(item.Get("path"), classify.Data)
			case "configMapGenerator", "secretGenerator":
				add(item.Get("env"), classify.Data)
				for _, file := range slices.Concat(item.Get("files").Items(), item.Get("envs").Items()) {
					if _, source, named := strings.Cut(file.Text(), "="); named {
						references = append(references, Reference{file, source, classify.Data})
					} else {
						add(file, classify.Data)
					}
				}
			}
		}
	}
	return references
}

// fieldMeantBy returns the field that a kustomization's key is, or is a slip of.
func fieldMeantBy(entry *tree.Node) string {
	typ := schema.Versions("Kustomization")[0].Type()
	if typ.Field(entry.Name()) != nil {
		return entry.Name()
	}
	var fields []string
	for _, field := range typ.Fields {
		fields = append(fields, field.Name)
	}
	if near := spell.Near(entry.Name(), fields); len(near) > 0 {
		return near[0]
	}
	return entry.Name()
}

package overlay

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// plainTransformers are the built-in ones that read no file.
var plainTransformers = []string{
	"AnnotationsTransformer", "ImageTagTransformer", "LabelTransformer", "NamespaceTransformer",
	"PrefixSuffixTransformer", "PrefixTransformer", "ReplicaCountTransformer", "SuffixTransformer",
}

func (r *reading) readTransformers() {
	for i, text := range r.spec.Transformers {
		if !strings.Contains(text, "\n") {
			if r.file(text, true) == "" {
				continue
			}
			text = r.texts[path.Join(path.Dir(r.name), text)]
		} else if !r.admit(r.name, text) {
			return
		}
		for _, piece := range split.Cut(text) {
			if piece.Filled {
				r.readTransformer(i, text[piece.Start:piece.End])
			}
		}
	}
}

func (r *reading) readTransformer(index int, text string) {
	var fields map[string]any
	if parsed, err := tree.Parse(text + "\n"); err == nil && parsed.Root != nil {
		data, _, _ := tree.Data(parsed.Root, mostValues)
		fields, _ = data.(map[string]any)
	}
	kind, _ := fields["kind"].(string)
	if fields["apiVersion"] != "builtin" || !slices.Contains(plainTransformers, kind) {
		r.omit("a plugin", LacksChanges)
		return
	}
	r.add("transformers", index, func(k *types.Kustomization) { addTransformer(k, fields) })
}

// addTransformer configures one of the transformers that are compiled into the library.
func addTransformer(k *types.Kustomization, fields map[string]any) {
	// No two may have the same name. A NamespaceTransformer takes its namespace from here.
	metadata := map[string]any{"name": "step" + strconv.Itoa(len(k.Transformers))}
	if given, _ := fields["metadata"].(map[string]any); given["namespace"] != nil {
		metadata["namespace"] = given["namespace"]
	}
	config := maps.Clone(fields)
	config["apiVersion"], config["metadata"] = "builtin", metadata
	text, _ := json.Marshal(config) // all of it was decoded from JSON
	k.Transformers = append(k.Transformers, string(text))
}

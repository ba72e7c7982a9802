package index

import (
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/openapi"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
)

const (
	crdKind    = "CustomResourceDefinition"
	crdVersion = "apiextensions.k8s.io/v1"
)

// definition is a document that may hold CRDs. It is parsed only if a kind that it mentions is asked for.
type definition struct {
	file, text string
	// kinds returns each served version of each kind that it defines.
	kinds func() []*schema.Kind
}

// mentionsCRD spares most files a closer look.
func mentionsCRD(text string) bool {
	return strings.Contains(text, crdKind) && strings.Contains(text, "openAPIV3Schema")
}

// definitionsIn returns a file's definitions. One whose text is unchanged stays the same value, and so do its kinds.
func (x *Index) definitionsIn(name string) []*definition {
	text := x.text(name)
	return x.crds.of(name, text, func(previous []*definition) []*definition {
		if !mentionsCRD(text) {
			return nil
		}
		unchanged := map[string]*definition{}
		for _, known := range previous {
			unchanged[known.text] = known
		}
		var found []*definition
		for _, piece := range split.Cut(text) {
			part := text[piece.Start:piece.End]
			if unchanged[part] != nil {
				found = append(found, unchanged[part])
			} else if mentionsCRD(part) {
				kinds := sync.OnceValue(func() []*schema.Kind { return readKinds(name, part) })
				found = append(found, &definition{name, part, kinds})
			}
		}
		return found
	})
}

// findDefinitions lists the definitions of the given files first, since those win a tie.
func (x *Index) findDefinitions() []*definition {
	var all []*definition
	for _, name := range x.trusted {
		if _, isSchema := x.schemaFileOf(name); !isSchema {
			all = append(all, x.definitionsIn(name)...)
		}
	}
	for _, name := range x.files() {
		if !x.isGiven(name) {
			all = append(all, x.definitionsIn(name)...)
		}
	}
	return all
}

// DefinedKinds returns every version of every kind that a CRD of the workspace defines.
func (x *Index) DefinedKinds() []*schema.Kind {
	var kinds []*schema.Kind
	for _, each := range x.definitions() {
		kinds = append(kinds, each.kinds()...)
	}
	return kinds
}

func (x *Index) isGiven(name string) bool {
	_, given := slices.BinarySearch(x.trusted, name)
	return given
}

// versionsOf returns the versions of a custom kind for a file: those of the nearest CRD, or else of JSON schemas.
func (x *Index) versionsOf(group, kind, name string) []*schema.Kind {
	if defined := x.nearestDefinition(group, kind, name); defined != nil {
		return defined
	}
	return x.describedVersions(group, kind)
}

// nearestDefinition returns the versions of a kind, as the CRD nearest to a file has them, or nil.
// That is one in the file itself, or else the one whose file's name starts most like it.
func (x *Index) nearestDefinition(group, kind, name string) []*schema.Kind {
	if own := versionsIn(x.definitionsIn(name), group, kind); len(own) > 0 {
		return own[0]
	}
	var nearest []*schema.Kind
	longest := -1
	for _, versions := range x.versionsByCRD(groupKind{group, kind}) {
		if shared := sharedStart(versions[0].Source, name); shared > longest {
			nearest, longest = versions, shared
		}
	}
	return nearest
}

type groupKind struct{ group, kind string }

func (x *Index) findVersionsByCRD(wanted groupKind) [][]*schema.Kind {
	return versionsIn(x.definitions(), wanted.group, wanted.kind)
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// versionsIn returns the versions of a kind in each of some definitions that has it.
func versionsIn(definitions []*definition, group, kind string) [][]*schema.Kind {
	var all [][]*schema.Kind
	for _, each := range definitions {
		if !strings.Contains(each.text, group) || !strings.Contains(each.text, kind) {
			continue
		}
		versions := slices.DeleteFunc(slices.Clone(each.kinds()), func(version *schema.Kind) bool {
			return version.Name != kind || schema.Group(version.APIVersion) != group
		})
		if len(versions) > 0 {
			all = append(all, versions)
		}
	}
	return all
}

// readKinds returns the kinds that a CRD, or a List of them, defines.
func readKinds(file, text string) []*schema.Kind {
	top := readRoot(text)
	var kinds []*schema.Kind
	for _, root := range append([]*tree.Node{top}, top.Get("items").Items()...) {
		// The v1beta1 form took fields that its schema did not list, so it proves nothing.
		if root.Get("kind").Text() == crdKind && root.Get("apiVersion").Text() == crdVersion {
			kinds = append(kinds, openapi.KindsOf(root, file)...)
		}
	}
	return kinds
}

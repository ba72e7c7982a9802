// Package index knows what the files of a snapshot say of each other: which kustomization uses
// a file, and which CRD defines a kind. It reads only when it is asked, and keeps no trees.
//
// A neighbour is read as its likeliest repair would leave it. So a slip in a kustomization does not
// turn its patches into whole objects, and a slip in a CRD does not leave its resources unchecked.
package index

import (
	"slices"
	"sync"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/once"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/source"
)

// Index is the index of one snapshot. It is safe for concurrent use.
type Index struct {
	snapshot *source.Snapshot
	*shared

	// files lists the names of the workspace's own files: those to check, and those that were edited.
	files func() []string
	// uses holds the uses of the files that are reached from the workspace's own. It is made on first use.
	uses func() *usage
	// definitions lists the documents that may hold a CRD, in the order of their files' names.
	definitions func() []*definition
	// schemaFiles lists the JSON schemas that were given, by their kinds in lower case.
	schemaFiles func() map[string][]schemaFile
	// patchedKinds holds the kinds that some patch selects.
	patchedKinds func() map[string]bool
	// fleet holds what Flux does with each file. It is made on first use.
	fleet func() *fleet
	// versionsByCRD holds the versions of a kind in each CRD that defines it.
	versionsByCRD func(groupKind) [][]*schema.Kind
	// Each file asks these of its folder, and of those above it.
	kustomizationIn, chartOf, chainsawTestIn func(folder string) string
	// podFilesIn reads a folder once for all of its files, so that they need not each read all the others.
	podFilesIn func(folder string) podFiles
	// builds holds, for each key that Built was asked for, a function that returns the result.
	builds sync.Map
}

// shared is what the indexes of all snapshots of a workspace have in common.
type shared struct {
	// names are the files being checked, and trusted those whose CRDs are known to be the cluster's. Both are sorted.
	names, trusted []string
	kustomizations memo[*kustomization]
	crds           memo[[]*definition]
	described      memo[*schema.Kind]
	fluxSpecs      memo[[]fluxSpec]
	objects        memo[[]string]
	compared       memo[[]string]
	pods           memo[podID]
	// lastBuilds holds the latest build of each key, in whatever snapshot.
	lastBuilds sync.Map
}

// New makes the index of a snapshot, given the files to check and those whose CRDs are known to be the cluster's.
func New(snapshot *source.Snapshot, names, trusted []string) *Index {
	return newIndex(snapshot, &shared{names: sorted(names), trusted: sorted(trusted)})
}

func sorted(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func newIndex(snapshot *source.Snapshot, common *shared) *Index {
	x := &Index{snapshot: snapshot, shared: common}
	x.files = sync.OnceValue(func() []string { return sorted(slices.Concat(common.names, snapshot.Edited())) })
	x.uses = sync.OnceValue(x.followKustomizations)
	x.definitions = sync.OnceValue(x.findDefinitions)
	x.patchedKinds = sync.OnceValue(x.findPatchedKinds)
	x.fleet = sync.OnceValue(x.followFlux)
	x.schemaFiles = sync.OnceValue(x.findSchemaFiles)
	x.kustomizationIn = once.Each(x.findKustomizationIn)
	x.chartOf = once.Each(x.findChartOf)
	x.chainsawTestIn = once.Each(x.findChainsawTestIn)
	x.podFilesIn = once.Each(x.findPodFiles)
	x.versionsByCRD = once.Each(x.findVersionsByCRD)
	return x
}

// Of returns the index of another snapshot of the same workspace. It parses only the files that differ.
func (x *Index) Of(snapshot *source.Snapshot) *Index { return newIndex(snapshot, x.shared) }

// text returns a file's text, or "" where it has none to give.
func (x *Index) text(name string) string {
	file, _ := x.snapshot.File(name) // a neighbour that cannot be read says nothing
	return file.Text
}

// Governs reports whether other files are checked by what a file says: whether it is a kustomization, or holds a CRD.
func (x *Index) Governs(name string) bool {
	return classify.IsKustomization(name) || len(x.definitionsIn(name)) > 0
}

package engine

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/source"
	"github.com/yamend/yamend/model"
)

// Options say what a workspace holds, and what it is checked by. Options in package fixer explains them.
type Options struct {
	Rules       []*rule.Rule
	Target      model.Target
	Ignore      []string
	FS          fs.FS
	Locate      func(path string) string
	Paths, CRDs []string
	Neighbours  []string
	Values      []string
	Set         map[string]any
	Machine     model.Machine
	OnNode      bool
	AddsFiles   bool
	// Installed returns the release of a consumer on this machine.
	Installed func(model.Consumer) (model.Release, bool)
}

// setup is what all snapshots of a workspace have in common.
type setup struct {
	Options
	plan *plan
	// listed holds the path of each file in Paths by its name.
	listed map[string]string
	// byFolder holds those names and the neighbours', in order, by their folders.
	byFolder map[string][]string
	// valueFiles holds the names of the files in Values.
	valueFiles []string
	results    cache
}

// Workspace is one state of all the files. It never changes, and is safe for concurrent use.
type Workspace struct {
	*setup
	target   model.Target
	onNode   bool
	snapshot *source.Snapshot
	index    *index.Index
	twins    *twins
}

// Open makes a workspace. It reads nothing until a file is checked.
func Open(options Options) *Workspace {
	s := &setup{Options: options, plan: newPlan(options.Rules), listed: map[string]string{}, byFolder: map[string][]string{}}
	s.results.byKey = map[resultKey]versions{}
	for _, path := range options.Paths {
		s.listed[options.Locate(path)] = path
	}
	for _, path := range options.Values {
		s.valueFiles = append(s.valueFiles, options.Locate(path))
	}
	var trusted []string
	for _, path := range options.CRDs {
		trusted = append(trusted, options.Locate(path))
	}
	snapshot := source.New(options.FS)
	names := slices.Collect(maps.Keys(s.listed))
	for _, path := range options.Neighbours {
		names = append(names, options.Locate(path))
	}
	slices.Sort(names)
	names = slices.Compact(names)
	for _, name := range names {
		s.byFolder[path.Dir(name)] = append(s.byFolder[path.Dir(name)], name)
	}
	return &Workspace{
		setup:    s,
		target:   options.Target,
		onNode:   options.OnNode,
		snapshot: snapshot,
		index:    index.New(snapshot, names, trusted),
		twins:    &twins{},
	}
}

// Defines reports whether one of the files in Options.CRDs gives any custom kind a schema.
func (w *Workspace) Defines(path string) bool { return w.index.Defines(w.Locate(path)) }

// For returns the same files, to be checked for another target.
func (w *Workspace) For(target model.Target) *Workspace {
	other := *w
	other.target = target
	return &other
}

// HeldAgainstMachine returns the same files, to be checked with or without a look at the machine.
func (w *Workspace) HeldAgainstMachine(on bool) *Workspace {
	other := *w
	other.onNode = on
	return &other
}

// With returns the workspace in which some files stand in for those of the same paths, or are added.
func (w *Workspace) With(files ...model.File) *Workspace {
	edited := map[string]model.File{}
	for _, file := range files {
		if !w.has(file) {
			edited[w.Locate(file.Path)] = file
		}
	}
	if len(edited) == 0 {
		return w
	}
	next := *w
	next.snapshot = w.snapshot.With(edited)
	next.index = w.index.Of(next.snapshot)
	next.twins = &twins{}
	return &next
}

// has reports whether a file is one of the workspace's own, just as it is.
func (w *Workspace) has(file model.File) bool {
	if w.listed[w.Locate(file.Path)] == "" {
		return false
	}
	present, err := w.File(file.Path)
	return err == nil && present == file
}

func (s *setup) isListed(name string) bool { return s.listed[name] != "" }

// File returns a file as it is in this workspace. Its errors start with the path.
func (w *Workspace) File(path string) (model.File, error) {
	file, err := w.snapshot.File(w.Locate(path))
	if err != nil {
		return model.File{}, fmt.Errorf("%s: %w", path, err)
	}
	file.Path = path
	return file, nil
}

// Files lists the paths of the workspace's own files: those that it was opened with, and then those that were added.
func (w *Workspace) Files() []string {
	paths := slices.Clone(w.Paths)
	for _, name := range w.snapshot.Edited() {
		if w.listed[name] == "" {
			added, _ := w.snapshot.File(name) // an edited file is in memory
			paths = append(paths, added.Path)
		}
	}
	return paths
}

// Changed returns the files that differ from those in the file system, or are not there.
// Kustomizations and CRDs come first, and otherwise they are in the order of their names.
func (w *Workspace) Changed() []model.File {
	var governing, others []model.File
	for _, name := range w.snapshot.Edited() {
		file, _ := w.snapshot.File(name) // an edited file is in memory
		original, err := w.snapshot.Original(name)
		if err == nil && original.Text == file.Text && original.Encoding == file.Encoding {
			continue
		}
		if w.index.Governs(name) {
			governing = append(governing, file)
		} else {
			others = append(others, file)
		}
	}
	return append(governing, others...)
}

// Reached returns the paths of the files that a file leads to: those that a kustomization names, those that spoil
// what a template renders, the rest of a chart for its Chart.yaml, and the machine's files that a flag names.
func (w *Workspace) Reached(path string) []string {
	name := w.Locate(path)
	names := slices.Concat(w.index.Reached(name), w.restOfChart(name))
	var paths []string
	if w.onNode || w.index.ViewFrom(name).Chart() != "" {
		result, err := w.Check(context.Background(), path)
		if err == nil { // the caller's own check will name the error
			names, paths = append(names, result.blamed...), result.followed
		}
	}
	for _, reached := range names {
		paths = append(paths, beside(path, name, reached))
	}
	return paths
}

// Check checks one file. It fails for a file that cannot be read or is over a limit, and once the context is done.
func (w *Workspace) Check(ctx context.Context, path string) (*Result, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	file, err := w.File(path)
	if err != nil {
		return nil, err
	}
	return w.resultFor(file)
}

// resultFor returns an earlier result of a file if neither the file nor what its check read has changed.
// Otherwise it checks.
func (w *Workspace) resultFor(file model.File) (*Result, error) {
	key := w.resultKeyOf(file.Path)
	found := w.results.find(key, func(earlier *Result) bool {
		return earlier.File == file && earlier.others.HoldsIn(w.index)
	})
	if found != nil {
		return found, nil
	}
	result, done, err := w.check(file)
	if err != nil {
		return nil, err
	}
	w.results.add(key, result, done)
	return result, nil
}

func (w *Workspace) resultKeyOf(path string) resultKey { return resultKey{path, w.target, w.onNode} }

// CheckEach checks some files on every core, and hands each result or error to a function, on that core.
func (w *Workspace) CheckEach(ctx context.Context, paths []string, do func(index int, result *Result, err error)) {
	// The files of a chart or a kustomization all wait for its one build. Starting those first keeps every core busy.
	var first, rest []int
	for i, path := range paths {
		if filepath.Base(path) == chart.MetadataFile || classify.IsKustomization(filepath.ToSlash(path)) {
			first = append(first, i)
		} else {
			rest = append(rest, i)
		}
	}
	each(append(first, rest...), len(paths), func(_, i int) {
		result, err := w.Check(ctx, paths[i])
		do(i, result, err)
	})
}

// Manifests returns those of some files on disk that were meant to hold objects. It keeps none of them in memory.
func Manifests(paths []string) []string {
	holds := make([]bool, len(paths))
	each(paths, len(paths), func(i int, path string) {
		file, _ := model.Load(path) // a file that cannot be read shows no object
		// Other data often has a `kind` or a `metadata`. Asking for these words first also spares it a closer look.
		namesHeader := strings.Contains(file.Text, "apiVersion") && strings.Contains(file.Text, "kind")
		holds[i] = namesHeader && classify.HoldsObjects(file.Text)
	})
	var manifests []string
	for i, path := range paths {
		if holds[i] {
			manifests = append(manifests, path)
		}
	}
	return manifests
}

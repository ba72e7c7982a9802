// Package fixer finds why a consumer will refuse a manifest, and mends it with byte edits.
// The app, `yamend check` and `yamend fix` all go through it.
//
// Start with Open. A Workspace is one state of all the files; checking it gives a Report for each,
// and fixing it gives a new Workspace. Nothing here writes to the disk: that is model.Save.
package fixer

import (
	"context"
	"io/fs"
	"path/filepath"

	"github.com/yamend/yamend/fixer/internal/engine"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules"
	"github.com/yamend/yamend/model"
)

// Options say whom to check for, and what surrounds the files. The zero value checks each file alone.
type Options struct {
	// Target is the consumer to check for. If it is zero, each file tells its own.
	Target model.Target
	// Ignore names the rules to leave out.
	Ignore []string
	// FS holds the files and what surrounds them: charts, kustomizations and CRDs.
	FS fs.FS
	// Locate turns a file's path into its name in FS. The default only makes the separators slashes.
	Locate func(path string) string
	// Paths are all the files that will be checked, and CRDs the files whose definitions are known to be the cluster's.
	// CRDs may also be JSON schemas, named as in "cert-manager.io/certificate_v1.json".
	Paths, CRDs []string
	// Neighbours are more files that count for what they say of those in Paths. They are not fixed.
	Neighbours []string
	// Values are the paths of files that are laid over the values of every chart, as under Helm's `-f`.
	// Set is laid over those.
	Values []string
	Set    map[string]any
	// Kubeadm returns the release of the installed kubeadm. It is called only for a kubeadm file.
	Kubeadm func() (model.Release, bool)
	// Machine is the node that the files are meant for. It is looked at only if OnNode is true.
	Machine model.Machine
	OnNode  bool
	// AddsFiles lets Fix make a joint fix that adds a file. The caller must then save that as a new one.
	AddsFiles bool
}

// Workspace is one state of all the files: a file system, with the edited files laid over it.
// It never changes, so an earlier one is an undo step. It is safe for concurrent use.
//
// Each file is read once, when it is first needed. To see a later change on disk, load the file and pass it to With.
// Where links give one file several paths, an edit shows under all of them, and Fix and Changed take only one.
type Workspace struct{ engine *engine.Workspace }

// Open makes a workspace. It reads nothing until a file is checked.
func Open(options Options) *Workspace { return openWith(options, rules.All()) }

// openWith takes the rules as an argument, so that a test can shuffle them, or add a bad one.
func openWith(options Options, list []*rule.Rule) *Workspace {
	if options.Locate == nil {
		options.Locate = filepath.ToSlash
	}
	installed := func(consumer model.Consumer) (model.Release, bool) {
		if consumer != model.Kubeadm || options.Kubeadm == nil {
			return 0, false
		}
		return options.Kubeadm()
	}
	return &Workspace{engine.Open(engine.Options{
		Rules:      list,
		Target:     options.Target,
		Ignore:     options.Ignore,
		FS:         options.FS,
		Locate:     options.Locate,
		Paths:      options.Paths,
		Neighbours: options.Neighbours,
		CRDs:       options.CRDs,
		Values:     options.Values,
		Set:        options.Set,
		Installed:  installed,
		Machine:    options.Machine,
		OnNode:     options.OnNode,
		AddsFiles:  options.AddsFiles,
	})}
}

// With returns the workspace in which some files stand in for those of the same paths, or are added.
func (w *Workspace) With(files ...model.File) *Workspace { return &Workspace{w.engine.With(files...)} }

// For returns the same files, to be checked for another target.
func (w *Workspace) For(target model.Target) *Workspace { return &Workspace{w.engine.For(target)} }

// OnNode returns the same files, to be checked with or without a look at Options.Machine.
func (w *Workspace) OnNode(on bool) *Workspace { return &Workspace{w.engine.HeldAgainstMachine(on)} }

// Check checks one file among the others. The work is done again only where the file has changed, or what
// its check read of the others.
// It fails for a file that cannot be read or is over a limit, and once the context is done.
func (w *Workspace) Check(ctx context.Context, path string) (*Report, error) {
	result, err := w.engine.Check(ctx, path)
	if err != nil {
		return nil, err
	}
	return w.reportOf(result), nil
}

// CheckEach is Check for several files, on every core. It calls a function with each path's index and what came of it,
// from several goroutines, and returns when all are done.
func (w *Workspace) CheckEach(ctx context.Context, paths []string, do func(index int, report *Report, err error)) {
	w.engine.CheckEach(ctx, paths, func(index int, result *engine.Result, err error) {
		if err != nil {
			do(index, nil, err)
			return
		}
		do(index, w.reportOf(result), nil)
	})
}

// Reached returns the paths of the resources, patches and kustomizations that a kustomization leads to.
// For a Chart.yaml they are the chart's files, and for a template those that hold the cause of its faults.
// On a node, it also returns the machine's configuration files that a file's flags lead to.
func (w *Workspace) Reached(path string) []string { return w.engine.Reached(path) }

// Defines reports whether one of the files in Options.CRDs holds a v1 CRD, or is named as a JSON schema is.
func (w *Workspace) Defines(path string) bool { return w.engine.Defines(path) }

// Fix makes the chosen fixes in the files of Options.Paths and those that were added, checks again, and repeats until
// nothing changes. Kustomizations and CRDs are settled first. The choice is called from several goroutines.
//
// A finding's joint fix is put to the choice as its one fix, for review. It is made only if each file that it edits is
// being fixed.
//
// A file that cannot be read is passed over, and Check says why. One whose fixes fail is left as it was, and
// named in the error, while the rest is fixed. The workspace is nil only once the context is done.
func (w *Workspace) Fix(ctx context.Context, choose Choice) (*Workspace, []Applied, error) {
	return w.fix(ctx, w.engine.Files(), choose)
}

func (w *Workspace) fix(ctx context.Context, paths []string, choose Choice) (*Workspace, []Applied, error) {
	fixed, made, err := w.engine.Fix(ctx, paths, choose)
	if fixed == nil {
		return nil, nil, err
	}
	var applied []Applied
	for _, fix := range made {
		applied = append(applied, Applied(fix))
	}
	return &Workspace{fixed}, applied, err
}

// WithJoint returns the workspace in which a joint fix has been made in all its files.
// The fix must be that of a finding in this workspace.
func (w *Workspace) WithJoint(joint *model.JointFix) (*Workspace, error) {
	files, err := w.engine.Joined(joint)
	if err != nil {
		return nil, err
	}
	return w.With(files...), nil
}

// Changed returns the files that were added, or that differ from what the file system gave.
// They are in the order to save them in: kustomizations and CRDs first, since the others were fixed by what those say.
func (w *Workspace) Changed() []model.File { return w.engine.Changed() }

// Manifests returns the paths of the files on disk that were meant to hold objects, however broken they are.
// It passes quickly over other data, such as most of a folder's JSON.
func Manifests(paths []string) []string { return engine.Manifests(paths) }

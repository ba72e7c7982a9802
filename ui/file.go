package ui

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/paths"
)

// file is one of the app's files.
type file struct {
	entry paths.Entry
	// view is the file in the current step of the history.
	view
	readOnly bool
	// onDisk is the file as it was last loaded or written. It is nil for one that has never been read.
	onDisk *shown
	// writtenTo is where the file was last written, and backup where its first original is kept.
	writtenTo, backup string
	// elsewhere is the text that was saved at another path.
	elsewhere string
}

func (f *file) path() string { return f.entry.Path }

// isChanged reports whether the file differs from the one on disk.
func (f *file) isChanged() bool { return f.err == nil && f.shown.File != f.onDisk.File }

// atRisk reports whether quitting now would lose accepted fixes.
func (f *file) atRisk() bool {
	return f.isChanged() && (f.elsewhere == "" || f.elsewhere != f.shown.File.Text)
}

func (f *file) fixableCount() int {
	if f.err != nil {
		return 0
	}
	count := 0
	for _, found := range f.shown.Findings {
		if fixable(found) {
			count++
		}
	}
	return count
}

// rank is greater for a worse file.
func (f *file) rank() []int {
	if f.err != nil {
		return []int{int(model.StatusError) + 1}
	}
	return []int{int(f.shown.status), f.shown.errors, f.shown.warnings}
}

// loadAll checks the files of a configuration, and returns them with the worst first.
func loadAll(ctx context.Context, config Config, progress *atomic.Int64) []*file {
	files := make([]*file, len(config.Entries))
	paths.Check(ctx, config.Workspace, config.Entries, func(i int, report *fixer.Report, err error) {
		f := &file{entry: config.Entries[i], view: view{err: err}}
		if err == nil {
			f.shown = show(report)
			f.onDisk = f.shown
			f.readOnly = !f.entry.Piped && !model.Writable(f.path())
		}
		files[i] = f
		progress.Add(1)
	})
	slices.SortStableFunc(files, func(a, b *file) int { return slices.Compare(b.rank(), a.rank()) })
	return files
}

func (a *app) loaded(files []*file) {
	a.files = files
	a.folder, _ = filepath.Split(files[0].path())
	for _, f := range files {
		for !strings.HasPrefix(f.path(), a.folder) {
			a.folder, _ = filepath.Split(a.folder[:len(a.folder)-1])
		}
	}
	a.browser.open(a, max(0, slices.IndexFunc(files, func(f *file) bool { return f.err == nil })))
}

// changed returns the files that differ from those on disk.
func (a *app) changed() []*file {
	return slices.DeleteFunc(slices.Clone(a.files), func(f *file) bool { return !f.isChanged() })
}

// unsaved lists the fixes that were accepted in a file since it was last as it is on disk.
func (a *app) unsaved(f *file) []fixer.Applied { return a.history.appliedSince(f.onDisk.File) }

func (a *app) current() *file { return a.files[a.browser.file] }

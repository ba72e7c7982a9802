package ui

import (
	"errors"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/batch"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/paths"
)

// file is one of the app's files.
type file struct {
	entry paths.Entry
	// err is why the file could not be loaded. The other fields are then unset.
	err      error
	session  fixer.Session
	shown    *shown
	readOnly bool
	// onDisk is the report of the file as it was last loaded or written.
	onDisk *fixer.Report
	// writtenTo is where the file was last written, and backup where its first original is kept.
	writtenTo, backup string
	// elsewhere is the text that was saved at another path.
	elsewhere string
}

// shown is a report with what drawing it needs. Making one takes time in a large file, so it is done off the drawing loop.
type shown struct {
	*fixer.Report
	source                  func() *display.Source
	errors, warnings, notes int
	status                  model.Status
	// reach holds the last line of any finding up to each one, so that those on a line can be found by bisection.
	reach []int
}

// next shows another version of the same file. What was secret in this one stays hidden, wherever it has moved.
func (s *shown) next(report *fixer.Report) *shown {
	return show(report).knowing(s)
}

// knowing returns the same version, in which the secrets of another are hidden too.
func (s *shown) knowing(other *shown) *shown {
	source, wiser := s.source().Knowing(other.source()), *s
	wiser.source = func() *display.Source { return source }
	return &wiser
}

func show(report *fixer.Report) *shown {
	s := &shown{Report: report, source: sync.OnceValue(func() *display.Source { return display.NewSource(report) }), status: report.Status(),
		errors: report.Count(model.Error), warnings: report.Count(model.Warning), notes: report.Count(model.Note)}
	last := 0
	for _, f := range report.Findings {
		last = max(last, f.EndLine)
		s.reach = append(s.reach, last)
	}
	if len(report.File.Text) > 1<<20 {
		s.source()
	}
	return s
}

// findingAt returns the index of the finding to show for a line, or -1: one that starts there, else the nearest that covers it.
func (s *shown) findingAt(number int) int {
	after := sort.Search(len(s.Findings), func(i int) bool { return s.Findings[i].Line > number })
	if first := sort.Search(after, func(i int) bool { return s.Findings[i].Line >= number }); first < after {
		return first
	}
	for i := after - 1; i >= 0 && s.reach[i] >= number; i-- {
		if s.Findings[i].EndLine >= number {
			return i
		}
	}
	return -1
}

func (f *file) isPiped() bool { return f.entry.Path == paths.Stdin }

// atRisk reports whether quitting now would lose accepted fixes.
func (f *file) atRisk() bool {
	return f.err == nil && f.session.Changed() && (f.elsewhere == "" || f.elsewhere != f.shown.File.Text)
}

func (f *file) path() string {
	if f.shown != nil {
		return f.shown.File.Path
	}
	return f.entry.Path
}

// rank sorts files worst first.
func (f *file) rank() [3]int {
	if f.err != nil {
		return [3]int{int(model.StatusError) + 1}
	}
	return [3]int{int(f.shown.status), f.shown.errors, f.shown.warnings}
}

func load(config Config, checker *fixer.Checker, entry paths.Entry) *file {
	report, err := config.Check(checker, entry)
	if report == nil {
		if err == nil {
			return nil
		}
		return &file{entry: entry, err: err}
	}
	return &file{entry: entry, session: fixer.NewSession(report), shown: show(report), onDisk: report, readOnly: entry.Path != paths.Stdin && !model.Writable(entry.Path)}
}

func loadAll(config Config, checker *fixer.Checker, progress *atomic.Int64) []*file {
	files := make([]*file, len(config.Entries))
	batch.Each(len(files), func(i int) {
		files[i] = load(config, checker, config.Entries[i])
		progress.Add(1)
	})
	if files = slices.DeleteFunc(files, func(f *file) bool { return f == nil }); len(files) == 0 {
		return []*file{{entry: config.Entries[0], err: errors.New("none of the files holds a manifest")}}
	}
	slices.SortStableFunc(files, func(a, b *file) int {
		first, second := a.rank(), b.rank()
		return slices.Compare(second[:], first[:])
	})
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
	return slices.DeleteFunc(slices.Clone(a.files), func(f *file) bool { return f.err != nil || !f.session.Changed() })
}

func (a *app) current() *file { return a.files[a.browser.file] }

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/diff"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/paths"
	"github.com/yamend/yamend/ui/internal/report"
)

var errFixInterrupted = errors.New("interrupted; each file is either as it was or wholly fixed")

// fixRun is one `yamend fix`.
type fixRun struct {
	*invocation
	started time.Time
	// byPath holds what became of each file that was named and could be read.
	byPath map[string]*fixedFile
	// written tells of each save so far, for a run that is cut short.
	written []string
}

// fixedFile is what became of one file.
type fixedFile struct {
	before *fixer.Report
	piped  bool
	// applied is empty where the file could not be saved.
	applied []fixer.Applied
	// notices tell of its save, and err is why that failed.
	notices []string
	err     error
}

func (in *invocation) runFix(args []string) error {
	defer paceCollector()()
	named, err := in.gatherNamed(args)
	if err != nil {
		return err
	}
	// Where standard output carries a patch or YAML, the report moves aside.
	stream := in.stdout
	if in.diff || slices.Contains(args, paths.Stdin) {
		stream = in.stderr
	}
	format, err := in.reportFormat(stream, false)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()

	run := &fixRun{invocation: in, started: time.Now(), byPath: map[string]*fixedFile{}}
	var results []result
	finished := in.until(ctx, func() { results = run.fixAndReport(ctx, named, format) })
	if !finished {
		// No save is under way, and none can start.
		in.noticeAll(run.written)
		return errFixInterrupted
	}
	for _, r := range results {
		_, err := io.WriteString(in.stdout, r.output)
		if err != nil {
			return fmt.Errorf("the result could not be written: %w", err)
		}
		if in.diff && r.output != "" {
			in.status = max(in.status, exitProblems)
		}
	}
	return in.conclude(stream, format, results, named.alone)
}

// fixAndReport fixes and saves the named files, and then checks all that `check` would with the same arguments.
func (f *fixRun) fixAndReport(ctx context.Context, named inputs, format report.Format) []result {
	f.checkBefore(ctx, named)
	choose := fixer.SafeFixes
	if f.all {
		choose = fixer.BestFixes
	}
	fixed, applied, fixErr := named.workspace.Fix(ctx, choose)
	if fixed == nil {
		return nil
	}
	for _, fix := range applied {
		file := f.byPath[fix.Path]
		file.applied = append(file.applied, fix)
	}
	added := f.addFiles(fixed)
	if !f.diff {
		fixed = f.saveChanged(ctx, fixed)
	}

	named.workspace = fixed
	left := named.withReached(f.exclude)
	if f.diff {
		f.unsaved = fixed.Changed()
		// A file that only the patch adds cannot be found on disk.
		left.entries = slices.DeleteFunc(left.entries, func(entry paths.Entry) bool {
			return entry.Err != nil && slices.ContainsFunc(f.unsaved, func(file model.File) bool { return file.Path == entry.Path })
		})
	}
	results := make([]result, len(left.entries))
	left.checkEach(ctx, func(i int, after *fixer.Report, err error) {
		if err != nil {
			results[i].errs = []error{err}
			return
		}
		f.describe(ctx, &results[i], after, format, named.alone)
	})
	return append(slices.Concat(results, added), result{errs: separately(fixErr)})
}

// addFiles saves the files that a joint fix has added, or gives their patches.
func (f *fixRun) addFiles(fixed *fixer.Workspace) []result {
	var results []result
	for _, file := range fixed.Changed() {
		if f.byPath[file.Path] != nil || !isAbsent(file.Path) {
			continue
		}
		if f.diff {
			results = append(results, result{output: f.patchOfNew(file), notices: []string{file.Path + ": would be added"}})
		} else if err := f.create(file); err != nil {
			results = append(results, result{errs: []error{err}})
		} else {
			results = append(results, result{notices: []string{file.Path + ": added"}})
		}
	}
	return results
}

func isAbsent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// create saves a new file, for those to read who may read its folder.
func (f *fixRun) create(file model.File) error {
	f.unbroken.RLock()
	defer f.unbroken.RUnlock()
	folder, err := os.Stat(filepath.Dir(file.Path))
	if err != nil {
		return err
	}
	if err := model.SaveAs(file); err != nil {
		return err
	}
	return os.Chmod(file.Path, folder.Mode().Perm()&0o644)
}

func (f *fixRun) patchOfNew(file model.File) string {
	_, rest, _ := strings.Cut(diff.Compare("", file.Text).Patch(file.Path, nil), "\n")
	return "--- /dev/null\n" + rest
}

// checkBefore keeps the report of each file as it was. Fix reuses these checks.
func (f *fixRun) checkBefore(ctx context.Context, named inputs) {
	var lock sync.Mutex
	named.checkEach(ctx, func(i int, before *fixer.Report, err error) {
		if err != nil {
			return // the last check says why
		}
		lock.Lock()
		defer lock.Unlock()
		f.byPath[before.File.Path] = &fixedFile{before: before, piped: named.entries[i].Piped}
	})
}

// separately returns the errors that were joined into one.
func separately(err error) []error {
	var joined interface{ Unwrap() []error }
	if errors.As(err, &joined) {
		return joined.Unwrap()
	}
	if err != nil {
		return []error{err}
	}
	return nil
}

// saveChanged saves the files that have changed, and returns the workspace that is true of the disk afterwards.
func (f *fixRun) saveChanged(ctx context.Context, fixed *fixer.Workspace) *fixer.Workspace {
	var refused []model.File
	for _, changed := range fixed.Changed() {
		file := f.byPath[changed.Path]
		if file == nil || file.piped || ctx.Err() != nil {
			continue
		}
		file.notices, file.err = f.save(file.before, changed)
		if file.err != nil {
			file.applied = nil
			refused = append(refused, asOnDisk(file.before.File))
		}
	}
	return fixed.With(refused...)
}

// asOnDisk reads a file again, since its save may have failed because another program has written to it.
func asOnDisk(loaded model.File) model.File {
	now, err := model.Load(loaded.Path)
	if err != nil {
		return loaded
	}
	return now
}

func (f *fixRun) save(before *fixer.Report, after model.File) (notices []string, err error) {
	path := before.File.Path
	f.unbroken.RLock()
	defer f.unbroken.RUnlock()
	if f.backup || f.inPlace {
		kept, err := model.Backup(before.File, f.started)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		notices = append(notices, path+": the original is kept at "+kept)
	}
	if f.inPlace {
		err = model.SaveInPlace(before.File, after)
	} else {
		err = model.Save(before.File, after)
	}
	if errors.Is(err, model.ErrNeedsInPlace) {
		err = fmt.Errorf("%w; --in-place writes into the file instead", err)
	}
	if before.StaticPod && err == nil {
		notices = append(notices, path+": this is a static pod, so the kubelet may restart it")
	}
	if err == nil {
		f.written = append(append(f.written, path+": written"), notices...)
	}
	return notices, err
}

// describe fills in the result of one file: what was done to it, and what is left.
func (f *fixRun) describe(ctx context.Context, r *result, after *fixer.Report, format report.Format, alone bool) {
	file := f.byPath[after.File.Path]
	if file == nil {
		f.render(ctx, r, report.Of(after), format, alone)
		if r.safe > 0 {
			r.notices = append(r.notices, after.File.Path+": not fixed, since only its kustomization was named")
		}
		return
	}
	r.notices = append(f.noticesOfFixes(file, after), file.notices...)
	if file.err != nil {
		r.errs = []error{file.err}
	}
	switch {
	case f.diff && len(file.applied) > 0:
		r.output = f.patch(file.before, after)
		if file.before.File.Encoding.UTF16 && !isTerminal(f.stdout) {
			r.notices = append(r.notices, after.File.Path+": the file is UTF-16, so its patch is of raw bytes; "+
				"`git apply` takes it, but `patch` may not")
		}
	case !f.diff && file.piped && isTerminal(f.stdout):
		r.output = f.visibleText(after, file.before)
	case !f.diff && file.piped:
		r.output = string(after.File.Bytes())
	}
	left := report.Of(after)
	if after.File != file.before.File {
		left = left.Following(file.before)
	}
	f.render(ctx, r, left, format, alone)
}

// noticesOfFixes returns a line for each fix that was made in a file.
func (f *fixRun) noticesOfFixes(file *fixedFile, after *fixer.Report) []string {
	verb := "fixed"
	if f.diff {
		verb = "would fix"
	}
	source := sync.OnceValue(func() *display.Source { return sourceOf(file.before, after) })
	var notices []string
	for _, fix := range file.applied {
		title := fix.Title
		remarks := strings.Join(fix.Remarks, " ")
		if !f.showSecrets {
			title = source().Mask(title, fix.Line, fix.Line)
			remarks = source().Mask(remarks, fix.Line, fix.Line)
		}
		notice := fmt.Sprintf("%s:%d: %s: %s [%s] %s", fix.Path, fix.Line, verb, title, fix.Rule, remarks)
		notices = append(notices, strings.TrimSpace(notice))
	}
	return notices
}

// patch returns the exact patch or, for a terminal, one with secrets hidden and control characters drawn.
func (f *fixRun) patch(before, after *fixer.Report) string {
	path := withoutLinks(before.File.Path)
	if !isTerminal(f.stdout) {
		return diff.Compare(string(before.File.Bytes()), string(after.File.Bytes())).Patch(path, nil)
	}
	old := sourceOf(before, after)
	changed := sourceOf(after, before)
	return diff.Compare(before.File.Text, after.File.Text).Patch(path, func(row diff.Row) string {
		if row.Old == 0 {
			return f.visibleLine(changed, row.New)
		}
		return f.visibleLine(old, row.Old)
	})
}

// withoutLinks returns the path of the file that a path leads to. git and patch change no file through a link.
func withoutLinks(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) || !filepath.IsAbs(resolved) {
		return cmp.Or(resolved, path)
	}
	here, _ := syscall.Getwd() // unlike $PWD, it has no links; and with no folder, Rel fails
	relative, _ := filepath.Rel(here, resolved)
	return cmp.Or(relative, resolved)
}

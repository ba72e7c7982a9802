package engine

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/model"
)

// Applied is a fix that was made. Applied in package fixer explains its fields.
type Applied struct {
	Rule, Title string
	Line        int
	Remarks     []string
	Path        string
}

// Choice picks the fix to make for a finding, or nil.
type Choice = func(model.Finding) *model.Fix

// mostRounds is far more than the layers of damage that a file can have.
const mostRounds = 100

var errUnsettled = errors.New("the fixes do not settle, so none was made; please report this")

// fixing is the progress of one file through the rounds of a Fix.
type fixing struct {
	path    string
	applied []Applied
	// seen sums up each text that the file has had. One that comes back shows fixes that undo each other.
	seen []uint64
	// err is why the file was put back as it was. It then takes no further part.
	err error
	// partners are the files that it has shared a joint fix with.
	partners []*fixing
}

var textSeed = maphash.MakeSeed()

// Fix makes the chosen fixes in some files, checks again, and repeats until nothing changes.
//
// In each round the kustomizations and CRDs go first, and alone if any of them changes: the other files are checked
// by what those say. Every file of a round sees the same snapshot, so neither order nor cores decide anything.
//
// A file that cannot be read is passed over, and Check says why. One whose fixes fail is left as it was, and named in
// the error, while the rest is fixed. The workspace is nil only once the context is done.
func (w *Workspace) Fix(ctx context.Context, paths []string, choose Choice) (*Workspace, []Applied, error) {
	var files []*fixing
	for _, path := range w.oneForEachFile(paths) {
		files = append(files, &fixing{path: path})
	}
	current := w
	for {
		governing, others := current.byRank(files)
		changed := current.round(ctx, governing, choose, w)
		if len(changed) == 0 {
			changed = current.round(ctx, others, choose, w)
		}
		if len(changed) == 0 {
			changed = current.jointRound(ctx, files, choose)
		}
		changed = append(changed, w.undoHalves(files)...)
		if ctx.Err() != nil {
			return nil, nil, context.Cause(ctx)
		}
		if len(changed) == 0 {
			break
		}
		current = current.With(changed...)
	}
	var applied []Applied
	var errs []error
	for _, file := range files {
		applied = append(applied, file.applied...)
		errs = append(errs, file.err)
	}
	return current, applied, errors.Join(errs...)
}

// oneForEachFile keeps one of the paths that lead to the same file, since two would undo each other's edits.
func (w *Workspace) oneForEachFile(paths []string) []string {
	var kept []string
	places := map[string]int{}
	for _, path := range paths {
		identity := w.snapshot.Identity(w.Locate(path))
		place, seen := places[identity]
		if !seen {
			places[identity] = len(kept)
			kept = append(kept, path)
		} else if w.isBetterPath(path, kept[place]) {
			kept[place] = path
		}
	}
	return kept
}

// isBetterPath chooses between two paths of one file, whatever their order. A link loses, since no patch applies to it.
func (w *Workspace) isBetterPath(path, other string) bool {
	isLink := w.snapshot.IsLink(w.Locate(path))
	if isLink != w.snapshot.IsLink(w.Locate(other)) {
		return !isLink
	}
	return path < other
}

// byRank parts the files that are still being fixed into those that govern others, and the rest.
func (w *Workspace) byRank(files []*fixing) (governing, others []*fixing) {
	for _, file := range files {
		if file.err != nil {
			continue
		}
		if w.index.Governs(w.Locate(file.path)) {
			governing = append(governing, file)
		} else {
			others = append(others, file)
		}
	}
	return governing, others
}

// round takes each of some files one step on, and returns those that change. One that fails goes back to its start.
func (w *Workspace) round(ctx context.Context, files []*fixing, choose Choice, start *Workspace) []model.File {
	next := make([]*model.File, len(files))
	each(files, len(files), func(i int, file *fixing) {
		before, err := w.Check(ctx, file.path)
		if err != nil {
			return
		}
		after, err := w.advance(file, before, choose)
		if err != nil {
			file.applied = nil
			file.err = err
			after, _ = start.File(file.path) // it has been read before
		}
		if after != before.File {
			next[i] = &after
		}
	})
	var changed []model.File
	for _, file := range next {
		if file != nil {
			changed = append(changed, *file)
		}
	}
	return changed
}

// advance makes the chosen fixes of one file that fit together, and records them.
func (w *Workspace) advance(file *fixing, before *Result, choose Choice) (model.File, error) {
	fixes, applied := pick(before, choose, false)
	if len(fixes) == 0 {
		return before.File, nil
	}
	after, err := w.tryOut(before, fixes)
	if err == nil && after.Broken > before.Broken {
		fixes, applied = pick(before, choose, true) // each was proved, but not all together
		after, err = w.tryOut(before, fixes)
	}
	if err != nil {
		return model.File{}, err
	}
	sum := maphash.Comparable(textSeed, after.File)
	if after.File == before.File || slices.Contains(file.seen, sum) || len(file.seen) == mostRounds {
		return model.File{}, fmt.Errorf("%s: %w", file.path, errUnsettled)
	}
	file.seen = append(file.seen, sum)
	file.applied = append(file.applied, applied...)
	return after.File, nil
}

// tryOut checks a file with some fixes made. The next round reuses the result, if the other files allow it.
func (w *Workspace) tryOut(before *Result, fixes []*model.Fix) (*Result, error) {
	file, err := before.Edited(fixes)
	if err != nil {
		return nil, err
	}
	return w.resultFor(file)
}

// pick returns the chosen fixes that fit together. It takes the safe ones alone, if there are any,
// since they may settle the rest.
func pick(result *Result, choose Choice, onePerDocument bool) ([]*model.Fix, []Applied) {
	var safe, review []*model.Fix
	owner := map[*model.Fix]*model.Finding{}
	served := map[int]bool{}
	for i := range result.Findings {
		found := &result.Findings[i]
		fix := choose(*found)
		isDocumentDone := onePerDocument && served[found.Document]
		if fix == nil || owner[fix] != nil || isDocumentDone {
			continue
		}
		owner[fix] = found
		served[found.Document] = true
		if fix.Safe {
			safe = append(safe, fix)
		} else {
			review = append(review, fix)
		}
	}
	fixes := offsets.Compatible(safe)
	if len(fixes) == 0 {
		fixes = offsets.Compatible(review)
	}
	applied := make([]Applied, len(fixes))
	for i, fix := range fixes {
		found := owner[fix]
		applied[i] = Applied{
			Path:    result.File.Path,
			Rule:    found.Rule,
			Title:   fix.Title,
			Line:    found.Line,
			Remarks: fix.Remarks,
		}
	}
	return fixes, applied
}

// Edited returns the file with some of its fixes made. It refuses a file that SOPS has encrypted, even with no fixes.
func (r *Result) Edited(fixes []*model.Fix) (model.File, error) {
	if r.context.Encrypted {
		return model.File{}, errEncrypted
	}
	text, err := model.Apply(r.File.Text, offsets.EditsOf(fixes))
	if err != nil {
		return model.File{}, fmt.Errorf("%s: %w", r.File.Path, err)
	}
	file := r.File
	file.Text = text
	if slices.ContainsFunc(fixes, func(fix *model.Fix) bool { return fix.Recode }) {
		file.Encoding = model.Encoding{}
	}
	return file, nil
}

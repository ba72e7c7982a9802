package ui

import (
	"context"
	"path/filepath"
	"sync"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/paths"
)

// outcome says how the session has ended. A refusal of the real consumer counts as an error where yamend found none.
func (a *app) outcome() Outcome {
	var outcome Outcome
	var left tally
	var lock sync.Mutex
	a.eachOnDisk(func(f *file, report *fixer.Report) {
		own := tallyOf(report)
		if own.errors == 0 && f.refused != nil && f.refused.of == report.File {
			own.errors = 1
		}
		lock.Lock()
		defer lock.Unlock()
		left.add(own)
		if f.entry.Piped {
			outcome.Piped = report
		}
	})
	outcome.Errors, outcome.Warnings = left.errors, left.warnings
	outcome.HasUnchecked = left.hasGaps() || a.pending > 0 || a.countUnread() > 0
	outcome.Summary = a.summary(left)
	return outcome
}

// eachOnDisk hands a function the report of each file as it is on disk, perhaps from several goroutines. Those are
// checked again, since a fix that was not written may have changed what is found in another file.
func (a *app) eachOnDisk(do func(*file, *fixer.Report)) {
	var files []*file
	var entries []paths.Entry
	var originals []model.File
	for _, f := range a.files {
		if f.onDisk != nil {
			originals = append(originals, f.onDisk.File)
		}
		// Whoever quits early does not wait for the rest, but what came through a pipe must still go on.
		if f.onDisk != nil || f.entry.Piped {
			files, entries = append(files, f), append(entries, f.entry)
		}
	}
	now := a.state()
	onDisk := now.workspace().With(originals...)
	// The summary is wanted after a signal too, so the app's own context will not do.
	paths.Check(context.Background(), onDisk, entries, func(i int, report *fixer.Report, err error) {
		if err == nil {
			do(files[i], report)
		}
	})
}

// countUnread counts the files that could not be read.
func (a *app) countUnread() (count int) {
	for _, f := range a.files {
		if f.err != nil {
			count++
		}
	}
	return count
}

func (a *app) summary(left tally) string {
	var written, backups []string
	dropped := false
	for _, f := range a.files {
		if f.writtenTo != "" {
			written = append(written, f.writtenTo)
		}
		if f.backup != "" {
			backups = append(backups, f.backup)
		}
		dropped = dropped || f.atRisk()
	}
	summary := "Nothing written"
	if len(written) == 1 {
		summary = "Wrote " + written[0]
	} else if len(written) > 1 {
		summary = "Wrote " + display.Count(len(written), "file")
	}
	if dropped {
		summary += ", unsaved fixes dropped"
	}
	if a.pending > 0 {
		summary += "; " + display.Count(a.pending, "file") + " not reached"
	}
	if unread := a.countUnread(); unread > 0 {
		summary += "; " + display.Count(unread, "file") + " not read"
	}
	left.notes = 0
	summary += "; " + left.words()
	if left.hasProblems() || !left.hasGaps() {
		summary += " left"
	}
	summary += "."
	if len(backups) == 1 {
		summary += " The original is at " + backups[0]
	} else if len(backups) > 1 {
		summary += " The originals are in " + filepath.Dir(backups[0])
	}
	return summary
}

package ui

import (
	"context"
	"path/filepath"
	"slices"
	"sync"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/paths"
)

// outcome says how the session has ended. It checks the files as they are on disk, since a fix that
// was not written may have changed what is found in another file.
func (a *app) outcome() Outcome {
	var originals []model.File
	for _, f := range a.files {
		if f.onDisk != nil {
			originals = append(originals, f.onDisk.File)
		}
	}
	now := a.state()
	var outcome Outcome
	var lock sync.Mutex
	count := func(i int, report *fixer.Report, err error) {
		if err != nil {
			return
		}
		lock.Lock()
		defer lock.Unlock()
		outcome.Errors += report.Count(model.Error)
		outcome.Warnings += report.Count(model.Warning)
		outcome.HasUnchecked = outcome.HasUnchecked || slices.ContainsFunc(report.Documents, display.IsUnchecked)
		if now.entries[i].Piped {
			outcome.Piped = report
		}
	}
	// The summary is wanted after a signal too, so the app's own context will not do.
	paths.Check(context.Background(), now.workspace().With(originals...), now.entries, count)
	outcome.Summary = a.summary(outcome)
	return outcome
}

func (a *app) summary(outcome Outcome) string {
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
	summary += "; " + display.Tally(outcome.Errors, outcome.Warnings, 0) + " left."
	if len(backups) == 1 {
		summary += " The original is at " + backups[0]
	} else if len(backups) > 1 {
		summary += " The originals are in " + filepath.Dir(backups[0])
	}
	return summary
}

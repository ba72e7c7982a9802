package ui

import (
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/paths"
)

// file is one of the app's files.
type file struct {
	entry paths.Entry
	// view is the file in the current step of the history. It is zero until the file has been checked.
	view
	readOnly bool
	// onDisk is the file as it was last loaded or written. It is nil for one that has never been read.
	onDisk *shown
	// writtenTo is where the file was last written, and backup where its first original is kept.
	writtenTo, backup string
	// elsewhere is the text that was saved at another path.
	elsewhere string
	// refused is the last refusal of the real consumer, or nil.
	refused *refusal
}

func (f *file) path() string { return f.entry.Path }

// isChanged reports whether the file differs from the one on disk.
func (f *file) isChanged() bool { return f.shown != nil && f.shown.File != f.onDisk.File }

// atRisk reports whether quitting now would lose accepted fixes.
func (f *file) atRisk() bool {
	return f.isChanged() && (f.elsewhere == "" || f.elsewhere != f.shown.File.Text)
}

func (f *file) findings() []model.Finding {
	if f.shown == nil {
		return nil
	}
	return f.shown.Findings
}

// tally counts a file that cannot be read as an error.
func (f *file) tally() tally {
	switch {
	case f.err != nil:
		return tally{errors: 1}
	case f.shown == nil:
		return tally{}
	}
	return f.shown.tally
}

// rank is greater for a worse file.
func (f *file) rank() [3]int {
	switch {
	case f.err != nil:
		return [3]int{int(model.StatusError) + 1}
	case f.shown == nil:
		return [3]int{-1}
	}
	return [3]int{int(f.shown.status), f.shown.errors, f.shown.warnings}
}

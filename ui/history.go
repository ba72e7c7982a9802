package ui

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// history holds every state that the files have had. It is a value, and its methods return a new one,
// so that work can prepare the next while this one is drawn.
type history struct {
	steps []step
	// current indexes the step in force. Those after it were undone.
	current int
}

// step is one state of all the files, and what led to it.
type step struct {
	workspace *fixer.Workspace
	// revisions holds, by path, the files whose text differs from that in the step before.
	revisions map[string]revision
}

// revision is what one step did to one file. While its reports are held, the workspace
// finds them again, so undo and redo need not check a large file anew.
type revision struct {
	// before is nil where the file could not be read until this step.
	before, after *fixer.Report
	applied       []fixer.Applied
}

func newHistory(workspace *fixer.Workspace) history {
	return history{steps: []step{{workspace: workspace}}}
}

func (h history) now() step { return h.steps[h.current] }

// with adds a step after the current one, and forgets what was undone.
func (h history) with(next step) history {
	kept := slices.Clip(h.steps[:h.current+1])
	return history{steps: append(kept, next), current: len(kept)}
}

// moved goes some steps back or forward, and reports whether there are that many.
func (h history) moved(by int) (history, bool) {
	h.current += by
	return h, h.current >= 0 && h.current < len(h.steps)
}

// appliedSince lists the fixes that were accepted in a file since it last had some text.
func (h history) appliedSince(saved model.File) []fixer.Applied {
	var latestFirst [][]fixer.Applied
	for _, each := range slices.Backward(h.steps[:h.current+1]) {
		change, isChanged := each.revisions[saved.Path]
		if !isChanged {
			continue
		}
		if change.after.File == saved {
			break
		}
		latestFirst = append(latestFirst, change.applied)
		if change.before != nil && change.before.File == saved {
			break
		}
	}
	slices.Reverse(latestFirst)
	return slices.Concat(latestFirst...)
}

// firstLine returns the first line in which the two versions differ.
func (r revision) firstLine() int {
	if r.before == nil {
		return 1
	}
	text := r.before.File.Text
	return 1 + strings.Count(text[:model.LeastEdit(text, r.after.File.Text).Start], "\n")
}

package ui

import (
	"errors"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/batch"
	"github.com/yamend/yamend/ui/internal/display"
)

// revision is a new state of a file, and the fixes that led to it.
type revision struct {
	file    *file
	shown   *shown
	applied []fixer.Applied
}

// record makes revisions current, as one step that undo takes back.
func (a *app) record(revisions ...revision) {
	var step []*file
	for _, r := range revisions {
		r.file.session, r.file.shown = r.file.session.Accept(r.shown.Report, r.applied), r.shown
		step = append(step, r.file)
	}
	a.history, a.undone = append(a.history, step), nil
	a.browser.goToLine(a, a.browser.line)
}

func (a *app) acceptSafe() tea.Cmd {
	return a.acceptAll(fixer.SafeFixes, "There is no safe fix to accept")
}

func (a *app) acceptRule(name string) tea.Cmd {
	return a.acceptAll(func(f model.Finding) *model.Fix {
		if f.Rule != name || len(f.Fixes) == 0 {
			return nil
		}
		return f.Fixes[0]
	}, "This rule has no fix to accept")
}

// acceptAll makes the chosen fixes in every file.
func (a *app) acceptAll(choose fixer.Choice, ifNone string) tea.Cmd {
	revisions := make([]revision, len(a.files))
	for i, f := range a.files {
		revisions[i] = revision{file: f, shown: f.shown}
	}
	return a.work("Fixing", func() finished {
		errs := make([]error, len(revisions))
		batch.Each(len(revisions), func(i int) {
			if r := &revisions[i]; r.shown != nil {
				var after *fixer.Report
				if after, r.applied, errs[i] = r.shown.Fix(choose); len(r.applied) > 0 && errs[i] == nil {
					r.shown = r.shown.next(after)
				} else {
					r.applied = nil
				}
			}
		})
		revisions = slices.DeleteFunc(revisions, func(r revision) bool { return r.applied == nil })
		return func(a *app) tea.Cmd {
			a.accepted(revisions, ifNone)
			if err := errors.Join(errs...); err != nil {
				a.status = err.Error()
			}
			return nil
		}
	})
}

func (a *app) accepted(revisions []revision, ifNone string) {
	count := 0
	for _, r := range revisions {
		count += len(r.applied)
	}
	if a.status = ifNone + "."; count > 0 {
		a.record(revisions...)
		a.status = "Accepted " + display.Count(count, "fix") + "; w writes."
	}
	left := 0
	for _, f := range a.files {
		for i := 0; f.shown != nil && i < len(f.shown.Findings); i++ {
			if fixable(f.shown.Findings[i]) {
				left++
			}
		}
	}
	if found := a.browser.currentFinding(a); left > 0 {
		if a.status += fmt.Sprintf(" %d more to review with enter.", left); found == nil || !fixable(*found) {
			a.browser.step(a, 1, true, fixable)
		}
	}
}

// travel undoes or redoes a step. That works after a write too, and leaves the file unsaved again.
func (a *app) travel(back bool) tea.Cmd {
	from, to, move, verb := &a.history, &a.undone, fixer.Session.Undo, "undo"
	if !back {
		from, to, move, verb = to, from, fixer.Session.Redo, "redo"
	}
	if len(*from) == 0 {
		a.status = "There is nothing to " + verb + "."
		return nil
	}
	step := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, step)
	sessions := make([]fixer.Session, len(step))
	for i, f := range step {
		sessions[i], _ = move(f.session)
	}
	return a.recheck(step, sessions, func(a *app) {
		if index := slices.Index(a.files, step[0]); !slices.Contains(step, a.current()) {
			a.browser.open(a, index)
		} else if a.browser.finding < 0 && back {
			a.browser.step(a, 1, true, fixable)
		}
		a.status = map[bool]string{true: "Undone.", false: "Redone."}[back]
	})
}

// recheck gives files new sessions, whose reports it brings up to the consumer that is now chosen.
func (a *app) recheck(files []*file, sessions []fixer.Session, then func(*app)) tea.Cmd {
	checker := a.checker
	views := make([]*shown, len(files))
	for i, f := range files {
		views[i] = f.shown
	}
	return a.work("Checking", func() finished {
		batch.Each(len(files), func(i int) {
			if report, err := checker.Adopt(sessions[i].Report()); err == nil { // it has passed the limits before
				sessions[i] = sessions[i].Rechecked(report)
			}
			views[i] = views[i].next(sessions[i].Report())
		})
		return func(a *app) tea.Cmd {
			for i, f := range files {
				if f.session, f.shown = sessions[i], views[i]; !f.session.Changed() {
					f.onDisk = f.shown.Report
				}
			}
			a.browser.goToLine(a, a.browser.line)
			then(a)
			return nil
		}
	})
}

// reload reads a file again. What was accepted stays one undo away.
func (a *app) reload(f *file) tea.Cmd {
	if f.isPiped() {
		a.status = "Standard input cannot be read again."
		return nil
	}
	config, checker := a.config, a.checker
	return a.work("Loading", func() finished {
		fresh := load(config, checker, f.entry)
		if fresh == nil {
			return failed(errors.New(f.path() + " no longer holds a manifest"))
		} else if fresh.err != nil {
			return failed(fresh.err)
		}
		return func(a *app) tea.Cmd {
			switch a.home(); {
			case f.err != nil:
				*f = *fresh
				a.browser.open(a, a.browser.file)
				a.status = "Loaded."
			case fresh.session.Saved == f.session.Saved:
				f.readOnly, a.status = fresh.readOnly, "The file has not changed on disk."
			default:
				a.record(revision{file: f, shown: fresh.shown})
				f.session.Saved, f.onDisk, f.readOnly = fresh.session.Saved, fresh.onDisk, fresh.readOnly
				a.status = "Reloaded. u brings back the text from before."
			}
			return nil
		}
	})
}

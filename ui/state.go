package ui

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/paths"
)

// state is a copy of what the app knows of its files. Every change goes the same way: work takes a copy off the
// drawing loop, gives it another history or target, has the workspace check all the files, and hands it back.
type state struct {
	history history
	// target is nil until the user picks a consumer in the app.
	target *model.Target
	// onNode is true while the files are held against this machine.
	onNode bool
	// entries and views have an item for each of the app's files.
	entries []paths.Entry
	views   []view
}

// view is what came of checking a file: something to show, or else why there is nothing.
type view struct {
	shown *shown
	err   error
}

func (a *app) state() state {
	s := state{history: a.history, target: a.target, onNode: a.onNode}
	for _, f := range a.files {
		s.entries = append(s.entries, f.entry)
		s.views = append(s.views, f.view)
	}
	return s
}

// workspace returns the files as they now are, for the consumer that is now chosen.
func (s *state) workspace() *fixer.Workspace {
	workspace := s.history.now().workspace.OnNode(s.onNode)
	if s.target != nil {
		return workspace.For(*s.target)
	}
	return workspace
}

// check brings the views up to the workspace. That checks again only the files that a change bears on.
func (s *state) check(ctx context.Context) {
	paths.Check(ctx, s.workspace(), s.entries, func(i int, report *fixer.Report, err error) {
		earlier := s.views[i].shown
		switch {
		case err != nil:
			s.views[i] = view{err: err}
		case earlier == nil:
			s.views[i] = view{shown: show(report)}
		default:
			s.views[i] = view{shown: earlier.next(report)}
		}
	})
}

// record makes a workspace the next step, and checks it. The earlier views are those of the step before.
func (s *state) record(ctx context.Context, workspace *fixer.Workspace, applied []fixer.Applied, earlier []view) {
	revisions := map[string]revision{}
	s.history = s.history.with(step{workspace, revisions})
	s.check(ctx)
	byPath := map[string][]fixer.Applied{}
	for _, fix := range applied {
		byPath[fix.Path] = append(byPath[fix.Path], fix)
	}
	for i, entry := range s.entries {
		before, after := earlier[i].report(), s.views[i].report()
		if after != nil && (before == nil || before.File != after.File) {
			revisions[entry.Path] = revision{before, after, byPath[entry.Path]}
		}
	}
}

// revise records new versions of some files. What was made to show them is kept, since that is slow in a large file.
func (s *state) revise(ctx context.Context, after []*shown, applied ...fixer.Applied) {
	earlier := slices.Clone(s.views)
	var files []model.File
	for _, each := range after {
		files = append(files, each.File)
		index := slices.IndexFunc(s.entries, func(entry paths.Entry) bool { return entry.Path == each.File.Path })
		s.entries[index].Err = nil
		s.views[index] = view{shown: each}
	}
	s.record(ctx, s.workspace().With(files...), applied, earlier)
}

func (v view) report() *fixer.Report {
	if v.shown == nil {
		return nil
	}
	return v.shown.Report
}

// changedMsg hands the app a new state, and then another message.
type changedMsg struct {
	state state
	then  tea.Msg
}

// update changes a copy of the state off the drawing loop. The app then takes the copy over, and handles what the job
// returned. While the files are still being loaded, all of that waits.
func (a *app) update(name string, job func(ctx context.Context, s *state) tea.Msg) tea.Cmd {
	if a.loading != nil {
		a.loading.waiting = func() tea.Cmd { return a.update(name, job) }
		a.working, a.isSlow = "Waiting until all is checked", true
		return nil
	}
	next := a.state()
	return a.work(name, func(ctx context.Context) tea.Msg {
		then := job(ctx, &next)
		if ctx.Err() != nil {
			return failed(errInterrupted) // the checks were cut short
		}
		return changedMsg{next, then}
	})
}

func (a *app) takeOver(s state) {
	a.history = s.history
	a.target = s.target
	a.onNode = s.onNode
	for i, f := range a.files {
		f.entry = s.entries[i]
		f.view = s.views[i]
		if f.onDisk == nil {
			f.onDisk = f.shown // it could not be read until now
		}
	}
	a.recount()
	a.at = placeOfLine(a.at.file, a.at.line)
}

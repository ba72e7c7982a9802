package ui

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
)

// reloadedMsg says that a file has been read again.
type reloadedMsg struct {
	file *file
	// fresh is nil where the file has not changed on disk.
	fresh    *shown
	readOnly bool
}

// reload reads a file again. What was accepted stays one undo away.
func (a *app) reload(f *file) tea.Cmd {
	if f.entry.Piped {
		return a.route(sayMsg("Standard input cannot be read again."))
	}
	path, before, onDisk := f.path(), f.shown, f.onDisk
	return a.update("Loading", func(ctx context.Context, s *state) tea.Msg {
		loaded, err := model.Load(path)
		if err != nil {
			return failed(err)
		}
		reloaded := reloadedMsg{file: f, readOnly: !model.Writable(path)}
		if before != nil && loaded == onDisk.File {
			return reloaded
		}
		report, err := s.workspace().With(loaded).Check(ctx, path)
		if err != nil {
			return failed(err)
		}
		reloaded.fresh = show(report)
		s.revise(ctx, []*shown{reloaded.fresh})
		return reloaded
	})
}

func (a *app) takeReloaded(reloaded reloadedMsg) {
	f := reloaded.file
	a.over = nil
	f.readOnly = reloaded.readOnly
	if reloaded.fresh == nil {
		a.status = "The file has not changed on disk."
		return
	}
	f.onDisk = reloaded.fresh
	a.status = "Reloaded. u brings back the text from before."
	if a.history.now().revisions[f.path()].before == nil {
		a.at = firstPlaceIn(f)
		a.status = "Loaded."
	}
}

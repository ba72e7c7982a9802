package ui

import (
	"cmp"
	"context"
	"errors"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
)

// written is what became of one file's write.
type written struct {
	file          *file
	piped         bool
	loaded, final model.File
	backup        string
	err           error
}

func (w *written) save(inPlace bool, since time.Time) {
	if w.piped {
		return // it is printed on quitting
	}
	w.backup, w.err = model.Backup(w.loaded, since)
	if w.err != nil {
		return
	}
	if inPlace {
		w.err = model.SaveInPlace(w.loaded, w.final)
	} else {
		w.err = model.Save(w.loaded, w.final)
	}
	if errors.Is(w.err, model.ErrChanged) {
		// A file that is listed under two paths has just been written under the other.
		now, err := model.Load(w.final.Path)
		if err == nil && now == w.final {
			w.err = nil
		}
	}
}

// writtenMsg says what became of each file.
type writtenMsg []written

// write saves exactly the bytes that the confirm screen showed.
func (a *app) write(asked writeMsg) tea.Cmd {
	all := make([]written, len(asked.files))
	for i, f := range asked.files {
		all[i] = written{file: f, piped: f.entry.Piped, loaded: f.onDisk.File, final: f.shown.File}
	}
	a.writing.Lock()
	go func() {
		// Started here rather than as a command, which a program that is ending would never run.
		defer a.writing.Unlock()
		for i := range all {
			all[i].save(asked.inPlace, a.started)
		}
		a.landed = all
	}()
	return a.work("Writing", func(context.Context) tea.Msg {
		a.writing.Lock()
		defer a.writing.Unlock()
		return writtenMsg(all)
	})
}

// noteWrites records the writes that have landed. It also runs when a signal ends the app.
func (a *app) noteWrites() {
	for _, w := range a.landed {
		if w.err != nil {
			continue
		}
		f := w.file
		f.onDisk = f.shown
		f.backup = cmp.Or(f.backup, w.backup)
		f.writtenTo = f.path()
		if w.piped {
			f.writtenTo = "the result to standard output"
		}
	}
	a.landed = nil
}

func (a *app) reportWrites(all []written) {
	a.noteWrites()
	a.over = nil
	switch {
	case len(all) > 1 || all[0].err != nil:
		a.queue = nil
		a.over = []screen{&results{all: all}}
	case all[0].piped:
		a.status = "Written. It goes to standard output when you quit with q."
	default:
		a.status = "Written. The original is at " + shorten(all[0].backup, a.width-30)
	}
}

// savedAsMsg says that a file whose write had failed is now saved at another path.
type savedAsMsg saveAsMsg

// saveAs never replaces a file.
func (a *app) saveAs(asked saveAsMsg) tea.Cmd {
	saved := asked.failed.final
	saved.Path = asked.path
	return a.work("Writing", func(context.Context) tea.Msg {
		a.writing.Lock()
		defer a.writing.Unlock()
		if err := model.SaveAs(saved); err != nil {
			return failed(err)
		}
		return savedAsMsg(asked)
	})
}

func (m savedAsMsg) record() {
	m.failed.err = nil
	m.failed.file.writtenTo = m.path
	m.failed.file.elsewhere = m.failed.final.Text
}

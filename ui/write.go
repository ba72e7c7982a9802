package ui

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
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

// write saves exactly the bytes that the confirm screen showed.
func (a *app) write(files []*file, inPlace bool) tea.Cmd {
	all := make([]written, len(files))
	for i, f := range files {
		all[i] = written{file: f, piped: f.entry.Piped, loaded: f.onDisk.File, final: f.shown.File}
	}
	a.writing.Lock()
	go func() {
		// Started here rather than as a command, which a program that is ending would never run.
		defer a.writing.Unlock()
		for i := range all {
			all[i].save(inPlace, a.started)
		}
		a.landed = all
	}()
	return a.work("Writing", func() finished {
		a.writing.Lock()
		defer a.writing.Unlock()
		return func(a *app) tea.Cmd {
			a.noteWrites()
			return a.reportWrites(all)
		}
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

func (a *app) reportWrites(all []written) tea.Cmd {
	a.home()
	switch {
	case len(all) > 1 || all[0].err != nil:
		a.queue = nil
		a.push(&results{all: all})
	case all[0].piped:
		a.status = "Written. It goes to standard output when you quit with q."
	default:
		a.status = "Written. The original is at " + shorten(all[0].backup, a.width-30)
	}
	return nil
}

// results shows what became of each file, and what can be done about a failure.
type results struct {
	all []written
	top int
}

// failures returns the files whose write failed in a way, or with nil in any way.
func (r *results) failures(cause error) []*file {
	var files []*file
	for _, w := range r.all {
		if w.err != nil && (cause == nil || errors.Is(w.err, cause)) {
			files = append(files, w.file)
		}
	}
	return files
}

func (r *results) press(a *app, pressed tea.KeyMsg) tea.Cmd {
	k, height := &a.keys, a.bodyHeight(0)
	switch {
	case k.scroll(pressed, &r.top, len(r.lines(a))-height, height-1):
	case key.Matches(pressed, k.inPlace) && r.failures(model.ErrNeedsInPlace) != nil:
		return a.confirmFiles(r.failures(model.ErrNeedsInPlace), true)
	case key.Matches(pressed, k.reload) && r.failures(model.ErrChanged) != nil:
		return a.reload(r.failures(model.ErrChanged)[0])
	case key.Matches(pressed, k.saveAs) && r.failures(nil) != nil:
		a.push(saveAsInput(a, r))
	case key.Matches(pressed, k.write):
		return a.confirmWrite()
	case key.Matches(pressed, k.quit):
		return a.quit()
	case key.Matches(pressed, k.back, k.preview):
		a.pop()
	}
	return nil
}

func (r *results) lines(a *app) []line {
	s, lines := &a.styles, []line{nil}
	for _, w := range r.all {
		if w.err != nil {
			lines = append(lines, s.wrap("FAILED  "+w.err.Error(), s.bad, a.width)...)
		}
	}
	if len(lines) > 1 {
		const comfort = "The original is as it was, and your accepted fixes are still here."
		lines = slices.Concat(lines, []line{nil}, s.wrap(comfort, paint{}, a.width), []line{nil})
	}
	for _, w := range r.all {
		if w.err == nil {
			lines = append(lines, line{{" written ", s.good}, {text: s.safe(shorten(w.file.writtenTo, a.width-10))}})
		}
	}
	return lines
}

func (r *results) view(a *app) frame {
	lines, failed := r.lines(a), len(r.failures(nil))
	f := frame{
		title: line{{"write", a.styles.bold}},
		state: line{{display.Count(len(r.all)-failed, "file") + " written", a.styles.good}},
		body:  lines[min(r.top, len(lines)):],
	}
	if r.failures(model.ErrNeedsInPlace) != nil {
		f.hints = append(f.hints, "p", "write in place")
	}
	if r.failures(model.ErrChanged) != nil {
		f.hints = append(f.hints, "R", "reload")
	}
	if failed > 0 {
		f.state = line{{fmt.Sprintf("%d of %d failed", failed, len(r.all)), a.styles.bad}}
		f.hints = append(f.hints, "s", "save elsewhere", "w", "try again")
	}
	f.hints = append(f.hints, "esc", "back", "q", "quit")
	return f
}

// saveAsInput asks for another path for the first file that failed. It never replaces a file.
func saveAsInput(a *app, r *results) *input {
	w := &r.all[slices.IndexFunc(r.all, func(w written) bool { return w.err != nil })]
	home, _ := os.UserHomeDir() // without one, the name is offered alone
	in := newInput(a, "Save as", filepath.Join(home, "fixed-"+filepath.Base(w.final.Path)))
	in.submit = func(path string) tea.Cmd {
		saved := w.final
		saved.Path = path
		return a.work("Writing", func() finished {
			a.writing.Lock()
			defer a.writing.Unlock()
			err := model.SaveAs(saved)
			if err != nil {
				return failed(err)
			}
			return func(*app) tea.Cmd {
				w.err, w.file.writtenTo, w.file.elsewhere = nil, path, saved.Text
				return nil
			}
		})
	}
	return in
}

package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// results shows what became of each file's write, and what can be done about a failure.
type results struct {
	window
	all []written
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

func (r *results) update(c *common, message tea.Msg) tea.Msg {
	k := &c.keys
	pressed, isKey := message.(tea.KeyMsg)
	switch {
	case !isKey:
		r.fit(len(r.lines(c)), c.bodyHeight(0))
	case key.Matches(pressed, k.inPlace) && r.failures(model.ErrNeedsInPlace) != nil:
		return confirmMsg{files: r.failures(model.ErrNeedsInPlace), inPlace: true}
	case key.Matches(pressed, k.reload) && r.failures(model.ErrChanged) != nil:
		return reloadMsg{r.failures(model.ErrChanged)[0]}
	case key.Matches(pressed, k.saveAs) && r.failures(nil) != nil:
		return openMsg{r.saveAsInput()}
	case key.Matches(pressed, k.write):
		return confirmMsg{files: c.changed()}
	case key.Matches(pressed, k.quit):
		return quitMsg{}
	case key.Matches(pressed, k.back, k.enter):
		return closeMsg{}
	default:
		r.press(k, pressed, len(r.lines(c)), c.bodyHeight(0))
	}
	return nil
}

// saveAsInput asks for another path for the first file that failed.
func (r *results) saveAsInput() *input {
	w := &r.all[slices.IndexFunc(r.all, func(w written) bool { return w.err != nil })]
	home, _ := os.UserHomeDir() // without one, the name is offered alone
	in := newInput("Save as", filepath.Join(home, "fixed-"+filepath.Base(w.final.Path)), r)
	in.remark = "no file is replaced"
	in.submit = func(path string) tea.Msg { return saveAsMsg{w, path} }
	return in
}

func (r *results) lines(c *common) []line {
	s, lines := &c.styles, []line{nil}
	for _, w := range r.all {
		if w.err != nil {
			lines = append(lines, s.wrap("FAILED  "+w.err.Error(), s.bad, c.width)...)
		}
	}
	if len(lines) > 1 {
		const comfort = "The original is as it was, and your accepted fixes are still here."
		lines = slices.Concat(lines, []line{nil}, s.wrap(comfort, paint{}, c.width), []line{nil})
	}
	for _, w := range r.all {
		if w.err == nil {
			lines = append(lines, line{{" written ", s.good}, {text: s.safe(shorten(w.file.writtenTo, c.width-10))}})
		}
	}
	return lines
}

func (r *results) view(c *common) frame {
	s, k := &c.styles, &c.keys
	lines, failed := r.lines(c), len(r.failures(nil))
	f := frame{
		title: line{{"write", s.bold}},
		state: line{{display.Count(len(r.all)-failed, "file") + " written", s.good}},
		body:  lines[min(r.top, len(lines)):],
	}
	if r.failures(model.ErrNeedsInPlace) != nil {
		f.hints = append(f.hints, k.inPlace)
	}
	if r.failures(model.ErrChanged) != nil {
		f.hints = append(f.hints, k.reload)
	}
	if failed > 0 {
		f.state = line{{fmt.Sprintf("%d of %d failed", failed, len(r.all)), s.bad}}
		f.hints = append(f.hints, k.saveAs, as(k.write, "try again"))
	}
	f.hints = append(f.hints, k.back, k.quit)
	return f
}

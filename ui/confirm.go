package ui

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// question guards an answer that could do harm: no key counts until the question has gone out to the terminal.
type question struct{ promptsBefore int64 }

// ask opens a question, and drops the keys that were typed ahead of it.
func (a *app) ask() question {
	a.queue = nil
	return question{a.prompts.Load()}
}

func (q question) drawn(a *app) bool { return a.prompts.Load() > q.promptsBefore }

// quitPrompt asks before accepted fixes are dropped.
type quitPrompt struct{ question }

func (a *app) quit() tea.Cmd {
	if !slices.ContainsFunc(a.files, (*file).atRisk) {
		a.queue = nil
		return tea.Quit
	}
	a.home()
	a.push(&quitPrompt{a.ask()})
	return nil
}

func (q *quitPrompt) press(a *app, pressed tea.KeyMsg) tea.Cmd {
	switch {
	case !q.drawn(a):
		return tea.ClearScreen // in case the frame was the same as the last, and so was not sent
	case key.Matches(pressed, a.keys.accept):
		return tea.Quit
	case key.Matches(pressed, a.keys.write):
		a.pop()
		return a.confirmWrite()
	}
	a.pop()
	return nil
}

func (q *quitPrompt) view(a *app) frame {
	f := a.browser.view(a)
	f.foot = make([]line, len(f.foot))
	files := display.Count(len(a.changed()), "file")
	f.foot[0] = line{{" " + files + " with fixes that are not written.", a.styles.warn}}
	f.foot[1] = line{{" Quit and drop them? " + promptMark, a.styles.bold}}
	f.hints = []string{"y", "quit", "w", "write them", "n", "back"}
	return f
}

// confirm shows the whole diff of every changed file, and asks before writing.
type confirm struct {
	question
	files   []*file
	changes []*change
	inPlace bool
	top     int
	left    int
}

func (a *app) confirmWrite() tea.Cmd { return a.confirmFiles(a.changed(), false) }

func (a *app) confirmFiles(files []*file, inPlace bool) tea.Cmd {
	if len(files) == 0 {
		a.status = "There is nothing to write: accept a fix first."
		return nil
	}
	c := &confirm{files: files, changes: make([]*change, len(files)), inPlace: inPlace}
	before := make([]*shown, len(files))
	after := make([]*shown, len(files))
	for i, f := range files {
		before[i] = f.onDisk
		after[i] = f.shown
	}
	return a.work("Comparing", func() finished {
		for i := range files {
			c.changes[i] = compare(before[i], after[i])
		}
		return func(a *app) tea.Cmd {
			c.question = a.ask()
			a.home()
			a.push(c)
			return nil
		}
	})
}

func (c *confirm) press(a *app, pressed tea.KeyMsg) tea.Cmd {
	height := a.bodyHeight(len(c.foot(a)))
	switch {
	case !c.drawn(a):
		return tea.ClearScreen
	case a.keys.scroll(pressed, &c.top, c.height(a)-height, height-1), a.keys.sideways(pressed, &c.left):
	case key.Matches(pressed, a.keys.accept):
		return a.write(c.files, c.inPlace)
	case key.Matches(pressed, a.keys.skip, a.keys.back, a.keys.preview, a.keys.quit):
		a.pop()
	}
	return nil
}

// preamble is what stands above a file's diff.
func (c *confirm) preamble(a *app, index int) []line {
	s, f, change := &a.styles, c.files[index], c.changes[index]
	lines := []line{nil, {
		{" " + s.safe(f.path()), s.bold},
		{fmt.Sprintf("  +%d", change.added), s.good},
		{fmt.Sprintf(" -%d", change.removed), s.gone},
	}}
	if f.shown.StaticPod {
		lines = append(lines, s.wrap("This is a static pod: saving it may restart the pod.", s.warn, a.width)...)
	}
	if f.readOnly {
		lines = append(lines, s.wrap("This file is read-only; you will be offered another path.", s.warn, a.width)...)
	}
	var said []string
	for _, fix := range a.unsaved(f) {
		for _, remark := range fix.Remarks {
			if !slices.Contains(said, remark) {
				said = append(said, remark)
				lines = append(lines, s.wrap(a.mask(f.shown, model.Finding{}, remark), s.warn, a.width)...)
			}
		}
	}
	return lines
}

func (c *confirm) height(a *app) (rows int) {
	for i, change := range c.changes {
		rows += len(c.preamble(a, i)) + max(1, len(change.rows))
	}
	return rows
}

func (c *confirm) foot(a *app) []line {
	s := &a.styles
	var errors, warnings, notes, fixes int
	for _, f := range c.files {
		errors += f.shown.errors
		warnings += f.shown.warnings
		notes += f.shown.notes
		fixes += len(a.unsaved(f))
	}
	what, where := display.Count(fixes, "fix"), display.Count(len(c.files), "file")
	if fixes == 0 {
		what = "this change"
	}
	if len(c.files) == 1 {
		where = s.safe(shorten(filepath.Base(c.files[0].path()), a.width-30))
	}
	folder, _ := model.BackupFolder() // without one the write fails, and says why
	method := "Atomic replace; keeps owner, mode, attributes and links."
	if c.inPlace {
		method = "Writes into the file itself, which is not atomic."
	}
	lines := []line{append(line{{" Left after this: ", s.faint}}, s.tallyLine(errors, warnings, notes)...),
		{{" " + method, s.faint}}, {{" The original is kept in " + s.safe(shorten(folder, a.width-26)), s.faint}}}
	if len(c.files) == 1 && c.files[0].entry.Piped {
		lines, where = lines[:1], "the output"
	}
	if a.height < 16 {
		lines = lines[:1]
	}
	return append(lines, line{{fmt.Sprintf(" Write %s to %s? %s", what, where, promptMark), s.bold}})
}

func (c *confirm) view(a *app) frame {
	f := frame{
		title: line{{"write", a.styles.bold}},
		foot:  c.foot(a),
		hints: []string{"y", "write", "n", "back", "j/k", "scroll", "h/l", "sideways"},
	}
	height, skip := a.bodyHeight(len(f.foot)), c.top
	f.state = line{{"nothing written yet", a.styles.faint}}
	if c.height(a) > height {
		f.state = position(c.top, height, c.height(a))
	}
	for i := 0; i < len(c.changes) && len(f.body) < height; i++ {
		preamble := c.preamble(a, i)
		f.body, skip = append(f.body, preamble[min(skip, len(preamble)):]...), max(0, skip-len(preamble))
		rows := max(1, len(c.changes[i].rows))
		if skip >= rows {
			skip -= rows
		} else {
			f.body, skip = append(f.body, c.changes[i].window(a, skip, height, c.left, a.width)...), 0
		}
	}
	return f
}

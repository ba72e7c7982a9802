package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// confirm shows the whole diff of every changed file, and asks before writing.
type confirm struct {
	question
	window
	confirmMsg
	changes []*change
	// sheet is made anew whenever the screen settles, since it depends on the width.
	sheet sheet
}

func confirmWrite(asked confirmMsg) tea.Msg {
	if len(asked.files) == 0 {
		return sayMsg("There is nothing to write: accept a fix first.")
	}
	var versions [][2]*shown
	for _, f := range asked.files {
		versions = append(versions, [2]*shown{f.onDisk, f.shown})
	}
	return workMsg{"Comparing", func(context.Context) tea.Msg {
		screen := &confirm{confirmMsg: asked}
		for _, each := range versions {
			screen.changes = append(screen.changes, compare(each[0], each[1]))
		}
		return askMsg{screen, &screen.question}
	}}
}

func (w *confirm) update(c *common, message tea.Msg) tea.Msg {
	k, height := &c.keys, c.bodyHeight(len(w.foot(c)))
	switch message := message.(type) {
	case settleMsg:
		w.sheet = nil
		for i, each := range w.changes {
			w.sheet = append(w.sheet, section{w.preamble(c, i), each})
		}
		w.fit(w.sheet.height(), height)
	case tea.KeyMsg:
		switch {
		case !w.isDrawn(c):
			return redrawMsg{}
		case key.Matches(message, k.accept):
			return writeMsg(w.confirmMsg)
		case key.Matches(message, k.skip, k.back, k.enter, k.quit):
			return closeMsg{}
		}
		w.press(k, message, w.sheet.height(), height)
	}
	return nil
}

// preamble is what stands above a file's diff.
func (w *confirm) preamble(c *common, index int) []line {
	s, f, change := &c.styles, w.files[index], w.changes[index]
	lines := []line{nil, {
		{" " + s.safe(f.path()), s.bold},
		{fmt.Sprintf("  +%d", change.added), s.good},
		{fmt.Sprintf(" -%d", change.removed), s.gone},
	}}
	if f.shown.StaticPod {
		lines = append(lines, s.wrap("This is a static pod: saving it may restart the pod.", s.warn, c.width)...)
	}
	if f.readOnly {
		lines = append(lines, s.wrap("This file is read-only; you will be offered another path.", s.warn, c.width)...)
	}
	var said []string
	for _, fix := range c.unsaved(f) {
		for _, remark := range fix.Remarks {
			if !slices.Contains(said, remark) {
				said = append(said, remark)
				lines = append(lines, s.wrap(c.mask(f.shown, model.Finding{}, remark), s.warn, c.width)...)
			}
		}
	}
	return lines
}

func (w *confirm) foot(c *common) []line {
	s := &c.styles
	fixes := 0
	for _, f := range w.files {
		fixes += len(c.unsaved(f))
	}
	what, where := display.Count(fixes, "fix"), display.Count(len(w.files), "file")
	if fixes == 0 {
		what = "this change"
	}
	if len(w.files) == 1 {
		where = s.safe(shorten(filepath.Base(w.files[0].path()), c.width-30))
	}
	left := " Left after this: "
	if len(c.files) > 1 {
		left = fmt.Sprintf(" Left in all %d files: ", len(c.files))
	}
	lines := []line{append(line{{left, s.faint}}, c.total.line(s)...)}
	const leastForMethod = 16
	switch {
	case len(w.files) == 1 && w.files[0].entry.Piped:
		where = "the output"
	case c.height >= leastForMethod:
		lines = append(lines, w.methodLines(c)...)
	}
	return append(lines, line{{fmt.Sprintf(" Write %s to %s? %s", what, where, promptMark), s.bold}})
}

func (w *confirm) methodLines(c *common) []line {
	s := &c.styles
	method := "Atomic replace; keeps owner, mode, attributes and links."
	if w.inPlace {
		method = "Writes into the file itself, which is not atomic."
	}
	folder, _ := model.BackupFolder() // without one the write fails, and says why
	return []line{{{" " + method, s.faint}}, {{" The original is kept in " + s.safe(shorten(folder, c.width-26)), s.faint}}}
}

func (w *confirm) view(c *common) frame {
	s, k := &c.styles, &c.keys
	f := frame{
		title: line{{"write", s.bold}},
		foot:  w.foot(c),
		hints: []key.Binding{as(k.accept, "write"), as(k.skip, "back"), k.scrolling(), pair(k.left, k.right, "sideways")},
	}
	height := c.bodyHeight(len(f.foot))
	f.body = w.sheet.view(c, w.window, c.width, height)
	f.state = w.position(w.sheet.height(), height)
	if f.state == nil {
		f.state = line{{"nothing written yet", s.faint}}
	}
	return f
}

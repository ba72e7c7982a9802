package ui

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// window is the part of some rows that is in sight.
type window struct{ top, left int }

// press scrolls, if the key is one for that.
func (w *window) press(k *keyMap, pressed tea.KeyMsg, rows, height int) {
	w.top, _ = k.scroll(pressed, w.top, rows-height, height-1)
	w.left, _ = k.sideways(pressed, w.left)
}

// fit keeps the window within the rows.
func (w *window) fit(rows, height int) { w.top = max(0, min(w.top, rows-height)) }

// follow moves the window as little as it takes to show a row.
func (w *window) follow(row, rows, height int) {
	w.top = max(min(w.top, row), row-height+1)
	w.fit(rows, height)
}

// position says which rows are in sight, or nothing where all are.
func (w *window) position(rows, height int) line {
	if rows <= height {
		return nil
	}
	return line{{text: fmt.Sprintf("rows %d-%d of %d", w.top+1, min(w.top+height, rows), rows)}}
}

// pager shows text that may be longer than the screen.
type pager struct {
	window
	title   string
	content func(c *common) []line
	// passes are the keys that close the page and then act on the line that it is about.
	passes []key.Binding
}

func (p *pager) update(c *common, message tea.Msg) tea.Msg {
	k := &c.keys
	switch message := message.(type) {
	case settleMsg:
		p.fit(len(p.content(c)), c.bodyHeight(0))
	case tea.KeyMsg:
		switch {
		case key.Matches(message, p.passes...):
			return inTurnMsg{closeMsg{}, browseMsg(message)}
		case key.Matches(message, k.back, k.quit, k.enter, k.inspect, k.manual):
			return closeMsg{}
		}
		p.press(k, message, len(p.content(c)), c.bodyHeight(0))
	}
	return nil
}

func (p *pager) view(c *common) frame {
	content := p.content(c)
	f := frame{
		title: line{{c.styles.safe(p.title), c.styles.bold}},
		state: p.position(len(content), c.bodyHeight(0)),
		body:  content[min(p.top, len(content)):],
		hints: append([]key.Binding{c.keys.back}, p.passes...),
	}
	if f.state != nil {
		f.hints = append(f.hints, c.keys.scrolling())
	}
	return f
}

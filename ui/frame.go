package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
)

// frame is what a screen wants drawn.
type frame struct {
	title, state line
	// body gets the rows that the foot leaves, and is cut to them.
	body []line
	// foot stays at the bottom, under a rule.
	foot []line
	// hints have the most needed first. Help always follows them.
	hints []key.Binding
}

// bodyHeight returns the rows that a frame has for its body, given those of its foot.
func (c *common) bodyHeight(foot int) int {
	const frameRows = 3 // the title, the last rule and the hints
	if foot > 0 {
		foot++
	}
	return max(1, c.height-frameRows-foot)
}

// tallestFoot is the most rows that the details of a line take from the panes.
func (c *common) tallestFoot() int { return min(max(c.height/4, 2), 9) }

// paneHeight is the rows that a pane has under its heading, however tall the foot is. The cursor stays within
// them, so that nothing jumps when the foot changes.
func (c *common) paneHeight() int { return max(1, c.bodyHeight(c.tallestFoot())-1) }

func (a *app) draw(f frame) string {
	s := &a.styles
	edge, gap := piece{s.rule + s.rule, s.faint}, piece{text: " "}
	var state line
	if len(f.state) > 0 {
		state = slices.Concat(line{gap}, f.state, line{gap, edge})
	}
	rows := []line{s.ruled(slices.Concat(line{edge, gap}, f.title, line{gap}), state, a.width)}

	const leastAboveFoot = 5
	foot := f.foot[:min(len(f.foot), a.height-leastAboveFoot)]
	body := make([]line, a.bodyHeight(len(foot)))
	copy(body, f.body)
	rows = append(rows, body...)
	if len(foot) > 0 {
		rows = append(rows, s.ruled(nil, nil, a.width))
		rows = append(rows, foot...)
	}
	rows = append(rows, s.ruled(nil, nil, a.width), a.lastRow(f.hints))

	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = s.fit(row, a.width)
	}
	return strings.Join(texts, "\n")
}

func (a *app) lastRow(hints []key.Binding) line {
	s := &a.styles
	switch {
	case a.working != "" && a.isSlow:
		return line{{" " + a.working + "...", s.bold}}
	case a.status != "":
		return line{{" " + s.safe(a.status), s.bold}}
	}
	hintOf := func(binding key.Binding) line {
		return line{{" " + binding.Help().Key, s.key}, {text: " " + binding.Help().Desc + " "}}
	}
	var row, help line
	if _, isTyping := a.top().(typist); !isTyping {
		help = hintOf(a.keys.help)
	}
	for _, binding := range hints {
		next := hintOf(binding)
		if row.width()+next.width()+help.width() <= a.width+1 {
			row = append(row, next...)
		}
	}
	row = append(row, help...)
	if len(row) > 0 {
		row[len(row)-1].text = strings.TrimRight(row[len(row)-1].text, " ")
	}
	return row
}

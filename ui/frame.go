package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/ui/internal/display"
)

// frame is what a screen wants drawn.
type frame struct {
	title, state line
	body         []line
	// foot stays at the bottom, under a rule.
	foot []line
	// hints are pairs of a key and what it does, the most needed first. Help always follows them.
	hints []string
}

// bodyHeight returns the rows that a frame has for its body, given those of its foot.
func (a *app) bodyHeight(foot int) int {
	if foot > 0 {
		foot++
	}
	return max(1, a.height-3-foot)
}

func (a *app) draw(f frame) string {
	s := &a.styles
	ruled := func(left, right line) line {
		right = s.cut(right, a.width/2+6)
		left = s.cut(left, a.width-right.width()-1)
		return slices.Concat(left, line{{strings.Repeat(s.rule, max(0, a.width-left.width()-right.width())), s.faint}}, right)
	}
	edge, gap := piece{s.rule + s.rule, s.faint}, piece{text: " "}
	var state line
	if len(f.state) > 0 {
		state = slices.Concat(line{gap}, f.state, line{gap, edge})
	}
	rows := []line{ruled(slices.Concat(line{edge, gap}, f.title, line{gap}), state)}
	f.foot = f.foot[:min(len(f.foot), a.height-5)]
	body := make([]line, a.bodyHeight(len(f.foot)))
	copy(body, f.body)
	if rows = append(rows, body...); len(f.foot) > 0 {
		rows = append(append(rows, ruled(nil, nil)), f.foot...)
	}
	rows = append(rows, ruled(nil, nil), a.lastRow(f.hints))
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = s.fit(row, a.width)
	}
	return strings.Join(texts, "\n")
}

func (a *app) lastRow(hints []string) line {
	s := &a.styles
	switch {
	case a.working != "" && a.slow:
		return line{{" " + a.working + "...", s.bold}}
	case a.status != "":
		return line{{" " + s.safe(a.status), s.bold}}
	}
	hint := func(name, does string) line { return line{{" " + name, s.key}, {text: " " + does + " "}} }
	var row, help line
	if _, typing := a.top().(*input); !typing {
		help = hint("?", "help")
	}
	for i := 0; i < len(hints); i += 2 {
		if next := hint(hints[i], hints[i+1]); row.width()+next.width()+help.width() <= a.width+1 {
			row = append(row, next...)
		}
	}
	if row = append(row, help...); len(row) > 0 {
		row[len(row)-1].text = strings.TrimRight(row[len(row)-1].text, " ")
	}
	return row
}

func loadingFrame(a *app) frame {
	s, total := &a.styles, len(a.config.Entries)
	done, width := min(int(a.progress.Load()), total), min(a.width-4, 60)
	filled := done * width / total
	return frame{title: line{{"yamend", s.bold}}, body: []line{nil, {{text: fmt.Sprintf("  Checking %d of %d files", done, total)}}, nil,
		{{text: "  "}, {strings.Repeat(s.full, filled), s.key}, {strings.Repeat(s.empty, width-filled), s.faint}}}}
}

// tallyLine writes counts of problems in the colour of the worst.
func (s *styles) tallyLine(errors, warnings, notes int) line {
	p := s.good
	for i, count := range []int{notes, warnings, errors} {
		if count > 0 {
			p = []paint{s.note, s.warn, s.bad}[i]
		}
	}
	return line{{display.Tally(errors, warnings, notes), p}}
}

// pager shows text that may be longer than the screen.
type pager struct {
	title   string
	content func(width int) []line
	top     int
}

func (p *pager) press(a *app, pressed tea.KeyMsg) tea.Cmd {
	height := a.bodyHeight(0)
	if !a.keys.scroll(pressed, &p.top, len(p.content(a.width))-height, height-1) && key.Matches(pressed, a.keys.back, a.keys.quit, a.keys.preview, a.keys.inspect, a.keys.manual) {
		a.pop()
	}
	return nil
}

func (p *pager) view(a *app) frame {
	content, height := p.content(a.width), a.bodyHeight(0)
	top := max(0, min(p.top, len(content)-height))
	f := frame{title: line{{a.styles.safe(p.title), a.styles.bold}}, body: content[top:], hints: []string{"esc", "back"}}
	if len(content) > height {
		f.state, f.hints = position(top, height, len(content)), append(f.hints, "j/k", "scroll")
	}
	return f
}

func position(top, height, total int) line {
	return line{{text: fmt.Sprintf("rows %d-%d of %d", top+1, min(top+height, total), total)}}
}

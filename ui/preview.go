package ui

import (
	"context"
	"fmt"
	"sort"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// preview shows the fixes of one finding, each as the diff that accepting it makes.
type preview struct {
	finding model.Finding
	// changes holds a diff for each of the finding's fixes.
	changes           []*change
	chosen, top, left int
}

func (a *app) openPreview() tea.Cmd {
	before, finding := a.current().shown, *a.browser.currentFinding(a)
	return a.work("Checking the fix", func() finished {
		p := &preview{finding: finding}
		for _, fix := range finding.Fixes {
			after, err := before.With(fix)
			if err != nil {
				return failed(err)
			}
			p.changes = append(p.changes, compare(before, before.next(after)))
		}
		return func(a *app) tea.Cmd {
			a.home()
			a.push(p)
			return nil
		}
	})
}

func (p *preview) press(a *app, pressed tea.KeyMsg) tea.Cmd {
	k, height := &a.keys, a.bodyHeight(len(p.foot(a)))-3
	switch {
	case k.scroll(pressed, &p.top, len(p.changes[p.chosen].rows)-height, height-1), k.sideways(pressed, &p.left):
	case key.Matches(pressed, k.pane):
		p.chosen, p.top = (p.chosen+1)%len(p.changes), 0
	case key.Matches(pressed, k.accept):
		return p.accept(a)
	case key.Matches(pressed, k.skip, k.next):
		return a.previewNext(1, "That was the last fix.")
	case key.Matches(pressed, k.previous):
		return a.previewNext(-1, "That was the first fix.")
	case key.Matches(pressed, k.manual):
		a.push(manualPage(a, p.finding.Rule))
	case key.Matches(pressed, k.back, k.quit):
		a.pop()
	case key.Matches(pressed, k.acceptRule, k.acceptSafe, k.undo, k.redo, k.write, k.edit, k.change):
		a.pop()
		return a.browser.press(a, pressed)
	}
	return nil
}

// accept takes the very text that the preview shows.
func (p *preview) accept(a *app) tea.Cmd {
	fix, after := p.finding.Fixes[p.chosen], p.changes[p.chosen].after
	applied := fixer.Applied{Rule: p.finding.Rule, Title: fix.Title, Line: p.finding.Line, Remarks: fix.Remarks}
	return a.update("Checking", func(ctx context.Context, s *state) finished {
		s.revise(ctx, after, applied)
		return p.goOn
	})
}

// goOn goes on from just before the finding, since its fix may have brought another to light in its place.
func (p *preview) goOn(a *app) tea.Cmd {
	b, findings := a.browser, a.current().shown.Findings
	b.finding = sort.Search(len(findings), func(i int) bool { return findings[i].Start >= p.finding.Start }) - 1
	if b.finding < 0 {
		b.line = 0
	}
	command := a.previewNext(1, "Accepted. Nothing is written until you press w.")
	if command == nil {
		b.goToLine(a, p.finding.Line)
	}
	return command
}

// previewNext goes on to the next finding with a fix, as `git add -p` does, or back to the browser.
func (a *app) previewNext(by int, atEnd string) tea.Cmd {
	if a.browser.step(a, by, false, fixable) {
		return a.openPreview()
	}
	a.home()
	a.status = atEnd
	return nil
}

func (p *preview) foot(a *app) []line {
	s, fix := &a.styles, p.finding.Fixes[p.chosen]
	lines := s.wrap(a.mask(p.changes[0].before, p.finding, p.finding.Message), paint{}, a.width)
	for _, remark := range fix.Remarks {
		lines = append(lines, s.wrap(a.mask(p.changes[0].before, p.finding, remark), s.warn, a.width)...)
	}
	return append(lines[:min(len(lines), max(0, a.height-9))], p.changes[p.chosen].effect(s))
}

func (p *preview) view(a *app) frame {
	s, before := &a.styles, p.changes[0].before
	path := shorten(before.File.Path, a.width/2-12)
	f := frame{
		title: line{{s.safe(path), s.bold}, {text: fmt.Sprintf(":%d", p.finding.Line)}},
		state: line{{p.finding.Rule, s.faint}},
		foot:  p.foot(a),
		hints: []string{"y", "accept", "n", "skip"},
	}
	if len(p.changes) > 1 {
		f.hints = append(f.hints, "tab", "other reading")
	}
	f.hints = append(f.hints, "esc", "back", "r", "all of this rule", "a", "all safe", "u", "undo", "j/k", "scroll")
	height, across := a.bodyHeight(len(f.foot))-3, min(len(p.changes), max(1, a.width/60))
	first := min(max(0, p.chosen-across+1), len(p.changes)-across)
	width := (a.width - across + 1) / across
	var blocks [][]line
	for i := first; i < first+across; i++ {
		block := []line{nil, p.heading(a, i, width), nil}
		block = append(block, p.changes[i].window(a, p.top, height, p.left, width)...)
		blocks = append(blocks, append(block, make([]line, max(0, height+3-len(block)))...))
	}
	rows := len(p.changes[p.chosen].rows)
	if rows > height {
		f.state = append(append(position(p.top, height, rows), piece{text: "  "}), f.state...)
	}
	f.body = s.columns(blocks, width, s.bar)
	return f
}

func (p *preview) heading(a *app, index, width int) line {
	s, fix := &a.styles, p.finding.Fixes[index]
	title := line{{" " + s.safe(a.mask(p.changes[0].before, p.finding, fix.Title)), s.bold}}
	if len(p.changes) > 1 {
		counter := piece{fmt.Sprintf("   %d of %d ", index+1, len(p.changes)), s.faint}
		if index == p.chosen {
			counter = piece{" >" + counter.text[2:], s.selected}
		}
		title = append(line{counter}, title...)
	}
	colour := s.warn
	if fix.Safe {
		colour = s.good
	}
	return s.spread(title, line{{" " + display.Safety(fix) + " ", colour}}, width)
}

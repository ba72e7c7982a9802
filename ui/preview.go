package ui

import (
	"fmt"
	"slices"
	"sort"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// preview shows the fixes of one finding, each as the diff that accepting it makes.
type preview struct {
	window
	finding model.Finding
	before  *shown
	// readings has an item for each of the finding's fixes.
	readings []reading
	chosen   int
}

// acceptedMsg tells the preview that its fix has been made.
type acceptedMsg struct{}

func (p *preview) update(c *common, message tea.Msg) tea.Msg {
	switch message := message.(type) {
	case tea.KeyMsg:
		return p.pressKey(c, message)
	case settleMsg:
		p.fit(p.sheet(c, p.chosen).height(), p.height(c))
	case acceptedMsg:
		return p.goOn(c)
	}
	return nil
}

func (p *preview) pressKey(c *common, pressed tea.KeyMsg) tea.Msg {
	k := &c.keys
	switch {
	case key.Matches(pressed, k.pane):
		p.chosen, p.top = (p.chosen+1)%len(p.readings), 0
	case key.Matches(pressed, k.accept):
		// This takes the very text that the preview shows.
		chosen := p.readings[p.chosen]
		applied := fixer.Applied{Rule: p.finding.Rule, Title: chosen.Title, Line: p.finding.Line, Remarks: chosen.Remarks}
		return reviseMsg{chosen.versions(), applied, acceptedMsg{}}
	case key.Matches(pressed, k.skip, k.next):
		return previewNext(c, c.at, 1, sayMsg("That was the last fix."))
	case key.Matches(pressed, k.previous):
		return previewNext(c, c.at, -1, sayMsg("That was the first fix."))
	case key.Matches(pressed, k.manual):
		return openMsg{manualPage(p.finding.Rule)}
	case key.Matches(pressed, k.back, k.quit):
		return closeMsg{}
	case key.Matches(pressed, k.acceptRule, k.acceptSafe, k.undo, k.redo, k.write, k.edit),
		key.Matches(pressed, k.changeValue, k.changeKey, k.changeLine):
		return inTurnMsg{closeMsg{}, command(c, pressed, nil)}
	default:
		p.press(k, pressed, p.sheet(c, p.chosen).height(), p.height(c))
	}
	return nil
}

// goOn goes on from just before the finding, since its fix may have brought another to light in its place.
func (p *preview) goOn(c *common) tea.Msg {
	findings := c.at.file.findings()
	next := sort.Search(len(findings), func(i int) bool { return findings[i].Start >= p.finding.Start })
	from := place{file: c.at.file, finding: next - 1}
	atEnd := inTurnMsg{goToLineMsg(p.finding.Line), sayMsg("Accepted. Nothing is written until you press w.")}
	return previewNext(c, from, 1, atEnd)
}

// previewNext goes on to the next finding with a fix, as `git add -p` does, or else closes the preview.
func previewNext(c *common, from place, by int, atEnd tea.Msg) tea.Msg {
	if to, isFound := c.next(from, walk{by: by, wanted: fixable}); isFound {
		return openPreview(c, to)
	}
	return inTurnMsg{homeMsg{}, atEnd}
}

// headingRows stand above each reading's diffs.
const headingRows = 3

func (p *preview) height(c *common) int { return max(1, c.bodyHeight(len(p.foot(c)))-headingRows) }

func (p *preview) sheet(c *common, index int) sheet {
	s, each := &c.styles, p.readings[index]
	var diffs sheet
	for _, change := range each.changes {
		diffs = append(diffs, section{change: change})
		if len(each.changes) > 1 {
			diffs[len(diffs)-1].above = []line{{{" " + s.safe(change.after.File.Path), s.key}}}
		}
	}
	if each.built != nil {
		diffs = append(diffs, section{[]line{nil, {{" In what is built:", s.bold}}}, each.built})
	}
	return diffs
}

func (p *preview) foot(c *common) []line {
	s, chosen := &c.styles, p.readings[p.chosen]
	lines := s.wrap(c.mask(chosen.own.before, p.finding, p.finding.Message), paint{}, c.width)
	for _, remark := range chosen.Remarks {
		lines = append(lines, s.wrap(c.mask(chosen.own.before, p.finding, remark), s.warn, c.width)...)
	}
	const leastAbove = 9
	return append(lines[:min(len(lines), max(0, c.height-leastAbove))], chosen.own.effect(s))
}

func (p *preview) view(c *common) frame {
	s, k := &c.styles, &c.keys
	f := frame{
		title: line{{s.safe(shorten(p.before.File.Path, c.width/2-12)), s.bold}, {text: fmt.Sprintf(":%d", p.finding.Line)}},
		state: line{{p.finding.Rule, s.faint}},
		foot:  p.foot(c),
		hints: []key.Binding{k.accept, k.skip},
	}
	if len(p.readings) > 1 {
		f.hints = append(f.hints, as(k.pane, "other reading"))
	}
	f.hints = append(f.hints, k.back, k.acceptRule, as(k.acceptSafe, "all safe"), k.undo, k.scrolling())

	const leastWidth = 60
	height, across := p.height(c), min(len(p.readings), max(1, c.width/leastWidth))
	first := min(max(0, p.chosen-across+1), len(p.readings)-across)
	width := (c.width - across + 1) / across
	var blocks [][]line
	for i := first; i < first+across; i++ {
		block := make([]line, headingRows+height)
		block[1] = p.heading(c, i, width)
		copy(block[headingRows:], p.sheet(c, i).view(c, p.window, width, height))
		blocks = append(blocks, block)
	}
	if position := p.position(p.sheet(c, p.chosen).height(), height); position != nil {
		f.state = slices.Concat(position, line{{text: "  "}}, f.state)
	}
	f.body = s.columns(blocks, width, s.bar)
	return f
}

func (p *preview) heading(c *common, index, width int) line {
	s, each := &c.styles, p.readings[index]
	title := line{{" " + s.safe(c.mask(each.own.before, p.finding, each.Title)), s.bold}}
	if len(p.readings) > 1 {
		counter := piece{fmt.Sprintf("   %d of %d ", index+1, len(p.readings)), s.faint}
		if index == p.chosen {
			counter = piece{" >" + counter.text[2:], s.selected}
		}
		title = append(line{counter}, title...)
	}
	return s.spread(title, line{s.safetyOf(each.Fix), {text: " "}}, width)
}

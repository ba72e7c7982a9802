package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// built is what a chart or a kustomization makes of a file, ready to be drawn.
type built struct {
	*fixer.Rendering
	text *shown
	// given holds the built lines that each line of the file has a part in.
	given map[int][]int
}

// build returns nil for a file of which nothing is built. It is slow, and so for work off the drawing loop.
func build(from *shown) *built {
	rendering := from.Render()
	if rendering == nil {
		return nil
	}
	b := &built{Rendering: rendering, given: map[int][]int{}}
	// The check is for the cuts between the documents and for the secrets. Its findings are the source's to show.
	const name = "built.yaml"
	alone := fixer.Open(fixer.Options{}).With(model.File{Path: name, Text: rendering.Text})
	report, err := alone.Check(context.Background(), name)
	if err != nil {
		b.Failure, b.Origins = err.Error(), nil
		return b
	}
	report.Findings = nil
	b.text = show(report).knowing(from)
	own := filepath.Clean(from.File.Path)
	for index, origins := range rendering.Origins {
		for _, origin := range origins {
			if origin.Path == own {
				b.given[origin.Line] = append(b.given[origin.Line], index+1)
			}
		}
	}
	return b
}

// resultPane shows what the current file builds. The cursor in it or in the source marks its lines in the other.
type resultPane struct {
	textPane
	// of is the version of the file that was last sent to be built, and isReady is true once that has come back.
	of      *shown
	isReady bool
	built   *built
	cursor  int
}

// builtMsg brings what a version of a file builds.
type builtMsg struct {
	of    *shown
	built *built
}

func (r *resultPane) take(message builtMsg) {
	if message.of == r.of {
		r.built, r.isReady = message.built, true
	}
}

func (r *resultPane) count() int {
	if r.built == nil {
		return 0
	}
	return len(r.built.Origins)
}

func (r *resultPane) settle(c *common, isFocused bool) tea.Msg {
	if in := c.current(); in != r.of {
		r.of, r.isReady, r.built = in, in == nil, nil
		if in != nil {
			return backgroundMsg(func() tea.Msg { return builtMsg{in, build(in)} })
		}
	}
	if r.count() == 0 {
		return nil
	}
	tied := r.built.given[c.at.line]
	if len(tied) > 0 && (!isFocused || r.cursor == 0) && !slices.Contains(tied, r.cursor) {
		r.cursor = tied[0]
	}
	r.cursor = max(1, min(r.cursor, r.count()))
	r.follow(place{file: c.at.file, line: r.cursor}, r.count(), c.paneHeight())
	return nil
}

func (r *resultPane) press(c *common, pressed tea.KeyMsg) (request tea.Msg, isTaken bool) {
	k := &c.keys
	r.left, isTaken = k.sideways(pressed, r.left)
	row, isMoved := k.scroll(pressed, r.cursor-1, r.count()-1, c.paneHeight()-1)
	switch {
	case r.count() == 0:
		return nil, isTaken || isMoved
	case isMoved:
		r.cursor = row + 1
		// The source's cursor comes along, so that the other keys act on what gave this line.
		if own := r.ownOrigins(c); own != nil {
			return goToMsg(placeOfLine(c.at.file, own[0].Line)), true
		}
		return nil, true
	case key.Matches(pressed, k.enter, k.follow) && r.origins() != nil:
		innermost := r.origins()[len(r.origins())-1]
		return inTurnMsg{visitMsg{Path: innermost.Path, Line: innermost.Line}, toSourceMsg{}}, true
	}
	return nil, isTaken
}

// origins returns the lines that gave the one under the pane's cursor.
func (r *resultPane) origins() []model.Origin {
	if r.cursor < 1 || r.cursor > r.count() {
		return nil
	}
	return r.built.Origins[r.cursor-1]
}

func (r *resultPane) ownOrigins(c *common) []model.Origin {
	var own []model.Origin
	for _, origin := range r.origins() {
		if origin.Path == filepath.Clean(c.at.file.path()) {
			own = append(own, origin)
		}
	}
	return own
}

// sourceLines returns the lines of the current file that gave the one under the pane's cursor.
func (r *resultPane) sourceLines(c *common) map[int]bool {
	lines := map[int]bool{}
	for _, origin := range r.ownOrigins(c) {
		lines[origin.Line] = true
	}
	return lines
}

func (r *resultPane) view(c *common, width int, isFocused bool) []line {
	s := &c.styles
	heading := line{s.heading("RESULT", isFocused)}
	switch {
	case !r.isReady:
		return []line{heading, {{" Building...", s.faint}}}
	case r.built == nil:
		return append([]line{heading}, s.wrap("No chart or kustomization builds anything from this file.", s.faint, width)...)
	}
	failure := c.mask(r.of, model.Finding{}, r.built.Failure)
	if r.count() == 0 {
		return append([]line{heading}, s.wrap("Nothing to show: "+failure+".", s.warn, width)...)
	}
	look := textLook{width: width, height: c.bodyHeight(0), finding: -1, tied: map[int]bool{}}
	for _, number := range r.built.given[c.at.line] {
		look.tied[number] = true
	}
	if isFocused {
		look.cursor = r.cursor
	}
	return append([]line{append(heading, piece{" " + s.safe(failure), s.warn})}, r.rows(c, r.built.text, look)...)
}

// details says where the line under the pane's cursor has come from.
func (r *resultPane) details(c *common) []line {
	s := &c.styles
	var lines []line
	for _, origin := range r.origins() {
		where := fmt.Sprintf(" %s:%d  ", s.safe(shorten(origin.Path, c.width/3)), origin.Line)
		row := line{{" from", s.faint}, {where, s.key}}
		if f := c.fileAt(origin.Path); f != nil && f.shown != nil {
			text := f.shown.source().Line(origin.Line)
			// A value is often a secret only by where it ends up.
			if !c.hides(r.built.text, r.cursor) {
				look := lineLook{left: text.Indent, width: c.width - row.width(), reveal: c.reveal}
				row = append(row, s.sourceLine(text, look)...)
			}
		}
		lines = append(lines, row)
	}
	return lines[:min(len(lines), c.tallestFoot())]
}

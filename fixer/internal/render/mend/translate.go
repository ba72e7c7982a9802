package mend

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// translation turns the edits of an output into those of the one file that wrote it.
type translation struct {
	sources
	output *chart.Output
	path   string
	edits  []model.Edit
	// renumbered holds a repair for each action whose lines move.
	renumbered []Repair
	// printed holds each value that an action has printed within the text that is replaced, and then that action.
	printed []string
	// movesLines is true where any line changes its column, or is parted, joined or added.
	movesLines bool
}

// Translate makes a repair of an ordinary fix of the output, whose edits have that output's offsets.
// The rank is its place among the readings. It fails where the edits cannot be made in one file.
func (c Case) Translate(output *chart.Output, fix *model.Fix, rank int) (Repair, bool) {
	if repair, isOfValue := c.translateToValue(output, fix); isOfValue {
		return repair, true
	}
	t := translation{sources: sources{}, output: output}
	for _, edit := range fix.Edits {
		if !t.take(narrowed(output.Text, edit)) {
			return Repair{}, false
		}
	}
	if len(t.edits) == 0 || !t.restoreActions() {
		return Repair{}, false
	}
	if len(t.renumbered) == 1 && len(t.edits) == 1 {
		t.renumbered[0].Price += rank * priceLaterFix
		return t.renumbered[0], true
	}
	repair := Repair{Title: fix.Title, Edits: t.edits, Price: priceRewording + rank*priceLaterFix}
	repair.Place = Place{t.path, t.edits[0].Span}
	// Lines that these values do not reach may have to move along with those that they do.
	repair.Safe = fix.Safe && len(t.edits) == 1 && t.holdsForAnyValues(t.edits[0])
	if t.movesLines {
		repair.Price += priceRelayout - priceRewording + len(t.renumbered)*priceActionMoved
	}
	return repair, true
}

// narrowed returns an edit without the text at either end that it leaves as it is.
func narrowed(text string, edit model.Edit) model.Edit {
	// The line end that is added to a document for its check lies beyond the output.
	edit.Start, edit.End = min(edit.Start, len(text)), min(edit.End, len(text))
	isSign := func(char byte) bool { return strings.IndexByte(" \t\r\n:-\"'", char) >= 0 }
	// Each end is cut only at a sign, so that what an action has printed stays whole.
	same := 0
	for i := 0; i < min(len(edit.Text), edit.End-edit.Start) && edit.Text[i] == text[edit.Start+i]; i++ {
		if isSign(edit.Text[i]) {
			same = i + 1
		}
	}
	edit.Start, edit.Text = edit.Start+same, edit.Text[same:]
	same = 0
	for i := 1; i <= min(len(edit.Text), edit.End-edit.Start) && edit.Text[len(edit.Text)-i] == text[edit.End-i]; i++ {
		if isSign(text[edit.End-i]) {
			same = i
		}
	}
	edit.End, edit.Text = edit.End-same, edit.Text[:len(edit.Text)-same]
	return edit
}

func (t *translation) add(path string, edits []model.Edit) bool {
	if t.path != "" && t.path != path {
		return false
	}
	t.path = path
	// A line in a `range` is written many times, and is edited once.
	for _, edit := range edits {
		if !slices.Contains(t.edits, edit) {
			t.edits = append(t.edits, edit)
		}
	}
	return true
}

func (t *translation) take(edit model.Edit) bool {
	text := t.output.Text
	lineStart := tree.LineStart(text, edit.Start)
	if strings.Trim(text[lineStart:edit.End]+edit.Text, " ") == "" {
		t.movesLines = true
		return t.takeShift(lineStart, len(edit.Text)-(edit.End-edit.Start))
	}
	t.movesLines = t.movesLines || strings.Contains(edit.Text+text[edit.Start:edit.End], "\n")
	return t.takeLiteral(edit) || t.takeAroundActions(edit)
}

// takeShift moves a line of the output: by its own indent in a template, or by the number of the action that wrote it.
func (t *translation) takeShift(lineStart, by int) bool {
	first := firstWord(t.output.Text, lineStart)
	if by == 0 || first == tree.LineEnd(t.output.Text, first) {
		return true
	}
	steps := t.output.At(first)
	if len(steps) == 0 {
		return false
	}
	a, isAction := t.actionOf(steps[0].Site)
	if isAction {
		if call, hasCall := a.indenting(); hasCall && call.width+by >= 0 {
			repair := a.renumbered(call, call.width+by, priceSearchedColumn)
			if !slices.Contains(t.edits, repair.Edits[0]) {
				t.renumbered = append(t.renumbered, repair)
			}
			return t.add(repair.Path, repair.Edits)
		}
	}
	line, isLiteral := t.sourceLine(t.output, lineStart)
	edits, canMove := line.shifted(by)
	return isLiteral && canMove && t.add(line.Path, edits)
}

// literalAt returns the run of literal text that wrote a byte, and that byte's offset in its template.
func (t *translation) literalAt(offset int) (*chart.Piece, int) {
	steps := t.output.At(offset)
	if offset < 0 || len(steps) == 0 {
		return nil, 0
	}
	last := steps[len(steps)-1]
	if last.Site.Role != chart.Literal || t.of(last.Site.Template) == nil {
		return nil, 0
	}
	return last.Piece, last.Site.Start + last.Offset
}

// takeLiteral takes an edit that lies within one run of literal text.
func (t *translation) takeLiteral(edit model.Edit) bool {
	piece, start := t.literalAt(edit.Start)
	if piece == nil && edit.Start == edit.End {
		piece, start = t.literalAt(edit.Start - 1)
		start++
	}
	if piece == nil {
		return false
	}
	end := start + edit.End - edit.Start
	template := piece.Site.Template
	if end > piece.Site.End || template.Text[start:end] != t.output.Text[edit.Start:edit.End] {
		return false
	}
	return t.add(template.Path, splice(start, end, edit.Text))
}

// takeAroundActions takes an edit over literal text and the values that actions have printed within it.
// It fails if any other action lies between.
func (t *translation) takeAroundActions(edit model.Edit) bool {
	in := t.of(t.output.Template)
	start, end := -1, -1
	for _, piece := range t.output.Pieces {
		if piece.End <= edit.Start || piece.Start >= edit.End {
			continue
		}
		span := piece.Site.Span
		if a, isAction := t.actionOf(piece.Site); isAction {
			value := t.output.Text[piece.Start:piece.End]
			isWhole := piece.Start >= edit.Start && piece.End <= edit.End
			if !isWhole || a.TrimsLeft || a.TrimsRight || value == "" {
				return false
			}
			span = a.Span
			t.printed = append(t.printed, value, a.in.Text[a.Start:a.End])
		} else {
			span.Start += max(edit.Start-piece.Start, 0)
			span.End -= max(piece.End-edit.End, 0)
		}
		if in == nil || piece.Site.Template != in.Template || end >= 0 && span.Start != end {
			return false
		}
		if start < 0 {
			start = span.Start
		}
		end = span.End
	}
	return start >= 0 && t.add(in.Path, splice(start, end, edit.Text))
}

// restoreActions puts each action back where the new text has its value. It fails unless that stands there once.
func (t *translation) restoreActions() bool {
	var written strings.Builder
	for _, edit := range t.edits {
		written.WriteString(edit.Text + "\n")
	}
	for pair := range slices.Chunk(t.printed, 2) {
		if strings.Count(written.String(), pair[0]) != 1 {
			return false
		}
	}
	for i := range t.edits {
		t.edits[i].Text = strings.NewReplacer(t.printed...).Replace(t.edits[i].Text)
	}
	return true
}

package mend

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file goes through the actions that wrote a faulty document, and proposes repairs of how their text is laid out.
// Those of an indent are in indents.go.

// nearLines is how far from a fault a slip is looked for that nothing else points to.
const nearLines = 3

// survey goes through the pieces that wrote one document.
type survey struct {
	sources
	output *chart.Output
	lines  *model.Lines
	// fault is the span of the output that is at fault.
	fault   model.Span
	seen    map[*chart.Site]bool
	repairs []Repair
}

// OfDocument proposes repairs for a fault within one document of an output. The search for a misplaced `end` is
// slow, and is made only where it is wanted.
func (c Case) OfDocument(output *chart.Output, document, fault model.Span, triesEnds bool) []Repair {
	s := survey{sources: sources{}, output: output, lines: model.IndexLines(output.Text), fault: fault}
	s.seen = map[*chart.Site]bool{}
	var pieces []*chart.Piece
	for _, piece := range output.Pieces {
		if piece.End >= document.Start && piece.Start <= document.End {
			pieces = append(pieces, piece)
		}
	}
	// A site in a `range` writes many pieces, and the one nearest to the fault speaks for it.
	slices.SortStableFunc(pieces, func(a, b *chart.Piece) int { return s.distance(a.Span) - s.distance(b.Span) })
	for _, piece := range pieces {
		s.visit(output.Trace, piece, s.distance(piece.Span))
	}
	s.shiftLines()
	if triesEnds {
		s.moveEnds()
	}
	return s.repairs
}

// distance counts the lines between a span of the output and the fault.
func (s *survey) distance(span model.Span) int {
	return max(s.lines.At(span.Start)-s.lines.At(s.fault.End), s.lines.At(s.fault.Start)-s.lines.At(span.End), 0)
}

// add keeps a repair that is evident, or near the fault.
func (s *survey) add(distance int, repairs ...Repair) {
	for _, repair := range repairs {
		if repair.Price < Evident || distance <= nearLines {
			repair.Price += min(distance, nearLines) * pricePerLine
			s.repairs = append(s.repairs, repair)
		}
	}
}

func (s *survey) visit(trace *chart.Trace, piece *chart.Piece, distance int) {
	if s.seen[piece.Site] {
		return
	}
	s.seen[piece.Site] = true
	s.add(distance, s.trims(trace, piece)...)
	if a, isEditable := s.actionOf(piece.Site); isEditable {
		p := printed{action: a, trace: trace, piece: piece}
		s.add(distance, slices.Concat(p.indents(), a.commentedOut())...)
		if piece.IsRaw {
			s.add(distance, p.conversions()...)
		}
		if distance == 0 {
			s.add(distance, slices.Concat(p.quotes(), p.encodings())...)
		}
		// A value that does not exist prints nothing, and the fault is then that of the map which lacks it.
		if printsNothing(p.text()) && distance <= nearLines {
			s.add(distance, slices.Concat(a.misspeltValues(s.output.Values), a.lostRoots(priceLostRootWithin))...)
		}
	}
	for _, call := range piece.Calls {
		for _, inner := range call.Pieces {
			s.visit(call, inner, distance)
		}
	}
}

// trims proposes to take out a dash that has trimmed the line break before a piece.
func (s *survey) trims(trace *chart.Trace, piece *chart.Piece) []Repair {
	in := s.of(piece.Site.Template)
	if in == nil {
		return nil
	}
	start := piece.Site.Start
	a, isAction := s.actionOf(piece.Site)
	if isAction {
		start = a.Start
	}
	text := trace.Text[piece.Start:piece.End]
	price := priceOtherTrim
	isGlued := piece.Start > 0 && text != "" && text[0] != '\n' && text[0] != '\r'
	if isGlued {
		price = priceGlued
	}
	const message = "this dash trims the line break and the indent %s the action, so two lines become one"
	var repairs []Repair
	if index := in.after(start) - 1; index >= 0 && in.actions[index].TrimsRight {
		before := action{in.actions[index], in}
		gap := in.Text[before.End:start]
		if strings.Contains(gap, "\n") && strings.TrimSpace(gap) == "" {
			dash := before.End - len("-}}")
			repairs = append(repairs, before.repair(WrongTrim, price, fmt.Sprintf(message, "after"), "write `}}` for `-}}`",
				splice(dash, dash+1, "")))
		}
	}
	if isAction && a.TrimsLeft && isGlued {
		dash := a.Start + len("{{")
		words := fmt.Sprintf(message, "before")
		if a.column() < 0 {
			words = "this dash trims the space before the action"
		}
		repairs = append(repairs, a.repair(WrongTrim, price+1, words, "write `{{` for `{{-`", splice(dash, dash+1, "")))
	}
	return repairs
}

// printed is an action, and what it wrote.
type printed struct {
	action
	trace *chart.Trace
	piece *chart.Piece
}

func (p printed) text() string { return p.trace.Text[p.piece.Start:p.piece.End] }

// conversions proposes `toYaml` for a map or a list that was printed raw, with an indent where the action has none.
func (p printed) conversions() []Repair {
	repairs := p.lostConversions()
	if _, hasCall := p.indenting(); hasCall || len(repairs) == 0 {
		return repairs
	}
	first := repairs[0]
	for _, indented := range p.lostIndents(first.Edits, first.Title+", and ") {
		indented.Cause, indented.Message = first.Cause, first.Message
		indented.Price = first.Price + indented.Price/pricePerLine
		repairs = append(repairs, indented)
	}
	return repairs
}

// quotes proposes `quote` for an action that is a whole value by itself.
func (p printed) quotes() []Repair {
	before := strings.TrimRight(p.trace.Text[tree.LineStart(p.trace.Text, p.piece.Start):p.piece.Start], " ")
	isValue := strings.HasSuffix(before, ":") || strings.HasSuffix(before, "-")
	text := p.text()
	if !isValue || !p.endsLine() || text == "" || text[0] == '"' || p.piece.IsRaw || p.piece.Encoded != nil {
		return nil
	}
	if tree.Spell(text) == text || strings.Contains(text, "\n") {
		return nil
	}
	end := p.bodySpan().End
	const message = "this action prints a text that YAML does not read as a string without quotes"
	return []Repair{p.repair(NotQuoted, priceLostQuote, message, "pipe it through `quote`", splice(end, end, " | quote"))}
}

// encodings proposes `b64enc` for an action that is a whole value under the `data` of a Secret.
func (p printed) encodings() []Repair {
	before := p.trace.Text[:p.piece.Start]
	above := linesAbove(before)
	if len(above) != 2 || above[1].Name() != "data" || !p.endsLine() || !strings.Contains(before, "kind: Secret") {
		return nil
	}
	code, isQuoted := strings.CutSuffix(p.Body, "| quote")
	end, piped := p.bodySpan().Start+len(code), " | b64enc"
	if isQuoted {
		piped = "| b64enc "
	}
	return []Repair{p.repair(InText, priceLostQuote, "", "pipe it through `b64enc`", splice(end, end, piped))}
}

// shiftLines proposes to move each line of the templates that wrote the lines near the fault.
// The ordinary search may have moved other lines, which an action wrote and so are likelier to be right.
func (s *survey) shiftLines() {
	first, last := s.lines.At(s.fault.Start), s.lines.At(s.fault.End)
	last = min(last, first+nearLines)
	seen := map[Place]bool{}
	for number := max(first-nearLines, 1); number <= min(last+1, s.lines.Count()); number++ {
		line, isLiteral := s.sourceLine(s.output, s.lines.Start(number))
		if !isLiteral || seen[line.Place] {
			continue
		}
		seen[line.Place] = true
		for _, by := range []int{-2, 2, -1, 1, -4, 4} {
			if edits, canMove := line.shifted(by); canMove {
				repair := Repair{Cause: LineShifted, Place: line.Place, Edits: edits, Price: priceLineShifted + max(by, -by)}
				repair.Message = "this line stands " + columnsOff(-by)
				repair.Title = "move it " + strings.Replace(columnsOff(by), "too far ", "", 1)
				s.add(max(first-number, number-last, 0), repair)
			}
		}
	}
}

func columnsOff(by int) string {
	side := "right"
	if by < 0 {
		side, by = "left", -by
	}
	if by == 1 {
		return "one column too far " + side
	}
	return fmt.Sprintf("%d columns too far %s", by, side)
}

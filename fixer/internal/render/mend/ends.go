package mend

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file proposes where an `end` is missing, is one too many, or stands on the wrong line.

// mostEnds is how many of the best places are proposed.
const mostEnds = 10

// The price of an `end` is oddWeight times its oddness. Between places that are equally odd, these decide.
const (
	oddWeight = 10
	// priceNoGap is for a place with no blank line. Where there is one, the `end` may have stood there.
	priceNoGap = 35
	// pricePerEvent is for each line and action that the block holds, up to mostHeld.
	pricePerEvent = 1
	mostHeld      = 30
)

// balance returns how many more blocks are opened than ended.
func balance(events []event) (open int) {
	for _, e := range events {
		switch e.kind {
		case opens:
			open++
		case ends:
			open--
		default:
		}
	}
	return open
}

// endRepairs proposes to add an `end` or to remove one, whichever the count asks for.
func (s *source) endRepairs() []Repair {
	events := s.events()
	var repairs []Repair
	switch balance(events) {
	case 1:
		repairs = s.addedEnds(events, model.Span{End: len(s.Text)})
	case -1:
		repairs = s.removedEnds(events)
	}
	slices.SortStableFunc(repairs, func(a, b Repair) int { return a.Price - b.Price })
	return repairs[:min(len(repairs), mostEnds)]
}

// addedEnds tries an `end` before each line within a span, and after each line that opens a block in its middle.
func (s *source) addedEnds(events []event, within model.Span) []Repair {
	var repairs []Repair
	lines := model.IndexLines(s.Text)
	try := func(end event) {
		index := sort.Search(len(events), func(i int) bool { return events[i].line >= end.at })
		paired := pair(slices.Insert(slices.Clone(events), index, end))
		if paired.oddness >= oddImpossible {
			return
		}
		head := paired.head.action
		held := index - slices.IndexFunc(events, func(e event) bool { return e.kind == opens && e.at == head.Start })
		edits, fillsGap := s.endAt(end, head)
		price := paired.oddness*oddWeight + min(held, mostHeld)*pricePerEvent
		if !fillsGap {
			price += priceNoGap
		}
		message := "this " + show(head.Word()) + " is never ended"
		title := fmt.Sprintf("add its `end` after line %d", lines.At(max(end.at-1, 0)))
		repairs = append(repairs, head.repair(Unparsable, price, message, title, edits))
	}
	for at := within.Start; at <= within.End; at = tree.NextLine(s.Text, at) {
		index := s.after(at)
		if index == len(s.actions) || s.actions[index].Start >= at {
			try(event{kind: ends, at: at, line: at, isAdded: true})
		}
		if at == len(s.Text) {
			break
		}
	}
	for _, e := range events {
		if e.kind == opens && !e.action.endsLine() && e.at >= within.Start && e.at < within.End {
			try(event{kind: ends, at: tree.LineEnd(s.Text, e.action.End), line: e.line, column: -1, isAdded: true})
		}
	}
	return repairs
}

// endAt writes an `end` in the style of its block's head. It reports whether that goes where a blank line is.
func (s *source) endAt(end event, head action) ([]model.Edit, bool) {
	if end.column < 0 {
		return splice(end.at, end.at, "{{ end }}"), false
	}
	text := strings.Repeat(" ", max(head.column(), 0)) + s.endLike(head)
	if end.at == len(s.Text) && !strings.HasSuffix(s.Text, "\n") {
		return splice(end.at, end.at, "\n"+text), false
	}
	isBlank := end.at < len(s.Text) && strings.TrimSpace(s.Text[end.at:tree.LineEnd(s.Text, end.at)]) == ""
	return splice(end.at, end.at, text+"\n"), isBlank
}

// endLike trims after the `end` only within a definition, where a line break would become part of a name.
func (s *source) endLike(head action) string {
	if s.IsPartial() && head.TrimsRight && head.Word() != "define" && s.endsTrimRight() {
		return "{{- end -}}"
	}
	return "{{- end }}"
}

func (s *source) endsTrimRight() bool {
	trimming := 0
	for _, a := range s.actions {
		if a.Word() == "end" && a.TrimsRight {
			trimming++
		} else if a.Word() == "end" {
			trimming--
		}
	}
	return trimming > 0
}

// removal returns the edits that take an action out, with its line if it has one to itself.
func (a action) removal() []model.Edit {
	if a.column() >= 0 && a.endsLine() {
		return splice(a.Start-a.column(), tree.NextLine(a.in.Text, a.End), "")
	}
	return splice(a.Start, a.End, "")
}

func (s *source) removedEnds(events []event) []Repair {
	var repairs []Repair
	for i, e := range events {
		if e.kind != ends {
			continue
		}
		oddness := pair(slices.Delete(slices.Clone(events), i, i+1)).oddness
		if oddness < oddImpossible {
			repairs = append(repairs, e.action.repair(Unparsable, oddness*oddWeight, "this `end` has no block to close",
				"remove it", e.action.removal()))
		}
	}
	return repairs
}

// moveEnds proposes to move an `end` near the fault to where the template's blocks fit its text better.
func (s *survey) moveEnds() {
	in := s.of(s.output.Template)
	steps := s.output.At(min(s.fault.Start, len(s.output.Text)-1))
	if in == nil || len(steps) == 0 || steps[0].Site.Template != in.Template {
		return
	}
	events := in.events()
	const farthest = 12
	lines := model.IndexLines(in.Text)
	fault := steps[0].Site.Start
	if steps[0].Site.Role == chart.Literal {
		fault += steps[0].Offset
	}
	near := model.Span{Start: lines.Start(max(lines.At(fault)-farthest, 1)), End: lines.Start(lines.At(fault) + farthest)}
	oddness := pair(events).oddness
	for i, e := range events {
		if e.kind != ends || e.column < 0 || !e.action.endsLine() || e.at < near.Start || e.at > near.End {
			continue
		}
		for _, added := range in.addedEnds(slices.Delete(slices.Clone(events), i, i+1), near) {
			gain := oddness*oddWeight - added.Price + priceNoGap
			if gain <= 0 {
				continue
			}
			price := max(priceEndMoved-gain, priceOwnColumn) + added.Price%oddWeight
			title := fmt.Sprintf("move the `end` of line %d below line %d", lines.At(e.at), lines.At(added.Edits[0].Start-1))
			s.add(0, e.action.repair(MisplacedEnd, price, "this `end` closes its block on the wrong line", title,
				e.action.removal(), added.Edits))
		}
	}
}

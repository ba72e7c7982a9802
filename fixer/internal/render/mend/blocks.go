package mend

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/model/outline"
)

// This file says how well a template's blocks fit its text, so that ends.go can find the place for an `end`.

// What speaks against a way to pair the blocks with their ends.
const (
	// oddImpossible is for a pairing that does not parse.
	oddImpossible = 10_000
	// oddColumn is for an `else` or `end` that does not stand in the column of its block, or on its line.
	oddColumn = 10
	// oddOutdent is for a block that goes on over a line which stands further out than its first.
	oddOutdent = 14
	// oddCutOff is for a block that ends between a line and the lines under it.
	oddCutOff = 12
	// oddEmpty is for a block with nothing in it.
	oddEmpty = 25
	// oddScope is for `.Values` where the dot is something else, and for a field of the dot where that is the root.
	oddScope = 15
	// oddLeftOut is for a line just below a block that uses what the block's condition has tested.
	oddLeftOut = 6
	// oddSameTest is for a block within another that has the same condition.
	oddSameTest = 8
)

type eventKind uint8

const (
	// writes is a line of data, and uses is an action within one.
	writes eventKind = iota
	uses
	opens
	parts
	ends
)

// event is a line of data or an action, in the order of the text.
type event struct {
	kind eventKind
	// at is the offset, and line that of its line. The column is -1 for an action that does not start its line.
	at, line, column int
	action           action
	// needsRoot is true for an action that takes the dot for the root, and needsItem for one that takes it for another.
	needsRoot, needsItem bool
	// code holds the actions of a line of data.
	code string
	// isItem is true for a line that starts with a dash, and isParent for one that has only a key.
	isItem, isParent bool
	// isAdded is true for an `end` that is only tried, and so stands in whatever column suits it.
	isAdded bool
}

// mostEvents bounds the search, which tries each place against all the others.
const mostEvents = 3000

// events returns nil for a template that has too many.
func (s *source) events() []event {
	if len(s.actions) > mostEvents {
		return nil
	}
	var events []event
	next := 0
	for line := range outline.All(gotmpl.Blanked(s.Text, s.actions)) {
		data := event{kind: writes, at: line.Offset, line: line.Offset, column: -1}
		if strings.TrimSpace(line.Text) != "" && line.Role != outline.Comment {
			data.column, data.isItem, data.isParent = line.Indent, line.Dashes > 0, line.HasKey && line.Bare() == ""
		}
		var own []event
		for ; next < len(s.actions) && s.actions[next].Start <= line.Offset+len(line.Text); next++ {
			a := action{s.actions[next], s}
			own = append(own, eventOf(a, line.Offset))
			data.code += a.Body + " "
			if call, hasCall := a.indenting(); hasCall && a.column() >= 0 && a.Prints() {
				data.column, data.isItem = call.width, true
			} else if a.Prints() && a.column() >= 0 && data.column < 0 {
				data.column = noColumn
			}
		}
		// A line of data lies within the blocks that open at its start.
		first := slices.IndexFunc(own, func(e event) bool { return e.kind == uses || e.column < 0 })
		if first < 0 {
			first = len(own)
		}
		if data.column >= 0 {
			own = slices.Insert(own, first, data)
		}
		events = append(events, own...)
		if len(events) > mostEvents {
			return nil
		}
	}
	return events
}

// noColumn is that of a line which an action writes in a column that cannot be told.
const noColumn = 1 << 20

func eventOf(a action, line int) event {
	e := event{kind: uses, at: a.Start, line: line, column: a.column(), action: a}
	switch {
	case a.Opens():
		e.kind = opens
	case a.Word() == "else":
		e.kind = parts
	case a.Word() == "end":
		e.kind = ends
	}
	if a.IsComment() {
		return e
	}
	isCall := a.Word() == "include" || a.Word() == "template"
	for _, each := range a.operands() {
		first, _, _ := strings.Cut(strings.TrimPrefix(each.text, "."), ".")
		_, isBuiltIn := builtIns[first]
		if each.text[0] == '.' {
			e.needsRoot = e.needsRoot || isBuiltIn
			e.needsItem = e.needsItem || !isBuiltIn && (first != "" || !isCall && strings.Contains(a.Body, "toYaml ."))
		}
	}
	return e
}

// block is one that is open.
type block struct {
	head event
	// first is the first line of data in the present branch, or nil.
	first                        *event
	isFilled, hasElse, isOutdent bool
	// setsDot is true within a `range` or a `with`, at any depth, and isDefinition within a `define`.
	setsDot, isDefinition bool
}

// pairing goes through some events, and sums up what is odd.
type pairing struct {
	open    []block
	oddness int
	// closed holds the blocks that have ended since the last line of data.
	closed []block
	last   *event
	// head is the block that the added `end` closes.
	head event
}

func pair(events []event) pairing {
	var p pairing
	for i := range events {
		p.take(&events[i])
	}
	p.oddness += len(p.open) * oddImpossible
	return p
}

func (p *pairing) add(isOdd bool, oddness int) {
	if isOdd {
		p.oddness += oddness
	}
}

func (p *pairing) take(e *event) {
	var inner block
	if len(p.open) > 0 {
		inner = p.open[len(p.open)-1]
		p.open[len(p.open)-1].isFilled = inner.isFilled || e.kind != ends
	}
	p.add(e.needsRoot && inner.setsDot && e.kind != parts, oddScope)
	p.add(e.needsItem && !inner.setsDot && !inner.isDefinition, oddScope)
	switch e.kind {
	case writes:
		p.takeLine(e)
	case opens:
		word := e.action.Word()
		p.add(word == "define" && len(p.open) > 0, oddImpossible)
		p.add(len(p.open) > 0 && inner.head.action.Body == e.action.Body, oddSameTest)
		keepsDot := word == "if" || word == "define" || strings.HasSuffix(e.action.Body, " $")
		p.open = append(p.open, block{head: *e, setsDot: inner.setsDot || !keepsDot, isDefinition: inner.isDefinition || word == "define"})
	case parts, ends:
		p.takeEnd(e)
	case uses:
	}
}

func (p *pairing) takeLine(line *event) {
	for _, ended := range p.closed {
		if ended.first == nil || line.column == noColumn || ended.first.column == noColumn {
			continue
		}
		isFirstItem := line.isItem && line.column == ended.first.column && p.last.isParent
		p.add(line.column > ended.first.column || isFirstItem, oddCutOff)
		tested := ended.head.action.operands()
		p.add(len(tested) > 0 && len(tested[0].text) > 1 && strings.Contains(line.code, tested[0].text), oddLeftOut)
	}
	p.closed, p.last = p.closed[:0], line
	for i := range p.open {
		each := &p.open[i]
		switch {
		case each.first == nil:
			each.first = line
		case each.isOutdent || each.first.column == noColumn:
		case line.column < each.first.column:
			each.isOutdent = true
			p.oddness += oddOutdent
		}
	}
}

func (p *pairing) takeEnd(e *event) {
	if len(p.open) == 0 {
		p.oddness += oddImpossible
		return
	}
	inner := &p.open[len(p.open)-1]
	head := inner.head
	isBeside := e.line == head.line || e.column >= 0 && (e.column == head.column || e.isAdded && head.column >= 0)
	p.add(!isBeside, oddColumn)
	if e.kind == parts {
		p.add(inner.hasElse || head.action.Word() == "define", oddImpossible)
		inner.hasElse, inner.first = e.action.Body == "else", nil
		inner.setsDot = len(p.open) > 1 && p.open[len(p.open)-2].setsDot || strings.HasPrefix(e.action.Body, "else with")
		return
	}
	p.add(!inner.isFilled && !writesInline(head, e), oddEmpty)
	if e.isAdded {
		p.head = head
	}
	p.closed = append(p.closed, *inner)
	p.open = p.open[:len(p.open)-1]
}

// writesInline reports whether a block lies within one line, where its text is no line of its own.
func writesInline(head event, end *event) bool { return head.line == end.line }

package ui

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model/outline"
)

// completion offers the keys or values that are allowed where one types.
type completion struct {
	// choices returns the start of a typed text that stays, and all that may follow it.
	choices func(e *editing, typed string) (kept string, all []string)
	// hasTyped is false until the user has changed the text. Until then every choice is offered.
	hasTyped bool

	kept    string
	offered []string
	// picked counts from 1. It is 0 unless the user is going through the choices, which then stay as they are.
	picked int
}

func (o *completion) typedOn() { o.hasTyped, o.picked = true, 0 }

// offer finds the choices for the present text: first those that start with its last word, then those that hold it.
func (o *completion) offer(e *editing) {
	if o.picked > 0 {
		return
	}
	kept, all := o.choices(e, e.Value())
	word := strings.ToLower(e.Value()[min(len(kept), len(e.Value())):])
	if !o.hasTyped {
		word = ""
	}
	var starting, holding []string
	for _, choice := range all {
		switch at := strings.Index(strings.ToLower(choice), word); {
		case at == 0:
			starting = append(starting, choice)
		case at > 0:
			holding = append(holding, choice)
		}
	}
	o.kept, o.offered = kept, slices.Concat(starting, holding)
}

// pick puts the next choice into a field or, by -1, the previous one.
func (o *completion) pick(field *textField, by int) {
	count := len(o.offered)
	if count == 0 {
		return
	}
	if o.picked == 0 && by < 0 {
		o.picked = 1
	}
	o.picked = (o.picked+by+count-1)%count + 1
	field.isSelected = false
	field.SetValue(o.kept + o.offered[o.picked-1])
	field.CursorEnd()
	if count == 1 {
		o.typedOn() // there is no other to go to, so what may follow this one is offered next
	}
}

// choiceLines sets the choices out in rows, and keeps the one that is picked in sight.
func (o *completion) choiceLines(c *common, height int) []line {
	s := &c.styles
	var rows []line
	pickedRow := 0
	for i, choice := range o.offered {
		item := line{{text: "  "}, {s.safe(strings.TrimSuffix(choice, ": ")), s.key}}
		if i+1 == o.picked {
			item[0], item[1].paint = piece{" >", s.bold}, s.selected
		}
		if len(rows) == 0 || rows[len(rows)-1].width()+item.width() > c.width-2 {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], item...)
		if i+1 == o.picked {
			pickedRow = len(rows) - 1
		}
	}
	rows = rows[max(0, pickedRow-height+1):]
	if len(rows) > height && height > 0 {
		rows[height-1] = append(rows[height-1], piece{" " + s.more, s.faint})
	}
	return rows[:min(len(rows), height)]
}

// choicesInLine completes a whole line: its key by where the line stands, and then its value.
func choicesInLine(e *editing, typed string) (kept string, all []string) {
	parts := outline.Parse(typed)
	start := len(typed) - len(strings.TrimLeft(typed, " "))
	if parts.Dashes > 0 {
		start = parts.Start
	}
	var values []string
	if e.verdict != nil {
		values = e.verdict.field.Suggestions
	}
	if parts.HasKey {
		return typed[:parts.KeyEnd] + ": ", values
	}
	for _, name := range keysAt(e.in, e.number(), start, parts.Dashes > 0) {
		all = append(all, name+": ")
	}
	if all == nil && parts.Dashes > 0 {
		return typed[:start], values
	}
	return typed[:start], all
}

// keysAt lists the keys that could start in a column of a line, going by the lines above it.
func keysAt(in *shown, number, column int, isNewItem bool) []string {
	first := in.Documents[in.DocumentAt(number-1)].Line
	for above := number - 1; above >= first; above-- {
		other := in.source().Line(above)
		switch {
		case other.Role != outline.Content || !other.HasKey || other.Start > column:
		case other.Start == column && !isNewItem:
			return in.Describe(above).Absent
		case other.Start < column && other.Bare() == "":
			return in.Describe(above).Inner
		case other.Start < column:
			return nil
		}
	}
	return nil
}

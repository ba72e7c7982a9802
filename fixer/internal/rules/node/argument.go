package node

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// argument is one flag of a command line, with its value.
type argument struct {
	name, value string
	flag        component.Flag
	// nameNode and valueNode are the scalars that hold the two, and may be the same.
	// valueNode is nil where there is no value to check.
	nameNode, valueNode *tree.Node
	// beforeName and beforeValue count the bytes that stand before each within its scalar.
	beforeName, beforeValue int
	// entries are all that would go with the argument.
	entries []*tree.Node
}

// shown is the flag as a message names it.
func (a *argument) shown() string { return rule.Show("--" + a.name) }

func (a *argument) namePlace(d *rule.Document) model.Span { return d.Span(a.nameNode) }

// valuePlace returns the bytes of a part of the value or, where quoting hides those, of the whole scalar.
func (a *argument) valuePlace(d *rule.Document, from, to int) model.Span {
	span := d.Span(a.valueNode)
	start := strings.Index(d.Text[span.Start:span.End], a.valueNode.Value)
	if start < 0 || from == to {
		return d.Place(a.valueNode)
	}
	start += span.Start + a.beforeValue
	return model.Span{Start: start + from, End: start + to}
}

func (a *argument) wholeValue(d *rule.Document) model.Span { return a.valuePlace(d, 0, len(a.value)) }

func (a *argument) rename(d *rule.Document, name string) []*rule.Fix {
	old := a.nameNode.Value
	renamed := old[:a.beforeName] + name + old[a.beforeName+len(a.name):]
	return rule.Review("write "+rule.Show(name), d.SetString(a.nameNode, renamed).Touching(a.entries[0]))
}

func (a *argument) setValue(d *rule.Document, value string) tree.Change {
	return d.SetString(a.valueNode, a.valueNode.Value[:a.beforeValue]+value)
}

func (a *argument) remove(d *rule.Document) tree.Change { return d.Remove(a.entries...) }

// part is one of the items of a value that are parted by commas.
type part struct {
	of *argument
	// text is the item without the space around it, and start its offset in the value.
	text  string
	start int
}

// parts returns the items of the value that are not empty.
func (a *argument) parts() []part {
	var parts []part
	offset := 0
	for item := range strings.SplitSeq(a.value, ",") {
		text := strings.TrimSpace(item)
		if text != "" {
			parts = append(parts, part{of: a, text: text, start: offset + strings.Index(item, text)})
		}
		offset += len(item) + len(",")
	}
	return parts
}

func (p part) place(d *rule.Document) model.Span {
	return p.of.valuePlace(d, p.start, p.start+len(p.text))
}

// longestMendedList bounds the fixes, each of which writes the whole value again. The findings are not bounded.
const longestMendedList = 4096

// replace offers to write another item in this one's place.
func (p part) replace(d *rule.Document, text string) []*rule.Fix {
	value := p.of.value
	if len(value) > longestMendedList {
		return nil
	}
	replaced := value[:p.start] + text + value[p.start+len(p.text):]
	return rule.Review("write "+rule.Show(text), p.of.setValue(d, replaced))
}

// remove offers to take the item out, and with the last one the argument.
func (p part) remove(d *rule.Document) []*rule.Fix {
	if len(p.of.value) > longestMendedList {
		return nil
	}
	var kept []string
	for _, other := range slices.DeleteFunc(p.of.parts(), func(other part) bool { return other == p }) {
		kept = append(kept, other.text)
	}
	if kept == nil {
		return rule.Review("remove "+p.of.shown(), p.of.remove(d))
	}
	return rule.Review("remove "+rule.Show(p.text), p.of.setValue(d, strings.Join(kept, ",")))
}

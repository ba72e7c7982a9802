package mend

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// This file proposes repairs of the column that an action's lines end up in.

var indentSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(n?indent)\s+(\d+)`) })

// indenting is an action's last call of `indent` or `nindent`.
type indenting struct {
	function, number model.Span
	breaksLine       bool
	width            int
}

func (a action) indenting() (indenting, bool) {
	matches := indentSyntax().FindAllStringSubmatchIndex(gotmpl.BlankStrings(a.Body), -1)
	if matches == nil {
		return indenting{}, false
	}
	match, start := matches[len(matches)-1], a.bodySpan().Start
	width, err := strconv.Atoi(a.Body[match[4]:match[5]])
	return indenting{
		function:   model.Span{Start: start + match[2], End: start + match[3]},
		number:     model.Span{Start: start + match[4], End: start + match[5]},
		breaksLine: a.Body[match[2]] == 'n',
		width:      width,
	}, err == nil
}

// renumbered is the repair that gives an action's lines another column.
func (a action) renumbered(call indenting, width, price int) Repair {
	if call.width == a.column() && call.width > 0 {
		price += priceLeavingOwnColumn
	}
	function := a.in.Text[call.function.Start:call.function.End]
	message := fmt.Sprintf("`%s %d` puts these lines in the wrong column", function, call.width)
	repair := a.repair(WrongIndent, price, message, fmt.Sprintf("write `%s %d`", function, width),
		splice(call.number.Start, call.number.End, strconv.Itoa(width)))
	repair.Span = model.Span{Start: call.function.Start, End: call.number.End}
	return repair
}

func (p printed) indents() []Repair {
	if p.text() == "" {
		return nil
	}
	call, hasCall := p.indenting()
	if !hasCall {
		return p.lostIndents(nil, "")
	}
	var repairs []Repair
	columns := p.columns()
	for _, width := range slices.Sorted(maps.Keys(columns)) {
		if width != call.width {
			// Of two columns with the same evidence, the nearer is the likelier.
			repairs = append(repairs, p.renumbered(call, width, columns[width]+max(width-call.width, call.width-width)))
		}
	}
	before := p.trace.Text[tree.LineStart(p.trace.Text, p.piece.Start):p.piece.Start]
	switch {
	case call.breaksLine || before == "":
	case strings.TrimSpace(before) != "":
		message := "`indent` starts no new line, so the first line joins the text before it"
		repairs = append(repairs, p.repair(WrongIndent, priceLostLineBreak, message, "write `nindent`",
			splice(call.function.Start, call.function.End, "nindent")))
	case p.column() > 0:
		message := "the spaces before this action are added to the first line, which `indent` indents too"
		repairs = append(repairs, p.repair(WrongIndent, priceIndentedTwice, message, "start the action at the margin",
			splice(p.Start-p.column(), p.Start, "")))
	}
	return repairs
}

// lostIndents proposes to pipe the action through `indent` or `nindent`, along with some other edits of it.
func (p printed) lostIndents(also []model.Edit, alsoTitle string) []Repair {
	isSeveralLines := strings.Contains(strings.TrimSpace(p.text()), "\n")
	standsAlone := p.column() >= 0 && p.endsLine()
	if !isSeveralLines && !standsAlone && also == nil {
		return nil
	}
	function, trim := "nindent", []model.Edit(nil)
	switch {
	case p.TrimsLeft:
	case p.column() == 0:
		function = "indent"
	default:
		trim = splice(p.Start+len("{{"), p.Start+len("{{"), "-")
		if p.in.Text[p.Start+len("{{")] != ' ' {
			trim[0].Text = "- "
		}
	}
	end := p.bodySpan().End
	var repairs []Repair
	columns := p.columns()
	for _, width := range slices.Sorted(maps.Keys(columns)) {
		price := columns[width]
		if isSeveralLines || p.TrimsLeft || p.column() == 0 {
			price -= priceLostIndent
		}
		piped := fmt.Sprintf("%s %d", function, width)
		repairs = append(repairs, p.repair(WrongIndent, price, "nothing indents the lines that this action writes",
			alsoTitle+"pipe it through "+show(piped), trim, also, splice(end, end, " | "+piped)))
	}
	return repairs
}

// columns returns the price of each column that the action's lines may belong in.
func (p printed) columns() map[int]int {
	prices := map[int]int{}
	offer := func(column, price int) {
		if known, isKnown := prices[column]; !isKnown || price < known {
			prices[column] = price
		}
	}
	if p.column() > 0 {
		offer(p.column(), priceOwnColumn)
	}
	const step = 2
	above := linesAbove(p.trace.Text[:p.piece.Start])
	for depth, line := range above {
		opens := line.HasKey && (line.Bare() == "" || strings.ContainsAny(line.Bare()[:1], "|>"))
		switch {
		case depth > 0:
			offer(line.Start, priceOuterColumn+depth)
			offer(line.Indent, priceOuterColumn+depth)
		case opens:
			offer(line.Start+step, priceChildColumn)
			if p.columnBelow() == line.Start+step {
				offer(line.Start+step, priceAgreedColumn)
			}
			offer(line.Start, priceOuterColumn)
		default:
			offer(line.Start, priceSiblingColumn)
			offer(line.Indent, priceSiblingColumn+1)
			offer(line.Indent+step, priceOuterColumn)
		}
	}
	return prices
}

// columnBelow returns that of the first line with data after the action's own, or -1.
func (p printed) columnBelow() int {
	for text := range strings.Lines(p.trace.Text[tree.NextLine(p.trace.Text, p.piece.End):]) {
		if line := outline.Parse(strings.TrimRight(text, " \r\n")); line.Role == outline.Content {
			return line.Indent
		}
	}
	return -1
}

// linesAbove returns the last line of a text that has any data, and then each line above that stands further out.
func linesAbove(text string) []outline.Line {
	var lines []outline.Line
	for text != "" && (lines == nil || lines[len(lines)-1].Indent > 0) {
		start := strings.LastIndexByte(text, '\n') + 1
		line := outline.Parse(strings.TrimRight(text[start:], " \r"))
		if line.Role == outline.Content && (lines == nil || line.Indent < lines[len(lines)-1].Indent) {
			lines = append(lines, line)
		}
		text = text[:max(start-1, 0)]
	}
	return lines
}

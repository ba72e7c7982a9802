package mend

import (
	"maps"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// OfSyntax traces the parser's complaint about a template to its cause. It returns that as a repair with no edits,
// and the repairs that may mend it.
func OfSyntax(template *chart.Template, err error) (cause Repair, repairs []Repair) {
	s := &source{template, gotmpl.Actions(template.Text)}
	reason := chart.ParseReason(err)
	start := min(model.IndexLines(s.Text).Start(chart.ParseLine(err)), len(s.Text)-1)
	line := tree.LineSpan(s.Text, start)
	cause = Repair{Cause: Unparsable, Place: Place{s.Path, line}, Message: "the template does not parse: " + reason}
	if open := s.unclosedAction(); open >= 0 && open <= line.End {
		cause.Span = model.Span{Start: open, End: tree.LineEnd(s.Text, open)}
		cause.Message = "this action is not closed with `}}`"
		return cause, s.closings(cause)
	}
	if quoted, isUndefined := strings.CutPrefix(reason, `function "`); isUndefined {
		function, _, _ := strings.Cut(quoted, `"`)
		if column := strings.LastIndex(s.Text[line.Start:line.End], function); column >= 0 {
			cause.Span = model.Span{Start: line.Start + column, End: line.Start + column + len(function)}
		}
		return cause, s.otherFunctions(cause, function)
	}
	if block, isOpen := s.unclosedBlock(); isOpen && strings.Contains(reason, "unexpected EOF") {
		cause.Span = block.Span
		cause.Message = "a block is never ended; this " + show(block.Word()) + " is the last one still open"
	}
	return cause, slices.Concat(s.endRepairs(), s.emptyCommands(cause))
}

// unclosedAction returns the start of the first action that runs into another, or to the end, or -1.
func (s *source) unclosedAction() int {
	end := 0
	for _, a := range s.actions {
		runsIntoAnother := strings.Contains(a.Body, "\n") && strings.Contains(gotmpl.BlankStrings(a.Body), "{{")
		if runsIntoAnother && !a.IsComment() {
			return a.Start
		}
		end = a.End
	}
	open := strings.Index(s.Text[end:], "{{")
	if open < 0 {
		return -1
	}
	return end + open
}

// unclosedBlock returns the last action that opens a block and has no `end`.
func (s *source) unclosedBlock() (gotmpl.Action, bool) {
	var open []gotmpl.Action
	for _, a := range s.actions {
		switch {
		case a.Opens():
			open = append(open, a)
		case a.Word() == "end":
			open = open[:max(0, len(open)-1)]
		}
	}
	if len(open) == 0 {
		return gotmpl.Action{}, false
	}
	return open[len(open)-1], true
}

func (s *source) closings(cause Repair) []Repair {
	rest := strings.TrimRight(s.Text[cause.Start:cause.End], " \t")
	end := cause.Start + len(rest)
	if strings.HasSuffix(rest, "}") {
		return []Repair{cause.as(0, "add the missing brace", splice(end, end, "}"))}
	}
	return []Repair{cause.as(0, "close the action at the end of the line", splice(end, end, " }}"))}
}

// otherFunctions proposes the functions whose names are near an unknown one, or the dot that a value has lost.
func (s *source) otherFunctions(cause Repair, name string) []Repair {
	column := strings.LastIndex(s.Text[cause.Start:cause.End], name)
	if column < 0 {
		return nil
	}
	start := cause.Start + column
	if _, isBuiltIn := builtIns[name]; isBuiltIn {
		return []Repair{cause.as(priceCaseOnly, "write "+show("."+name), splice(start, start, "."))}
	}
	var repairs []Repair
	for rank, near := range spell.Near(name, slices.Sorted(maps.Keys(chart.Functions()))) {
		repairs = append(repairs, cause.as(priceOfName(name, near, rank), "write "+show(near), splice(start, start+len(name), near)))
	}
	return repairs
}

// emptyCommands proposes what may have stood between two pipes, which is mostly `toYaml`.
func (s *source) emptyCommands(cause Repair) []Repair {
	column := strings.Index(s.Text[cause.Start:cause.End], "| |")
	if column < 0 {
		return nil
	}
	at := cause.Start + column + len("| ")
	cause.Message = "nothing stands between these two pipes"
	return []Repair{
		cause.as(priceRawValue, "put `toYaml` between them", splice(at, at, "toYaml ")),
		cause.as(priceNearName, "remove one", splice(at, at+len("| "), "")),
	}
}

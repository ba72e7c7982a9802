package syntax

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// lineNumber captures the number at the start of a line, and the bar, colon or dot behind it.
var lineNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(\d+)( ?[|│]|[:.]|)(\t|$| |)`)
})

// reportLineNumbers finds a gutter of consecutive numbers, as from `cat -n` or an editor.
func reportLineNumbers(f *rule.Text, lines []outline.Line) bool {
	const fewestLines = 3
	numbers, padding := readLineNumbers(lines)
	if len(numbers) < fewestLines || !f.Manifest {
		return false
	}
	var change tree.Change
	for _, number := range numbers {
		number.End = min(number.End+padding, tree.LineEnd(f.Text, number.End))
		change.Edits = append(change.Edits, model.Edit{Span: number})
	}
	f.Report(rule.Problem{
		Span:    tree.LineSpan(f.Text, numbers[0].Start),
		Message: "line numbers were pasted with the YAML",
		Fixes:   []*rule.Fix{{Title: "remove the line numbers", Safe: true, Unwraps: true, Change: change}},
	})
	return true
}

// readLineNumbers returns where each line's number stands, and how many spaces all lines have behind it.
// It returns none unless every line is numbered in order, and none for a map that has numbers for keys.
func readLineNumbers(lines []outline.Line) (numbers []model.Span, padding int) {
	padding = math.MaxInt
	previous := 0
	areKeys := true
	for _, line := range lines {
		match := lineNumber().FindStringSubmatch(line.Text)
		if match == nil && line.Role == outline.Blank {
			continue
		}
		if match == nil {
			return nil, 0
		}
		gutter, digits, separator := strings.TrimSuffix(match[0], " "), match[1], match[2]
		number, _ := strconv.Atoi(digits)
		if len(numbers) > 0 && number != previous+1 {
			return nil, 0
		}
		previous = number
		rest := line.Text[len(gutter):]
		if strings.TrimSpace(rest) != "" {
			padding = min(padding, len(rest)-len(strings.TrimLeft(rest, " ")))
			areKeys = areKeys && separator == ":" && !strings.Contains(rest, ":")
		}
		numbers = append(numbers, model.Span{Start: line.Offset, End: line.Offset + len(gutter)})
	}
	if areKeys {
		return nil, 0
	}
	return numbers, padding
}

package syntax

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

func hasControl(text string) bool {
	for i := range len(text) {
		c := text[i]
		if c >= ' ' && c < 0x7f {
			continue
		}
		isC0 := c < ' ' && c != '\n' && c != '\r' && c != '\t' || c == 0x7f
		isC1 := c == 0xc2 && i+1 < len(text) && text[i+1] >= 0x80 && text[i+1] < 0xa0 && text[i+1] != 0x85
		if isC0 || isC1 {
			return true
		}
	}
	return false
}

// terminalCode matches an escape sequence, a run of backspaces, or any other control character.
var terminalCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z~]|\x1b\(B|[\x08\x7f]+|` +
		`[\x01-\x07\x0b\x0c\x0e-\x1f\x{80}-\x{84}\x{86}-\x{9f}]`)
})

// linePart is a part of a line, as it reads without its control characters.
type linePart uint8

const (
	// inStructure is the indent, the dashes and the key.
	inStructure linePart = iota
	inPlainValue
	// inText is within a single-quoted or block scalar, or a value that is not read closely enough to tell.
	inText
	inDoubleQuotes
	inComment
	// atIdleEnd is the end of a comment, or an empty line, where no data can be lost.
	atIdleEnd
)

// control is a control character or an escape sequence.
type control struct {
	model.Span
	code string
	part linePart
}

func (c control) isColour() bool {
	isSequence := strings.HasPrefix(c.code, "\x1b[")
	return isSequence && strings.HasSuffix(c.code, "m") || c.code == "\x1b[K" || c.code == "\x1b(B"
}

// isLitter reports whether a code can only be a terminal's, and stands for nothing that the author wrote.
func (c control) isLitter(keysAreColoured bool) bool {
	switch {
	case c.code == "\x1b[200~" || c.code == "\x1b[201~":
		return c.part != inText && c.part != inDoubleQuotes
	case c.isColour() && c.part == inPlainValue:
		return keysAreColoured
	case c.isColour():
		return c.part != inText && c.part != inDoubleQuotes
	}
	// A character beyond ASCII is part of a letter that was decoded wrongly.
	return c.part == atIdleEnd && c.code[0] < utf8.RuneSelf
}

// findControls returns the codes of a text. Codes hide quotes and `|`, so each line is scanned without them.
func findControls(text string) []control {
	var controls []control
	var scanner outline.Scanner
	for start := 0; start < len(text); start = tree.NextLine(text, start) {
		raw := text[start:tree.LineEnd(text, start)]
		if !hasControl(raw) {
			scanner.Next(raw)
			continue
		}
		_, _, blockIsOpen := scanner.Block()
		quoteIsOpen := scanner.InQuotes()
		line := scanner.Next(terminalCode().ReplaceAllString(raw, ""))
		removed := 0
		for _, match := range terminalCode().FindAllStringIndex(raw, -1) {
			part := partAt(line, match[0]-removed)
			if quoteIsOpen || blockIsOpen && line.Role == outline.Blank {
				part = inText
			}
			span := model.Span{Start: start + match[0], End: start + match[1]}
			controls = append(controls, control{span, raw[match[0]:match[1]], part})
			removed += match[1] - match[0]
		}
	}
	return controls
}

func partAt(line outline.Line, at int) linePart {
	valueStart := line.ValueEnd - len(line.Bare())
	withinValue := at > valueStart && at < line.ValueEnd
	switch {
	case line.Role == outline.Body:
		return inText
	case line.Role == outline.Blank || at > line.Comment && at == len(line.Text):
		return atIdleEnd
	case at > line.Comment:
		return inComment
	case at < line.Value || line.Role == outline.Comment:
		return inStructure
	case withinValue && line.Text[valueStart] == '"':
		return inDoubleQuotes
	case withinValue && line.Text[valueStart] == '\'':
		return inText
	case withinValue && isWithinQuotes(line.Text[valueStart:line.ValueEnd], at-valueStart):
		return inText
	}
	return inPlainValue
}

// isWithinQuotes reports whether an offset may lie between quotes in a flow collection.
func isWithinQuotes(value string, at int) bool {
	// Past this length, counting for each code would no longer be linear.
	const longest = 1000
	return at > longest || strings.Count(value[:at], `"`)%2 == 1 || strings.Count(value[:at], "'")%2 == 1
}

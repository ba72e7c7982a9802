package syntax

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// deleteCode is the one control character of ASCII that comes after the printable ones.
const deleteCode = 0x7f

// mayStartControl marks the bytes that start a control character, other than a tab or a line end. Every file is
// searched for them, and a table is several times as quick as comparing.
var mayStartControl = func() (marks [256]bool) {
	const leadOfC1 = 0xc2
	for char := range marks {
		marks[char] = char < ' ' && char != '\t' && char != '\n' && char != '\r' || char == deleteCode || char == leadOfC1
	}
	return marks
}()

// hasControl reports whether a text has a control character that YAML forbids.
func hasControl(text string) bool {
	const nextLine = '\u0085'
	for at := range len(text) {
		if !mayStartControl[text[at]] {
			continue
		}
		if char, _ := utf8.DecodeRuneInString(text[at:]); unicode.IsControl(char) && char != nextLine {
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
	// afterAllText is the end of a comment, or an empty line, where no data can be lost.
	afterAllText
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

// isFromTerminal reports whether a code can only be a terminal's, and stands for nothing that the author wrote.
func (c control) isFromTerminal(keysAreColoured bool) bool {
	switch {
	case c.code == "\x1b[200~" || c.code == "\x1b[201~":
		return c.part != inText && c.part != inDoubleQuotes
	case c.isColour() && c.part == inPlainValue:
		return keysAreColoured
	case c.isColour():
		return c.part != inText && c.part != inDoubleQuotes
	}
	// A character beyond ASCII is part of a letter that was decoded wrongly.
	return c.part == afterAllText && c.code[0] < utf8.RuneSelf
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
		parts := newPartFinder(line)
		removed := 0
		for _, match := range terminalCode().FindAllStringIndex(raw, -1) {
			part := parts.at(match[0] - removed)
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

// partFinder says which part of a line each offset lies in. It takes them in ascending order,
// so that the line's quotes are counted only once.
type partFinder struct {
	line outline.Line
	// valueStart is where the value starts, behind any anchor or tag.
	valueStart int
	// doubleQuotes and singleQuotes count those of the value, up to the offset counted.
	doubleQuotes, singleQuotes, counted int
}

func newPartFinder(line outline.Line) *partFinder {
	valueStart := line.ValueEnd - len(line.Bare())
	return &partFinder{line: line, valueStart: valueStart, counted: valueStart}
}

func (p *partFinder) at(offset int) linePart {
	line := p.line
	switch {
	case line.Role == outline.Body:
		return inText
	case line.Role == outline.Blank || offset > line.Comment && offset == len(line.Text):
		return afterAllText
	case offset > line.Comment:
		return inComment
	case offset < line.Value || line.Role == outline.Comment:
		return inStructure
	case offset <= p.valueStart || offset >= line.ValueEnd:
		return inPlainValue
	case line.Text[p.valueStart] == '"':
		return inDoubleQuotes
	case line.Text[p.valueStart] == '\'' || p.isWithinQuotes(offset):
		return inText
	}
	return inPlainValue
}

// isWithinQuotes reports whether an offset may lie between quotes in a flow collection.
func (p *partFinder) isWithinQuotes(offset int) bool {
	passed := p.line.Text[p.counted:offset]
	p.doubleQuotes += strings.Count(passed, `"`)
	p.singleQuotes += strings.Count(passed, "'")
	p.counted = offset
	return p.doubleQuotes%2 == 1 || p.singleQuotes%2 == 1
}

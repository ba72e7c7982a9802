package outline

import "strings"

// QuoteEnd returns the offset after the quoted scalar that opens at an offset, and whether it closes.
func QuoteEnd(text string, at int) (end int, closed bool) {
	return closeQuote(text, at+1, text[at])
}

func closeQuote(text string, at int, quote byte) (end int, closed bool) {
	for ; at < len(text); at++ {
		switch {
		case text[at] == '\\' && quote == '"':
			at++
		case text[at] != quote:
		case quote == '\'' && at+1 < len(text) && text[at+1] == quote:
			at++
		default:
			return at + 1, true
		}
	}
	return len(text), false
}

// FlowEnd returns the offset after the flow collection that opens at an offset, and whether it closes.
func FlowEnd(text string, at int) (end int, closed bool) {
	var state flow
	for {
		if at = state.scan(text, at); !state.open() || at == len(text) {
			return at, !state.open()
		}
		comment := strings.IndexByte(text[at:], '\n')
		if comment < 0 {
			return len(text), false
		}
		at += comment
	}
}

// flow follows a quoted scalar or a flow collection across lines.
type flow struct {
	quote byte
	depth int
	// inPlain is true within a plain scalar, where a quote is an ordinary character.
	inPlain bool
}

func (f *flow) open() bool { return f.quote != 0 || f.depth > 0 }

// scan reads until all is closed, a comment starts or the text ends, and returns that offset.
func (f *flow) scan(text string, at int) int {
	for at < len(text) {
		if f.quote != 0 {
			var closed bool
			if at, closed = closeQuote(text, at, f.quote); closed {
				f.quote = 0
			}
		} else {
			if text[at] == '#' && (at == 0 || endsToken(text, at-1)) {
				return at
			}
			f.step(text, at)
			at++
		}
		if !f.open() {
			break
		}
	}
	return at
}

func (f *flow) step(text string, at int) {
	switch c := text[at]; c {
	case '[', '{':
		f.depth, f.inPlain = f.depth+1, false
	case ']', '}':
		f.depth, f.inPlain = f.depth-1, false
	case ',':
		f.inPlain = false
	case ':':
		f.inPlain = f.inPlain && !endsToken(text, at+1)
	case '"', '\'':
		if !f.inPlain {
			f.quote = c
		}
	case ' ', '\t', '\r', '\n':
	default:
		f.inPlain = true
	}
}

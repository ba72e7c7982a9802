package chart

import (
	"iter"
	"sort"
	"strings"
	"unicode"

	"github.com/yamend/yamend/model"
)

// Trace is a text that a template or a definition wrote, with the origin of each span.
type Trace struct {
	Text string
	// Pieces are in the order of the text, and cover it.
	Pieces []*Piece
}

// Piece is what one site wrote at one time. That of an action may be empty.
type Piece struct {
	model.Span
	Site *Site
	// Calls are what the action's `include` and `tpl` gave.
	Calls []*Trace
	// Encoded is the value that the action gave to `toYaml`, or nil.
	Encoded any
	// IsRaw is true where the action printed a map or a list in Go's own notation.
	IsRaw bool

	// copies are the lines of the piece that came from its calls. They are found on first use.
	copies    []copied
	isAligned bool
}

// copied is a line, without its indent, that a piece has from one of its calls.
type copied struct {
	// Span is relative to the piece, and start is the offset within the call's text.
	model.Span
	call  *Trace
	start int
}

// Step is a piece that holds some byte of output, and the offset of that byte within the piece.
type Step struct {
	*Piece
	Offset int
	// Trace is the text that the piece is a part of.
	Trace *Trace
}

// Text returns what the piece wrote.
func (s Step) Text() string { return s.Trace.Text[s.Start:s.End] }

// At returns the way to the origin of a byte: first the template's own piece, and then those within each `include`.
func (t *Trace) At(offset int) []Step {
	index := sort.Search(len(t.Pieces), func(i int) bool { return t.Pieces[i].End > offset })
	if index == len(t.Pieces) {
		return nil
	}
	piece := t.Pieces[index]
	step := Step{Piece: piece, Offset: offset - piece.Start, Trace: t}
	copies := piece.align(step.Text())
	next := sort.Search(len(copies), func(i int) bool { return copies[i].End > step.Offset })
	if next == len(copies) || copies[next].Start > step.Offset {
		return []Step{step}
	}
	line := copies[next]
	return append([]Step{step}, line.call.At(line.start+step.Offset-line.Start)...)
}

// align finds the lines of the piece's calls in its own text. That works through `indent`, `trim` and their like.
// Where a call's text has been changed in any other way, the action itself is its origin.
func (p *Piece) align(text string) []copied {
	if p.isAligned {
		return p.copies
	}
	p.isAligned = true
	done := 0
	for _, call := range p.Calls {
		lines, end := alignCall(text, done, call)
		p.copies = append(p.copies, lines...)
		done = end
	}
	return p.copies
}

// alignCall looks for all the lines of a call's text, in order and with only white space between them.
// It returns them and the offset after the last, or else nothing and the offset that it was given.
func alignCall(text string, from int, call *Trace) ([]copied, int) {
	var lines []copied
	at := from
	for start, words := range runsOf(call.Text) {
		rest := text[at:]
		gap := len(rest) - len(strings.TrimLeftFunc(rest, unicode.IsSpace))
		if !strings.HasPrefix(rest[gap:], words) {
			return nil, from
		}
		lines = append(lines, copied{model.Span{Start: at + gap, End: at + gap + len(words)}, call, start})
		at += gap + len(words)
	}
	return lines, at
}

// runsOf yields each line of a text with its offset, without white space at either end.
// It cuts a line at each noValue, which the caller's text has lost.
func runsOf(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		at := 0
		for line := range strings.Lines(text) {
			for run := range strings.SplitSeq(line, noValue) {
				words := strings.TrimSpace(run)
				if words != "" && !yield(at+strings.Index(run, words), words) {
					return
				}
				at += len(run) + len(noValue)
			}
			at -= len(noValue)
		}
	}
}

// Documents cuts the text as Helm does: at each `---` that starts a line, and without white space at either end.
func (t *Trace) Documents() []model.Span {
	const marker = "---"
	var documents []model.Span
	add := func(start, end int) {
		text := t.Text[start:end]
		start += len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
		if words := strings.TrimSpace(text); words != "" {
			documents = append(documents, model.Span{Start: start, End: start + len(words)})
		}
	}
	start, at := 0, 0
	isFirst := true
	for line := range strings.Lines(t.Text) {
		words := line
		if isFirst {
			words = strings.TrimLeft(line, " \t\r\n")
			isFirst = words == ""
		}
		if strings.HasPrefix(words, marker) {
			add(start, at)
			start = at + len(line) - len(words) + len(marker)
		}
		at += len(line)
	}
	add(start, len(t.Text))
	return documents
}

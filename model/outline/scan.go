package outline

import (
	"iter"
	"slices"
	"strings"
)

// Scan returns the lines of a text, each with the role that the lines before it give it.
func Scan(text string) []Line { return slices.Collect(All(text)) }

// All yields the lines that Scan returns, without keeping them.
func All(text string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		var scanner Scanner
		for offset := 0; offset < len(text); {
			raw, _, _ := strings.Cut(text[offset:], "\n")
			line := scanner.Next(strings.TrimSuffix(raw, "\r"))
			line.Offset = offset
			if !yield(line) {
				return
			}
			offset += len(raw) + 1
		}
	}
}

// Scanner gives lines their roles, one after another. The zero value is ready for a document.
type Scanner struct {
	// inBlock is true within a block scalar, whose text stands right of the owner's column.
	inBlock bool
	// margin is the indent of that text, once its first line has set it.
	margin int
	owner  int
	flow   flow
}

// Next reads one line, given without its line end.
func (s *Scanner) Next(text string) Line {
	indent := skipBlanks(text, 0)
	whole := Line{Text: text, Indent: indent, Start: indent, KeyEnd: indent, Value: indent, ValueEnd: len(text), Comment: len(text)}
	if indent == len(text) {
		return whole
	}
	if s.inBlock && indent > s.owner && (indent >= s.margin || text[indent] != '#') {
		if whole.Role = Body; s.margin == 0 {
			s.margin = indent
		}
		return whole
	}
	s.inBlock = false
	if s.flow.open() && !s.abandons(text, indent) {
		whole.Role = Continuation
		whole.cutValue(s.flow.scan(text, indent))
		return whole
	}
	s.flow = flow{}
	line := Parse(text)
	if line.Role != Content {
		return line
	}
	if line.HasKey || line.Dashes > 0 {
		s.owner = line.Owner()
	}
	if at := SkipProperties(text, line.Value); opensEnclosure(text, at) {
		s.flow.scan(text, at)
	} else if line.OpensBlock() {
		s.inBlock, s.margin = true, 0
	}
	return line
}

// abandons reports whether an open quote or bracket was never meant to reach this line,
// so that one lost character does not swallow the rest of the document.
func (s *Scanner) abandons(text string, indent int) bool {
	if IsMarker(text) {
		return true
	}
	if indent > s.owner {
		return false
	}
	line := Parse(text)
	return line.Dashes > 0 || line.HasKey && text[line.Start] != '"' && !strings.HasSuffix(line.ValueText(), ",")
}

// Block reports whether a block scalar is open after the last line, with the column of
// its owner and the indent of its text. The margin is 0 until the text has begun.
func (s *Scanner) Block() (owner, margin int, open bool) { return s.owner, s.margin, s.inBlock }

// InQuotes reports whether a quoted scalar is open after the last line.
func (s *Scanner) InQuotes() bool { return s.flow.quote != 0 }

// Step is one step of a path: a key, or the index of a list item where Key is empty.
type Step struct {
	Key   string
	Index int
}

// Path follows the nesting of lines by their indentation alone. The zero value is at the root.
type Path struct {
	Steps   []Step
	columns []int
}

// Advance moves the path on to the next line.
func (p *Path) Advance(line Line) {
	if line.Role == Marker {
		p.cut(0)
	}
	if line.Role != Content {
		return
	}
	for column := line.Indent; column < line.Start; column++ {
		if line.Text[column] == '-' {
			p.enter(Step{}, 2*column+1) // a dash may be level with its key, yet lies within it
		}
	}
	if line.HasKey {
		p.enter(Step{Key: line.Name()}, 2*line.Start)
	}
}

func (p *Path) enter(step Step, column int) {
	depth := len(p.columns)
	for depth > 0 && p.columns[depth-1] >= column {
		depth--
	}
	if step.Key == "" && depth < len(p.columns) && p.columns[depth] == column {
		step.Index = p.Steps[depth].Index + 1
	}
	p.cut(depth)
	p.Steps, p.columns = append(p.Steps, step), append(p.columns, column)
}

func (p *Path) cut(depth int) { p.Steps, p.columns = p.Steps[:depth], p.columns[:depth] }

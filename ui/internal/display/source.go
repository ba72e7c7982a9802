package display

import (
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Hidden stands in for a secret.
const Hidden = "<hidden>"

// Source gives the lines of a checked file, with their parts and their secrets.
// It scans a document only as far as its lines are asked for. It is not safe for concurrent use.
type Source struct {
	*model.Lines
	report *fixer.Report
	// scanned holds the lines of the documents last looked at, by their first line.
	scanned map[int]*scan
}

// Line is a line with the ranges of its text that are secret.
type Line struct {
	outline.Line
	Secrets []model.Span
}

// NewSource indexes a report's file.
func NewSource(report *fixer.Report) *Source {
	return &Source{Lines: model.IndexLines(report.File.Text), report: report, scanned: map[int]*scan{}}
}

// Line returns a line by its number.
func (s *Source) Line(number int) Line {
	index := s.report.DocumentAt(number)
	document := s.report.Documents[index]
	first, last := 1, document.EndLine
	if index > 0 {
		first = s.report.Documents[index-1].EndLine + 1
	}
	if index == len(s.report.Documents)-1 {
		last = s.Count()
	}
	if s.scanned[first] == nil {
		if len(s.scanned) > 200 {
			clear(s.scanned)
		}
		s.scanned[first] = newScan(s.report.File.Text[s.Start(first):s.Start(last+1)], document.Kind)
	}
	if number < first || number > last {
		return Line{}
	}
	scanned := s.scanned[first]
	for len(scanned.lines) <= number-first {
		scanned.add(s.Text(first + len(scanned.lines)))
	}
	return scanned.lines[number-first]
}

// Masked returns the line's text with each secret hidden, and a function that moves an offset to match.
func (l Line) Masked() (string, func(int) int) {
	var out strings.Builder
	done := 0
	for _, secret := range l.Secrets {
		out.WriteString(l.Text[done:secret.Start] + Hidden)
		done = secret.End
	}
	return out.String() + l.Text[done:], func(at int) int {
		shift := 0
		for _, secret := range l.Secrets {
			if at <= secret.Start {
				break
			}
			shift += len(Hidden) - (min(at, secret.End) - secret.Start)
		}
		return at + shift
	}
}

// longestMasked bounds the lines that one finding's message is compared with.
const longestMasked = 200

// Mask hides in a message the secrets that stand on some lines.
func (s *Source) Mask(message string, first, last int) string {
	for number := first; number <= min(last, first+longestMasked); number++ {
		line := s.Line(number)
		for _, span := range line.Secrets {
			secret := outline.Unquote(line.Text[span.Start:span.End])
			if quoted := "`" + secret[:min(len(secret), 60)]; len(secret) < 4 {
				message = strings.ReplaceAll(message, quoted+"`", "`"+Hidden+"`")
			} else {
				message = strings.ReplaceAll(strings.ReplaceAll(message, secret, Hidden), quoted, "`"+Hidden)
			}
		}
	}
	return MaskTokens(message)
}

// MaskAll hides in a consumer's output the secrets of the whole file.
func (s *Source) MaskAll(output string) string {
	for first := 1; first <= s.Count() && output != ""; first += longestMasked {
		output = s.Mask(output, first, s.Count())
	}
	return output
}

// Reveals reports whether a fix's edits stand on lines that hold a secret.
func (s *Source) Reveals(fix *model.Fix) bool {
	for _, edit := range fix.Edits {
		for number := s.At(edit.Start); number <= s.At(edit.End); number++ {
			if len(s.Line(number).Secrets) > 0 {
				return true
			}
		}
		if MaskTokens(edit.Text) != edit.Text {
			return true
		}
	}
	return false
}

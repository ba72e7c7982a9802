package display

import (
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
	"github.com/yamend/yamend/ui/internal/secret"
)

// Hidden stands in for a secret.
const Hidden = secret.Hidden

// Source gives the lines of a checked file, with their parts and their secrets.
// It outlines a document only as far as its lines are asked for. It is safe for concurrent use.
type Source struct {
	*model.Lines
	report  *fixer.Report
	secrets *secret.Secrets
	// scanned holds the lines of the documents last looked at, by their first line.
	scanned map[int]*scan
	lock    sync.Mutex
}

// scan holds the first lines of a document.
type scan struct {
	lines   []Line
	scanner outline.Scanner
}

// Line is a line with the ranges of its text that are secret.
type Line struct {
	outline.Line
	Secrets []model.Span
}

// NewSource indexes a report's file, and finds its secrets.
func NewSource(report *fixer.Report) *Source {
	starts := make([]int, len(report.Documents))
	for i, document := range report.Documents {
		starts[i] = document.Start
	}
	text := report.File.Text
	secrets := knowingBuilt(secret.Find(text, starts), report.Findings)
	return &Source{Lines: model.IndexLines(text), report: report, secrets: secrets, scanned: map[int]*scan{}}
}

// Knowing returns a source of the same file that also hides what is secret in another version of it.
func (s *Source) Knowing(other *Source) *Source {
	return &Source{Lines: s.Lines, report: s.report, secrets: s.secrets.Knowing(other.secrets), scanned: map[int]*scan{}}
}

// mostScanned is how many documents keep their lines.
const mostScanned = 200

// Line returns a line by its number.
func (s *Source) Line(number int) Line {
	index := s.report.DocumentAt(number)
	first, last := 1, s.report.Documents[index].EndLine
	if index > 0 {
		first = s.report.Documents[index-1].EndLine + 1
	}
	if index == len(s.report.Documents)-1 {
		last = s.Count()
	}
	if number < first || number > last {
		return Line{}
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.scanned[first] == nil {
		if len(s.scanned) > mostScanned {
			clear(s.scanned)
		}
		s.scanned[first] = &scan{}
	}
	scanned := s.scanned[first]
	for next := first + len(scanned.lines); next <= number; next++ {
		text, start := s.Text(next), s.Start(next)
		scanned.lines = append(scanned.lines, Line{scanned.scanner.Next(text), s.secrets.OnLine(start, start+len(text))})
	}
	return scanned.lines[number-first]
}

// Masked returns the line's text with each secret hidden, and a function that moves an offset to match.
func (l Line) Masked() (string, func(int) int) {
	var out strings.Builder
	done := 0
	for _, span := range l.Secrets {
		out.WriteString(l.Text[done:span.Start] + Hidden)
		done = span.End
	}
	return out.String() + l.Text[done:], func(at int) int {
		shift := 0
		for _, span := range l.Secrets {
			if at <= span.Start {
				break
			}
			shift += len(Hidden) - (min(at, span.End) - span.Start)
		}
		return at + shift
	}
}

// Mask hides the secrets in a message about some lines.
func (s *Source) Mask(message string, first, last int) string {
	first, last = min(max(first, 1), s.Count()), min(max(last, 1), s.Count())
	return s.secrets.MaskMessage(message, model.Span{Start: s.Start(first), End: s.Start(last + 1)})
}

// MaskAll hides the secrets of the whole file in a consumer's output.
func (s *Source) MaskAll(output string) string { return s.secrets.MaskAnswer(output) }

// MaskWords hides the secrets in a name or a path that was read from the file. A slip can put one there.
func (s *Source) MaskWords(text string) string { return s.secrets.MaskWords(text) }

// MaskDocument hides the secrets in what is said of a document.
func (s *Source) MaskDocument(d model.Document) model.Document {
	for _, field := range []*string{&d.APIVersion, &d.Kind, &d.Name, &d.Namespace, &d.Source} {
		*field = s.MaskWords(*field)
	}
	d.Unchecked = s.secrets.MaskMessage(d.Unchecked, model.Span{})
	return d
}

// Reveals reports whether a fix's edits stand on lines that hold a secret, or copy one.
func (s *Source) Reveals(fix *model.Fix) bool {
	for _, edit := range fix.Edits {
		for number := s.At(edit.Start); number <= s.At(edit.End); number++ {
			if len(s.Line(number).Secrets) > 0 {
				return true
			}
		}
		if s.MaskWords(edit.Text) != edit.Text {
			return true
		}
	}
	return false
}

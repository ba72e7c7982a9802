package ui

import (
	"fmt"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// tally sums up one file or several.
type tally struct {
	errors, warnings, notes int
	// fixable counts the findings that have a fix.
	fixable   int
	documents int
	// unchecked counts documents, and unreached the lines of templates, as display.LeftOut does.
	unchecked, unreached int
}

func tallyOf(report *fixer.Report) tally {
	t := tally{
		errors:    report.Count(model.Error),
		warnings:  report.Count(model.Warning),
		notes:     report.Count(model.Note),
		documents: len(report.Documents),
	}
	for i := range report.Findings {
		if fixable(&report.Findings[i]) {
			t.fixable++
		}
	}
	t.unchecked, t.unreached = display.LeftOut(report)
	return t
}

func (t *tally) add(other tally) {
	t.errors += other.errors
	t.warnings += other.warnings
	t.notes += other.notes
	t.fixable += other.fixable
	t.documents += other.documents
	t.unchecked += other.unchecked
	t.unreached += other.unreached
}

func (t tally) hasProblems() bool { return t.errors+t.warnings > 0 }

func (t tally) hasGaps() bool { return t.unchecked+t.unreached > 0 }

// words never lead with "no problems" where something was not checked.
func (t tally) words() string {
	found := display.Tally(t.errors, t.warnings, t.notes)
	switch {
	case t.hasProblems() || !t.hasGaps():
		return found
	case t.unchecked == 0:
		return fmt.Sprintf("%s not checked; %s in the rest", display.Count(t.unreached, "line"), found)
	case t.unchecked == t.documents && t.notes == 0:
		return "not checked in full; nothing found"
	case t.unchecked == t.documents:
		return "not checked in full; " + found
	}
	return fmt.Sprintf("%d of %d not checked; %s in the rest", t.unchecked, t.documents, found)
}

// line writes the tally in the colour of the worst in it.
func (t tally) line(s *styles) line {
	colour := s.good
	switch {
	case t.errors > 0:
		colour = s.bad
	case t.warnings > 0:
		colour = s.warn
	case t.hasGaps():
		colour = paint{}
	case t.notes > 0:
		colour = s.note
	}
	return line{{t.words(), colour}}
}

// signs is the tally in a few characters, for a row of a list.
func (t tally) signs(s *styles) line {
	var signs line
	if t.errors > 0 {
		signs = append(signs, piece{fmt.Sprintf(" %dE", t.errors), s.bad})
	}
	if t.warnings > 0 {
		signs = append(signs, piece{fmt.Sprintf(" %dW", t.warnings), s.warn})
	}
	switch {
	case signs != nil || t.documents == 0:
		return signs
	case t.hasGaps():
		return line{s.signOf(model.StatusNotChecked)}
	case t.notes > 0:
		return line{{fmt.Sprintf(" %dN", t.notes), s.note}}
	}
	return line{s.signOf(model.StatusOK)}
}

// statusOf is a document's status, except that a template with lines that no values reach is not shown as ok.
func statusOf(document model.Document) model.Status {
	if document.Unchecked != "" {
		return max(document.Status, model.StatusNotChecked)
	}
	return document.Status
}

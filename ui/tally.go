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
	fixable              int
	documents, unchecked int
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
	for i := range report.Documents {
		if report.Documents[i].Status == model.StatusNotChecked {
			t.unchecked++
		}
	}
	return t
}

func (t *tally) add(other tally) {
	t.errors += other.errors
	t.warnings += other.warnings
	t.notes += other.notes
	t.fixable += other.fixable
	t.documents += other.documents
	t.unchecked += other.unchecked
}

func (t tally) hasProblems() bool { return t.errors+t.warnings > 0 }

// words never lead with "no problems" where something was not checked.
func (t tally) words() string {
	found := display.Tally(t.errors, t.warnings, t.notes)
	switch {
	case t.hasProblems() || t.unchecked == 0:
		return found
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
	case t.unchecked > 0:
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
	case t.unchecked > 0:
		return line{s.signOf(model.StatusNotChecked)}
	case t.notes > 0:
		return line{{fmt.Sprintf(" %dN", t.notes), s.note}}
	}
	return line{s.signOf(model.StatusOK)}
}

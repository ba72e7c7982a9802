package fixer

import (
	"slices"

	"github.com/yamend/yamend/model"
)

// Session is the history of one file while a person works on it. It is a value: each
// method returns a new session, so that one can be worked on while another is drawn.
type Session struct {
	// Saved is the file as it is on disk.
	Saved model.File
	steps []step
	// current indexes the step in force; those after it were undone.
	current int
}

type step struct {
	report  *Report
	applied []Applied
}

// NewSession starts from the report of a file as it was loaded.
func NewSession(report *Report) Session {
	return Session{Saved: report.File, steps: []step{{report: report}}}
}

// Report returns the report of the file with every accepted fix made.
func (s Session) Report() *Report { return s.steps[s.current].report }

// Changed reports whether the file differs from the one on disk.
func (s Session) Changed() bool { return s.Report().File != s.Saved }

// Accept records a new state of the file and the fixes that led to it. It forgets what was undone.
func (s Session) Accept(report *Report, applied []Applied) Session {
	s.steps = append(slices.Clip(s.steps[:s.current+1]), step{report, applied})
	s.current++
	return s
}

// Undo steps back, and reports whether it could.
func (s Session) Undo() (Session, bool) { return s.move(-1) }

// Redo steps forward again, and reports whether it could.
func (s Session) Redo() (Session, bool) { return s.move(1) }

func (s Session) move(by int) (Session, bool) {
	if s.current+by < 0 || s.current+by >= len(s.steps) {
		return s, false
	}
	s.current += by
	return s, true
}

// Rechecked replaces the current report with another of the same text, as for another consumer.
func (s Session) Rechecked(report *Report) Session {
	s.steps = slices.Clone(s.steps)
	s.steps[s.current].report = report
	return s
}

// Unsaved lists the fixes accepted since the file was last as it is on disk.
func (s Session) Unsaved() []Applied {
	first := s.current
	for first > 0 && s.steps[first].report.File != s.Saved {
		first--
	}
	var applied []Applied
	for _, step := range s.steps[first+1 : s.current+1] {
		applied = append(applied, step.applied...)
	}
	return applied
}

package rule

import "github.com/yamend/yamend/fixer/internal/link"

// Links is what a link check is handed: the objects that are applied together. It reports on those in Own.
// They may be a file's or may have been built, so a rule names words of objects, and the engine finds their lines.
type Links struct {
	link.Group
	Problems []LinkProblem
}

// LinkProblem is a reference that leads nowhere.
type LinkProblem struct {
	At            link.At
	Message, Help string
	// Other is the other end, and OtherIs says what that is.
	Other   link.At
	OtherIs string
	// Rewrites are alternatives, best first. All are for review, since either end could be the wrong one.
	Rewrites []Rewrite
}

// Rewrite gives a key or a scalar another text.
type Rewrite struct {
	At   link.At
	Text string
	// IsNumber is true where the text is to be written as a number.
	IsNumber bool
}

// Report records a problem, unless its word is yet to be filled in.
func (l *Links) Report(problem LinkProblem) {
	if !HasVariable(problem.At.Text) && !HasVariable(problem.Other.Text) {
		l.Problems = append(l.Problems, problem)
	}
}

package rule

import (
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Problem is one occurrence of a fault. Its offsets are those of the text that the rule was given.
type Problem struct {
	model.Span
	// Message is a lower-case statement of the cause. Help says what to do where no fix does it.
	Message, Help string
	// Fixes are alternatives, best first.
	Fixes []*Fix
	// Effects, if set, stand in for the rule's.
	Effects []Effect
	// PassedTo, if set, is the program that the file's consumer hands this text on to, in the releases that count.
	// The effects are then weighed for that program.
	PassedTo model.Target
	// Unconfirmed is true where the effects rest on a release's source alone, or on a default that a cluster may
	// have changed. It is then no more than a warning.
	Unconfirmed bool
	// Askable is true where the span is a value that only the author knows.
	Askable bool
	// MayMeanOther is true where even a change of letter case is a guess, and so for review.
	MayMeanOther bool
	// Missing, if set, is the path of the required field that is absent, for the consumer's message.
	Missing string
	// Tentative is true where the file may yet be completed by another program,
	// so that it is an error only under --for.
	Tentative bool
	// Formerly, if set, is the rule that reported this fault in an earlier release of yamend.
	// To ignore that rule still ignores the fault.
	Formerly string
}

// Fix is a repair, with the claims that the engine proves before anyone sees it.
type Fix struct {
	Title string
	Safe  bool
	// Change is relative to the text that the rule was given.
	Change tree.Change
	// Parts are a file rule's changes within documents.
	Parts []Part
	// Cosmetic is true where only comments, markers or a guard change.
	Cosmetic bool
	// Since is the first release that takes the result, where older ones do not.
	Since   model.Release
	Recode  bool
	Remarks []string
	// Rereads is true for a repair of syntax. It claims no nodes, since the text is read anew.
	Rereads bool
	// Unwraps is true where the words that the fix removes are a wrapper that was recognised, and no data.
	Unwraps bool
	// Converts is true where the fix takes an object to another API version.
	Converts bool
}

// Part is a change within one document of a file.
type Part struct {
	Piece  *Piece
	Change tree.Change
	// Gone is true where the fix's other edits remove the document or merge it into another.
	Gone bool
}

// Safe offers the one plausible repair.
func Safe(title string, change tree.Change) []*Fix { return Offer(true, title, change) }

// Review offers a repair that a person must see first.
func Review(title string, change tree.Change) []*Fix { return Offer(false, title, change) }

// Offer offers a repair that is safe on a condition.
func Offer(safe bool, title string, change tree.Change) []*Fix {
	return []*Fix{{Title: title, Safe: safe, Change: change}}
}

// Cosmetic offers a repair of comments, markers or a guard.
func Cosmetic(safe bool, title string, change tree.Change) []*Fix {
	return []*Fix{{Title: title, Safe: safe, Change: change, Cosmetic: true}}
}

// Reporter collects a rule's problems.
type Reporter struct{ problems []Problem }

// Report records a problem.
func (r *Reporter) Report(problem Problem) { r.problems = append(r.problems, problem) }

// Take hands over the problems that were reported since it was last called. The engine calls it after each rule.
func (r *Reporter) Take() []Problem {
	taken := r.problems
	r.problems = nil
	return taken
}

// Package rule says what a rule is, and what each stage hands it.
//
// A rule is a manual and one or more checks. Each check belongs to a stage: see stage.go. The engine
// runs the stages in order, so no rule depends on its place in a list. A rule reports problems and proposes
// fixes. How grave a problem is, and whether a fix holds, is for the engine to decide.
package rule

import (
	"strings"

	"github.com/yamend/yamend/model"
)

// Rule is a kind of fault: its manual, and the checks that find it.
type Rule struct {
	// Name is public and never changes. It names the fault, in kebab-case.
	Name string
	// Summary is one line, and Explanation a paragraph.
	Summary, Explanation string
	// Effects say what the fault does to each consumer.
	Effects []Effect
	Example Example

	// Checks find the fault. Most rules have one.
	Checks []Check
	// SelfContained is true where the rule judges one key or value alone, or the header. Only such a rule
	// can speak of a document with encrypted values: another might compare a plain value with a ciphertext.
	SelfContained bool
	// Validates is true where the API server finds the fault only as it validates an object that it has decoded.
	// It leaves some places out of that: see AsValidated.
	Validates bool
	// Respells is true where the fixes only say the same in other words. One that changes what a kustomization
	// builds is then withdrawn.
	Respells bool
	// HasFixedNames is true where the rule's fixes take their words from a closed set, such as the flags of a program.
	// A slip of letter case alone then has a safe fix, if the consumer refuses it.
	HasFixedNames bool
}

// InternalError stands for a rule that failed. The engine reports it.
var InternalError = &Rule{
	Name:    "internal-error",
	Summary: "One of yamend's checks failed on a document.",
	Explanation: "That check is missing for that document, and every other ran as usual. " +
		"It is a bug in yamend, worth a report.",
	Effects:       []Effect{Misreads(Everyone)},
	SelfContained: true,
}

// Example is a file with the fault, and the same file as `fix --all` leaves it.
type Example struct {
	// For is the value of --for, and Path the file's name where that matters.
	For, Path string
	Bad       string
	// The fix turns Was into Becomes. Both are empty where only the author can mend the fault.
	Was, Becomes string
	// Beside holds other files by name.
	Beside map[string]string
	// OnNode is true where the file is held against a machine, whose files are those beside it.
	OnNode bool
	// IsValues is true where the file is given to the chart beside it with -f.
	IsValues bool
	// Encoding is how Bad is stored.
	Encoding model.Encoding
}

// Good returns the mended file.
func (e Example) Good() string { return strings.Replace(e.Bad, e.Was, e.Becomes, 1) }

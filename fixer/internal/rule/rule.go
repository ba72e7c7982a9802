// Package rule says what a rule is, and what it is given.
package rule

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Rule is a kind of fault: its manual, and a pure function that finds it.
type Rule struct {
	// Name is public and never changes. It names the fault, in kebab-case.
	Name string
	// Summary is one line, and Explanation a paragraph.
	Summary, Explanation string
	// Effects say what the fault does to each consumer.
	Effects []Effect
	Example Example

	// Hides is true where the fault keeps other parts of the file from being checked.
	Hides bool
	// Damage is the cause that the layout search reports under this rule's name, if any.
	Damage layout.Cause

	// Text checks a file before it is cut. The rest is checked as its fix would leave it.
	Text func(*File)
	// Early checks a parsed document before the layout search, which leaves a document with claims alone.
	Early func(*Document)
	// Document checks one document.
	Document func(*Document)
	// File checks the cuts, the documents together, and through File.Project what surrounds them.
	File func(*File)
	// Template checks a chart's template, and Terraform a .tf file.
	Template, Terraform func(*File)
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
	// Encoding is how Bad is stored.
	Encoding model.Encoding
}

// Good returns the mended file.
func (e Example) Good() string { return strings.Replace(e.Bad, e.Was, e.Becomes, 1) }

// Effect is what a fault does to some releases of a consumer.
type Effect struct {
	// Consumer is empty for every reader of YAML.
	Consumer model.Consumer
	// From and To bound the releases. A zero end is open.
	From, To model.Release
	// Severity is Error where the consumer refuses the file or loses an object.
	Severity model.Severity
	// Says holds the consumer's own messages, with "…" for the parts that vary.
	Says []string
	// Decodes is true where the consumer trips on an object's fields, and so only on the kinds that it owns.
	Decodes bool
	// Routine is true where correct files have the fault as a rule, so it is shown only under --for.
	Routine bool
}

// Refuses is the effect of a consumer that refuses the file, or loses part of it.
func Refuses(consumer model.Consumer, says ...string) Effect {
	return Effect{Consumer: consumer, Severity: model.Error, Says: says}
}

// Misreads is the effect of a consumer that accepts the file, but hardly as it was meant.
func Misreads(consumer model.Consumer, says ...string) Effect {
	return Effect{Consumer: consumer, Severity: model.Warning, Says: says}
}

// Rejects is the effect of a consumer that refuses an object of its own kinds. For kubectl, that is the API server's verdict.
func Rejects(consumer model.Consumer, says ...string) Effect {
	return Effect{Consumer: consumer, Severity: model.Error, Says: says, Decodes: true}
}

// Tolerates is the effect of a consumer that accepts an object of its own kinds, wrong as it is.
func Tolerates(consumer model.Consumer, says ...string) Effect {
	return Effect{Consumer: consumer, Severity: model.Warning, Says: says, Decodes: true}
}

// Everyone stands for every reader of YAML.
const Everyone model.Consumer = ""

// Between narrows an effect to some releases.
func (e Effect) Between(from, to model.Release) Effect {
	e.From, e.To = from, to
	return e
}

// OnlyWhenAsked marks an effect as Routine.
func (e Effect) OnlyWhenAsked() Effect {
	e.Routine = true
	return e
}

// Saying returns the effect with one of its messages, or any other, as the one to show.
func (e Effect) Saying(message string) Effect {
	e.Says = []string{message}
	return e
}

// Problem is one occurrence of a fault. Its offsets are those of the text that the rule was given.
type Problem struct {
	model.Span
	// Message is a lower-case statement of the cause. Help says what to do where no fix does it.
	Message, Help string
	// Fixes are alternatives, best first.
	Fixes []*Fix
	// Effects, if set, stand in for the rule's.
	Effects []Effect
	// Askable is true where the span is a value that only the author knows.
	Askable bool
	// Tentative is true where the file may yet be completed by another program, so that it is an error only under --for.
	Tentative bool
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

// Show puts text from the file into a message, cut short if it is long.
func Show(text string) string {
	const longest = 60
	if line, _, more := strings.Cut(text, "\n"); more || len(line) > longest {
		text = strings.ToValidUTF8(line[:min(len(line), longest)], "") + "..."
	}
	return "`" + text + "`"
}

// OneOf lists alternatives in a message.
func OneOf(words []string) string {
	const most = 12
	shown := make([]string, min(len(words), most))
	for i := range shown {
		shown[i] = Show(words[i])
	}
	switch {
	case len(words) > most:
		return strings.Join(shown, ", ") + " and others"
	case len(shown) < 2:
		return strings.Join(shown, "")
	}
	return strings.Join(shown[:len(shown)-1], ", ") + " or " + shown[len(shown)-1]
}

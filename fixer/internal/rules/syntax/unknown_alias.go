package syntax

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const (
	// mostMissingAnchors bounds the names that get suggestions in one document, since each costs a pass over it.
	// Every alias is still reported.
	mostMissingAnchors = 20
	// mostAnchorFixes is as many alternatives as a person will weigh.
	mostAnchorFixes = 4
)

// UnknownAlias finds an alias that names no anchor.
var UnknownAlias = &rule.Rule{
	Name:    "unknown-alias",
	Summary: "An alias names no anchor of its document.",
	Explanation: "An anchor ends with its document, and must come before its alias. Every fix is for review. " +
		"It mends an anchor that is misspelt, glued to its value, written with `*`, or below its alias; " +
		"or it puts the anchor on the earlier value that the alias's name and key point to; " +
		"or it copies what a comment or an earlier document anchored; or it quotes a `*` that was meant as text. " +
		"Where the likeliest cause is on another line than the alias, that line is reported too.",
	Effects: unparsable("unknown anchor '…' referenced", "reference to undefined anchor"),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `  labels: &team
    team: shop
  annotations: *taem
`,
		Was:     "*taem",
		Becomes: "*team",
	},
	Checks: []rule.Check{rule.FileCheck{Run: findUnknownAliases}},
}

// anchored is a value with an anchor, in its document.
type anchored struct {
	document *rule.Document
	node     *tree.Node
}

// missingAnchor is a name that some aliases of a document use before any anchor has it.
type missingAnchor struct {
	*rule.Document
	name string
	// aliases are in the order of the text. A guess mends them all.
	aliases []*tree.Node
	// earlier is the value that has the anchor in an earlier document, if any.
	earlier anchored
}

// anchorGuess is one account of why an anchor is missing, with the change that follows from it.
type anchorGuess struct {
	title  string
	change tree.Change
	// cause says what is wrong at place. It is empty where the aliases themselves are at fault.
	cause string
	place model.Span
}

func findUnknownAliases(f *rule.File) {
	if !slices.ContainsFunc(f.Pieces, func(p *rule.Piece) bool { return p.Dangling }) {
		return
	}
	earlier := map[string]anchored{}
	for _, p := range f.Pieces {
		if !p.Dangling && !strings.Contains(f.Text[p.Start:p.End], "&") {
			continue
		}
		d := f.Open(p)
		for i, missing := range missingAnchors(d) {
			missing.earlier = earlier[missing.name]
			var guesses []anchorGuess
			if i < mostMissingAnchors {
				guesses = missing.guesses()
			}
			missing.report(f, p, guesses)
		}
		reportStarredAnchors(f, p)
		for _, n := range d.Nodes {
			if n.Anchor() != "" {
				earlier[n.Anchor()] = anchored{d, n}
			}
		}
	}
}

// missingAnchors groups a document's dangling aliases by name.
func missingAnchors(d *rule.Document) []*missingAnchor {
	var all []*missingAnchor
	byName := map[string]*missingAnchor{}
	for _, n := range d.Dangling {
		if n.Kind != tree.Alias {
			continue
		}
		if byName[n.Value] == nil {
			byName[n.Value] = &missingAnchor{Document: d, name: n.Value}
			all = append(all, byName[n.Value])
		}
		byName[n.Value].aliases = append(byName[n.Value].aliases, n)
	}
	return all
}

// report gives each alias a finding, and one to the place of the likeliest cause. They share their fixes.
func (m *missingAnchor) report(f *rule.File, p *rule.Piece, guesses []anchorGuess) {
	problem := rule.Problem{
		Message: "no anchor " + m.anchor() + " stands above this alias",
		Help:    "define the anchor above, or write the value out",
		Fixes:   guessedFixes(p, guesses),
	}
	if m.earlier.node != nil {
		problem.Message = "the anchor " + m.anchor() + " belongs to an earlier document, and ends with it"
	}
	for _, alias := range m.aliases {
		problem.Span = p.At(m.Span(alias))
		f.Report(problem)
	}
	if len(guesses) > 0 && guesses[0].cause != "" {
		problem.Span = p.At(guesses[0].place)
		problem.Message = guesses[0].cause
		f.Report(problem)
	}
}

// anchor and alias spell the name for a message.
func (m *missingAnchor) anchor() string { return rule.Show("&" + m.name) }
func (m *missingAnchor) alias() string  { return rule.Show("*" + m.name) }

// guessedFixes offers the best guesses, each once.
func guessedFixes(p *rule.Piece, guesses []anchorGuess) []*rule.Fix {
	var fixes []*rule.Fix
	for _, guess := range guesses {
		isRepeat := slices.ContainsFunc(fixes, func(fix *rule.Fix) bool {
			return slices.Equal(fix.Parts[0].Change.Edits, guess.change.Edits)
		})
		if !isRepeat && len(fixes) < mostAnchorFixes {
			fixes = append(fixes, &rule.Fix{Title: guess.title, Parts: []rule.Part{p.Change(guess.change)}})
		}
	}
	return fixes
}

// reportStarredAnchors reports each `*name` that has a value of its own, as only an anchor may.
func reportStarredAnchors(f *rule.File, p *rule.Piece) {
	d := f.Open(p)
	used := usedAnchors(d)
	for _, n := range d.Dangling {
		if n.Kind == tree.Alias {
			continue
		}
		guesses := []anchorGuess{{
			title:  "write " + rule.Show("&"+n.Anchor()),
			change: tree.Splice(n.Start, n.Start+len("*"), "&").Touching(n),
		}}
		end := d.Span(n).End
		text := d.Text[n.Start:end]
		// With no alias to use it, the star is more likely the first character of some text.
		isPlainLine := n.Kind == tree.Scalar && n.Style == tree.Plain && !strings.Contains(text, "\n")
		if !used[n] && isPlainLine {
			quote := tree.Splice(n.Start, end, tree.Quote(text)).Touching(n)
			guesses = slices.Insert(guesses, 0, anchorGuess{title: quoteTitle, change: quote})
		}
		f.Report(rule.Problem{
			Span:    p.At(model.Span{Start: n.Start, End: n.Start + len("*") + len(n.Anchor())}),
			Message: rule.Show("*"+n.Anchor()) + " names no anchor, and has a value of its own as only an anchor may",
			Fixes:   guessedFixes(p, guesses),
		})
	}
}

// usedAnchors returns the values that some alias refers to.
func usedAnchors(d *rule.Document) map[*tree.Node]bool {
	used := map[*tree.Node]bool{}
	for _, n := range d.Nodes {
		if n.Target != nil {
			used[n.Target] = true
		}
	}
	return used
}

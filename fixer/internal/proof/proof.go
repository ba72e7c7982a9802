// Package proof is the one prover. Every fix passes through it before anyone sees the fix, whatever
// kind of rule proposed it and whatever language the text is in.
//
// The prover makes the fix on a copy of the text, has the copy checked again, and compares. A fix
// fails, and is withdrawn, unless all of this holds:
//
//   - its edits fit the text, lose no comment, and change no `${VARIABLE}`;
//   - no more of the text is unreadable than before, and a repair of syntax leaves it readable;
//   - its finding is gone;
//   - the data has changed only where the fix says that it does, and JSON is still JSON;
//   - it has caused no new finding as grave as its own. One that was only hidden does not count.
//
// A fix that passes may still lose its claim to be safe: where it deletes a word from text whose data
// cannot be compared, changes what an alias gives, causes a lesser finding, or converts an object into
// one that is still refused.
//
// Checking a copy costs as much as checking the text did. So as many fixes as fit together are tried
// on one copy, and only a batch that fails is cut in half and tried again.
package proof

import (
	"slices"
	"sync"

	"github.com/yamend/yamend/fixer/internal/envsubst"
	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Finding is a finding whose fixes may be yet to be proved.
type Finding struct {
	model.Finding
	// Proposals are the fixes as the rule gave them. Prove turns those that hold into Fixes.
	Proposals []*rule.Fix
	// Stage is where it was found.
	Stage rule.Stage
	// ByCustomSchema is true where it rests on the schema of a custom resource, which may make it a mere warning.
	ByCustomSchema bool
	// Formerly is as the rule gave it.
	Formerly string
}

// State is what a check makes of a text.
type State struct {
	Findings  []Finding
	Documents []Document
}

// Document is a part of a text that is read by itself.
type Document struct {
	model.Span
	// Unreadable is true where it does not parse to its end.
	Unreadable bool
	// Opaque is true where it is not read as data at all, as a template is not.
	Opaque bool
	// Digest sums up its data. It is 0 where there is none to compare.
	Digest uint64
	// Tree parses it. It is only called where there is a digest.
	Tree func() *tree.Tree
}

// Subject is a text whose fixes are to be proved.
type Subject struct {
	Text string
	// Before is the check of the text as it is. The proposals of its findings are those to prove.
	Before State
	// Check checks a copy in the same way. Recoded is true where the copy is to be saved as plain UTF-8.
	Check func(text string, recoded bool) State
	// StandIns mend the text as far as it must be mended to be read at all. Each is made along
	// with every batch, unless that batch has a fix of its own for the same place.
	StandIns []StandIn
}

// StandIn is the likeliest repair of one damaged place.
type StandIn struct {
	model.Span
	Edits []model.Edit
}

// verdict is what becomes of a fix. A greater one is worse.
type verdict uint8

const (
	holds verdict = iota
	needsReview
	fails
)

// candidate is a proposed fix, with the findings that it must make go away.
type candidate struct {
	proposal *rule.Fix
	fix      *model.Fix
	mends    []*Finding
	// rank is its place among the alternatives for its first finding.
	rank    int
	verdict verdict
}

// The prover may check fewestTrials copies of any text, and more as long as they have no more than
// trialBytes in all. That bounds its work by a multiple of the check's. A fix that is not reached is withdrawn.
const (
	fewestTrials  = 12
	trialBytes    = 8 << 20
	trialOverhead = 1000
)

type prover struct {
	Subject
	trialsLeft int
	// earlier finds the findings of the text as it is. It is made on first use.
	earlier *findingIndex
	// comments returns those of the text. They are looked for once, and only if a fix may remove one.
	comments func() []model.Span
	// variables returns those of the text, in order.
	variables func() []envsubst.Variable
}

// Prove gives each finding of a subject those of its proposals that hold, as Fixes.
func Prove(subject Subject) {
	candidates := candidatesOf(subject.Before.Findings)
	p := prover{Subject: subject, trialsLeft: fewestTrials + trialBytes/(len(subject.Text)+trialOverhead)}
	p.comments = sync.OnceValue(func() []model.Span { return commentsOf(subject.Text) })
	p.variables = sync.OnceValue(func() []envsubst.Variable { return envsubst.Find(subject.Text) })
	var waiting []*candidate
	for _, c := range candidates {
		if !p.isIdle(c.fix) && p.keepsComments(c.fix.Edits) && p.keepsVariables(c.fix.Edits) {
			waiting = append(waiting, c)
		}
	}
	for len(waiting) > 0 && p.trialsLeft > 0 {
		var batch []*candidate
		batch, waiting = nextBatch(waiting)
		// The safe fixes are often made alone, so none may lean on one that is for review.
		safe := slices.DeleteFunc(slices.Clone(batch), func(c *candidate) bool { return !c.fix.Safe })
		others := slices.DeleteFunc(batch, func(c *candidate) bool { return c.fix.Safe })
		p.bisect(p.bisect(nil, safe), others)
	}
	p.release(candidates)
}

// isIdle reports whether a fix leaves the text as it is. Beside the repairs of other damage, one such could seem to help.
func (p *prover) isIdle(fix *model.Fix) bool {
	growth, first, last := 0, len(p.Text), 0
	for _, edit := range fix.Edits {
		growth += len(edit.Text) - (edit.End - edit.Start)
		first, last = min(first, edit.Start), max(last, edit.End)
	}
	if fix.Recode || growth != 0 || first < 0 || last > len(p.Text) {
		return false
	}
	// Only the stretch with the edits is compared, since a large text may have a great many fixes.
	stretch := p.Text[min(first, last):last]
	edited, err := model.Apply(stretch, tree.Change{Edits: fix.Edits}.Shifted(-first).Edits)
	return err == nil && edited == stretch
}

func candidatesOf(findings []Finding) []*candidate {
	var all []*candidate
	byProposal := map[*rule.Fix]*candidate{}
	for i := range findings {
		for rank, proposal := range findings[i].Proposals {
			c := byProposal[proposal]
			if c == nil {
				c = &candidate{proposal: proposal, fix: fixOf(proposal), rank: rank, verdict: fails}
				byProposal[proposal] = c
				all = append(all, c)
			}
			c.mends = append(c.mends, &findings[i])
		}
		findings[i].Proposals = nil
	}
	return all
}

func fixOf(proposal *rule.Fix) *model.Fix {
	fix := &model.Fix{Title: proposal.Title, Safe: proposal.Safe, Recode: proposal.Recode, Remarks: proposal.Remarks}
	for _, part := range proposal.Parts {
		fix.Edits = append(fix.Edits, part.Change.Shifted(part.Piece.Start).Edits...)
	}
	// After the parts, so that a document that is appended follows what is added to the last one.
	fix.Edits = append(fix.Edits, proposal.Change.Edits...)
	return fix
}

// nextBatch picks the fixes that can be made together.
// Two alternatives for one finding never can, even where their bytes could.
func nextBatch(waiting []*candidate) (batch, rest []*candidate) {
	var taken offsets.Footprint
	served := map[*Finding]bool{}
	for _, c := range waiting {
		if !served[c.mends[0]] && taken.Add(c.fix.Edits) {
			served[c.mends[0]] = true
			batch = append(batch, c)
		} else {
			rest = append(rest, c)
		}
	}
	return batch, rest
}

// bisect judges a batch on top of the fixes that were accepted before it, and returns all that are accepted then.
// So two fixes that are each sound, but not together, are never both offered.
func (p *prover) bisect(accepted, batch []*candidate) []*candidate {
	if p.trialsLeft == 0 || len(batch) == 0 {
		return accepted
	}
	p.trialsLeft--
	all := slices.Concat(accepted, batch)
	result := p.try(all, batch)
	for _, c := range batch {
		c.verdict = min(c.verdict, result)
	}
	anySafe := slices.ContainsFunc(batch, func(c *candidate) bool { return c.fix.Safe })
	if len(batch) > 1 && (result == fails || result == needsReview && anySafe) {
		half := len(batch) / 2
		return p.bisect(p.bisect(accepted, batch[:half]), batch[half:])
	}
	if result != holds {
		return accepted
	}
	return all
}

// release hands each fix that holds to its findings. Only a finding's first choice can be safe:
// where that failed, the next is no longer what the evidence was for.
func (p *prover) release(candidates []*candidate) {
	for _, c := range candidates {
		if c.verdict == fails {
			continue
		}
		c.fix.Safe = c.fix.Safe && c.verdict == holds && c.rank == 0 && !p.deletesWord(c)
		for _, mended := range c.mends {
			mended.Fixes = append(mended.Fixes, c.fix)
		}
	}
}

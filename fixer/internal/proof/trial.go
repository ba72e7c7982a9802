package proof

import (
	"slices"
	"sort"

	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/model"
)

// trial is a copy of the text with some fixes made, and its check.
type trial struct {
	*prover
	// made are all the fixes in the copy, and judged those of them that the verdict is for.
	made, judged []*candidate
	// edits are those of the fixes that were made, without the stand-ins.
	edits []model.Edit
	// through relates the text to the copy.
	through offsets.Map
	text    string
	after   State
}

// try makes some fixes on a copy, and puts that to every guard.
func (p *prover) try(made, judged []*candidate) verdict {
	t := trial{prover: p, made: made, judged: judged}
	recoded := false
	for _, c := range made {
		t.edits = append(t.edits, c.fix.Edits...)
		recoded = recoded || c.fix.Recode
	}
	edits := slices.Concat(t.edits, t.standInEdits())
	text, err := model.Apply(p.Text, edits)
	if err != nil {
		return fails
	}
	t.text, t.through, t.after = text, offsets.Through(edits), p.Check(text, recoded)
	worst := holds
	guards := []func() verdict{
		t.staysReadable, t.mendsFindings, t.keepsData, t.keepsJSON, t.causesNothing, t.isAccepted,
	}
	for _, guard := range guards {
		worst = max(worst, guard())
		if worst == fails {
			break
		}
	}
	return worst
}

// standInEdits returns the stand-ins for the places that the fixes in hand do not mend themselves.
func (t *trial) standInEdits() []model.Edit {
	if len(t.StandIns) == 0 {
		return nil
	}
	var mended []int
	for _, c := range t.made {
		mended = append(mended, c.mends[0].Start)
	}
	slices.Sort(mended)
	var taken offsets.Footprint
	taken.Add(t.edits)
	var edits []model.Edit
	for _, standIn := range t.StandIns {
		next := sort.SearchInts(mended, standIn.Start)
		isMended := next < len(mended) && mended[next] <= standIn.End
		if !isMended && taken.Add(standIn.Edits) {
			edits = append(edits, standIn.Edits...)
		}
	}
	return edits
}

func failsUnless(sound bool) verdict {
	if sound {
		return holds
	}
	return fails
}

// staysReadable fails a fix that breaks a document, and a repair of syntax that leaves one broken.
func (t *trial) staysReadable() verdict {
	allowed := countUnreadable(t.Before.Documents)
	if slices.ContainsFunc(t.made, func(c *candidate) bool { return c.proposal.Rereads }) {
		allowed = 0
	}
	return failsUnless(countUnreadable(t.after.Documents) <= allowed)
}

func countUnreadable(documents []Document) (count int) {
	for _, document := range documents {
		if document.Unreadable {
			count++
		}
	}
	return count
}

// isAccepted doubts a conversion whose object still has an error, of whatever cause. Only an object
// that the server takes shows that nothing was lost on the way.
func (t *trial) isAccepted() verdict {
	var errors []int
	for _, found := range t.after.Findings {
		if found.Severity == model.Error {
			errors = append(errors, found.Start)
		}
	}
	slices.Sort(errors)
	for _, c := range t.judged {
		if !c.proposal.Converts {
			continue
		}
		document := documentAt(t.after.Documents, t.through.SpanForward(c.mends[0].Span).Start)
		next := sort.SearchInts(errors, document.Start)
		if next < len(errors) && errors[next] < document.End {
			return needsReview
		}
	}
	return holds
}

// documentAt returns the document that holds an offset, or else the next one, or else the last.
func documentAt(documents []Document, at int) Document {
	index := sort.Search(len(documents), func(i int) bool { return documents[i].End > at })
	return documents[min(index, len(documents)-1)]
}

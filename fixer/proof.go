package fixer

import (
	"slices"
	"sort"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// candidate is a proposed fix, with the findings that it must make go away.
type candidate struct {
	proposal *rule.Fix
	fix      *model.Fix
	mends    []*finding
	proved   bool
}

func candidatesOf(found []finding) []*candidate {
	var all []*candidate
	byProposal := map[*rule.Fix]*candidate{}
	for i := range found {
		for _, proposal := range found[i].proposals {
			c := byProposal[proposal]
			if c == nil {
				c = &candidate{proposal: proposal, fix: &model.Fix{Title: proposal.Title, Safe: proposal.Safe, Recode: proposal.Recode, Remarks: proposal.Remarks}}
				for _, part := range proposal.Parts {
					c.fix.Edits = append(c.fix.Edits, part.Change.Shifted(part.Piece.Start).Edits...)
				}
				// After the parts, so that a document that is appended follows what is added to the last one.
				c.fix.Edits = append(c.fix.Edits, proposal.Change.Edits...)
				byProposal[proposal], all = c, append(all, c)
			}
			c.mends = append(c.mends, &found[i])
		}
		found[i].proposals = nil
	}
	return all
}

// release hands each proved fix to its findings. Where the best reading failed, the next is no longer the only one.
func release(candidates []*candidate) {
	failed := map[*finding]bool{}
	for _, c := range candidates {
		for _, found := range c.mends {
			if !c.proved {
				failed[found] = true
			} else if found.Fixes = append(found.Fixes, c.fix); failed[found] {
				c.fix.Safe = false
			}
		}
	}
}

// eachProposal proves fixes one by one, with a test that is cheap.
func eachProposal(found []finding, holds func(*rule.Fix) bool) {
	candidates := candidatesOf(found)
	for _, c := range candidates {
		c.proved = holds(c.proposal)
	}
	release(candidates)
}

// prove tries as many fixes as fit together in one copy of a text, and bisects a batch that fails.
// The work is capped at a multiple of the text's size; a fix that is not reached by then is withdrawn.
func prove(text string, found []finding, holds func(batch []*candidate, after string, edits []model.Edit) bool) {
	candidates := candidatesOf(found)
	tries := 12 + (8<<20)/(len(text)+1000)
	var bisect func(batch []*candidate)
	bisect = func(batch []*candidate) {
		if tries--; tries < 0 {
			return
		}
		var edits []model.Edit
		for _, c := range batch {
			edits = append(edits, c.fix.Edits...)
		}
		if after, err := model.Apply(text, edits); err == nil && keepsComments(text, edits) && holds(batch, after, edits) {
			for _, c := range batch {
				c.proved = true
			}
		} else if len(batch) > 1 {
			bisect(batch[:len(batch)/2])
			bisect(batch[len(batch)/2:])
		}
	}
	for waiting := candidates; len(waiting) > 0 && tries > 0; {
		var taken footprint
		var batch, rest []*candidate
		for _, c := range waiting {
			// Two alternatives for one finding never go together, even where their bytes would.
			if taken.claim(c.fix.Edits) && (len(batch) == 0 || batch[len(batch)-1].mends[0] != c.mends[0]) {
				batch = append(batch, c)
			} else {
				rest = append(rest, c)
			}
		}
		bisect(batch)
		waiting = rest
	}
	release(candidates)
}

// gone reports whether no finding of a batch is still there after its edits.
func gone(batch []*candidate, edits []model.Edit, remaining []finding) bool {
	forward := newOffsets(edits)
	slices.SortStableFunc(remaining, func(a, b finding) int { return a.Start - b.Start })
	for _, c := range batch {
		for _, mended := range c.mends {
			place := forward.edited(mended.Span)
			first := sort.Search(len(remaining), func(i int) bool { return remaining[i].Start >= place.Start })
			for _, still := range remaining[first:] {
				if still.Start >= place.End {
					break
				}
				if still.Rule == mended.Rule && (still.Start == place.Start || still.Message == mended.Message) && still.Severity >= mended.Severity {
					return false
				}
			}
		}
	}
	return true
}

func (r *run) proveDocument(d *rule.Document, found []finding) {
	if len(found) == 0 {
		return
	}
	prove(d.Text, found, func(batch []*candidate, text string, edits []model.Edit) bool {
		after, err := rule.Read(r.context, text)
		if err != nil || after.Broken != nil || after.Dropped {
			return false
		}
		changes := make([]tree.Change, len(batch))
		for i, c := range batch {
			changes[i] = c.proposal.Change
		}
		return (d.Root == nil || tree.Keeps(d.Root, after.Root, tree.Join(changes...))) && gone(batch, edits, r.documentRules(after, false))
	})
}

func (r *run) proveFile(text string, encoding model.Encoding, before outcome, found []finding) {
	file := &rule.File{Context: r.context, Text: text}
	prove(text, found, func(batch []*candidate, text string, edits []model.Edit) bool {
		changed, recoded := map[*rule.Piece]bool{}, encoding
		changes := map[*rule.Piece]tree.Change{}
		for _, c := range batch {
			if c.fix.Recode {
				recoded = model.Encoding{}
			}
			for _, part := range c.proposal.Parts {
				if changed[part.Piece] = true; !part.Gone {
					changes[part.Piece] = tree.Join(changes[part.Piece], part.Change)
				}
			}
		}
		for piece, change := range changes {
			if !keepsData(file.Open(piece), change) {
				return false
			}
		}
		after := r.documents(text)
		return after.err == nil && after.broken <= before.broken && keepsDocuments(before.pieces, after.pieces, changed) &&
			gone(batch, edits, r.fileRules(text, recoded, after.pieces))
	})
}

func keepsData(d *rule.Document, change tree.Change) bool {
	text, err := model.Apply(d.Text, change.Edits)
	if err != nil {
		return false
	}
	after, err := tree.Parse(text)
	return err == nil && !after.Dropped && tree.Keeps(d.Root, after.Root, change)
}

// keepsDocuments reports whether every document that a batch does not claim is still there, in order and with its data.
func keepsDocuments(before, after []*rule.Piece, changed map[*rule.Piece]bool) bool {
	for _, piece := range before {
		if piece.Digest == 0 || piece.Hollow || changed[piece] {
			continue
		}
		match := slices.IndexFunc(after, func(other *rule.Piece) bool { return other.Digest == piece.Digest })
		if match < 0 {
			return false
		}
		after = after[match+1:]
	}
	return true
}

func (r *run) proveWhole(text string, before *outcome) {
	prove(text, before.findings, func(batch []*candidate, text string, edits []model.Edit) bool {
		after := r.whole(text)
		return after.broken <= before.broken && gone(batch, edits, after.findings)
	})
}

// keepsComments reports whether each comment that the edits remove is written again by them.
func keepsComments(text string, edits []model.Edit) bool {
	removing := slices.DeleteFunc(model.SortEdits(edits), func(edit model.Edit) bool {
		return edit.End > len(text) || edit.Start >= edit.End || !strings.Contains(text[edit.Start:edit.End], "#")
	})
	if len(removing) == 0 {
		return true
	}
	written := map[string]int{}
	for _, edit := range edits {
		for line := range strings.Lines(edit.Text) {
			for at := strings.IndexByte(line, '#'); at >= 0; at = strings.IndexByte(line, '#') {
				written[strings.TrimSpace(line[at:])]++
				line = line[at+1:]
			}
		}
	}
	for line := range outline.All(text) {
		at := line.Offset + line.Comment
		for len(removing) > 0 && removing[0].End <= at {
			removing = removing[1:]
		}
		if len(removing) == 0 {
			break
		}
		if line.Comment < len(line.Text) && removing[0].Start <= at {
			comment := strings.TrimSpace(text[at:min(removing[0].End, line.Offset+len(line.Text))])
			if written[comment]--; written[comment] < 0 {
				return false
			}
		}
	}
	return true
}

package engine

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// Two kinds of file are checked but never repaired: a template, whose text is not what the consumer will read,
// and a file that SOPS has encrypted. The rules know nothing of that. Their outcome is corrected here.

const encryptedValues = "the values that SOPS has encrypted, and what depends on them"

var errEncrypted = errors.New("a change would break this file's MAC; use `sops edit`")

// withholdFixes takes the fixes out of the outcome of such a file, and says what could not be checked.
func (r *run) withholdFixes(out *outcome) {
	switch {
	case r.context.Encrypted:
		out.findings = r.withoutCiphertexts(out)
		for i := range out.findings {
			found := &out.findings[i]
			found.Askable = false
			adviseInstead(found, "edit it with `sops edit "+r.source.Path+"`, or its MAC breaks")
		}
		for i, piece := range out.pieces {
			if !piece.Broken {
				out.unchecked[i] = strings.TrimSuffix(encryptedValues+"; "+out.unchecked[i], "; ")
			}
		}
	case r.identity.Template != "":
		for i := range out.findings {
			if len(out.findings[i].Fixes) > 0 {
				adviseInstead(&out.findings[i], "the file is "+r.identity.Template+", so make the change by hand")
			}
		}
		for i := range out.unchecked {
			out.unchecked[i] = r.identity.Template + ": check what it renders"
		}
	}
}

// adviseInstead turns a finding's best fix into help, and adds how to go about it.
func adviseInstead(f *finding, how string) {
	if len(f.Fixes) > 0 {
		f.Help = f.Fixes[0].Title
	}
	f.Help, f.Fixes = strings.TrimPrefix(f.Help+"; "+how, "; "), nil
}

// withoutCiphertexts drops the findings that may rest on an encrypted value. Damage to the syntax always counts.
func (r *run) withoutCiphertexts(out *outcome) []finding {
	values := classify.Ciphertexts(r.text)
	return slices.DeleteFunc(out.findings, func(f finding) bool {
		if f.Stage < rule.ShapeStage {
			return false
		}
		if overlaps(values, f.Span) || strings.Contains(f.Message, classify.Ciphertext) {
			return true
		}
		// A rule may compare a plain value with an encrypted one, or count an encrypted comment as an item of a list.
		return f.Stage <= rule.ValueStage && !r.plan.byName[f.Rule].SelfContained && !hidesOnlyData(out.pieces, f.Start)
	})
}

// hidesOnlyData reports whether the document at an offset is of a kind whose values no other field depends on.
func hidesOnlyData(pieces []*rule.Piece, at int) bool {
	index := sort.Search(len(pieces), func(i int) bool { return pieces[i].End > at })
	return index < len(pieces) && (pieces[index].Kind == "Secret" || pieces[index].Kind == "ConfigMap")
}

// overlaps reports whether a span shares a byte with one of some sorted spans.
func overlaps(sorted []model.Span, span model.Span) bool {
	next := sort.Search(len(sorted), func(i int) bool { return sorted[i].End > span.Start })
	return next < len(sorted) && sorted[next].Start < span.End
}

package proof

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/tree"
)

// claim is what some fixes say that they do to one document.
type claim struct {
	change tree.Change
	// open is true where the document's data is not theirs to keep: they remove it, or read its text anew.
	open bool
}

// claims returns the claims of the fixes in hand, by the start of their documents.
func (t *trial) claims() map[int]claim {
	claims := map[int]claim{}
	add := func(start int, change tree.Change, open bool) {
		joined := claims[start]
		joined.change.Touched = append(joined.change.Touched, change.Touched...)
		joined.change.Grown = append(joined.change.Grown, change.Grown...)
		joined.open = joined.open || open
		claims[start] = joined
	}
	for _, c := range t.made {
		own := c.proposal.Change
		if c.proposal.Rereads || own.Touched != nil || own.Grown != nil {
			add(t.Before.Documents[0].Start, own, c.proposal.Rereads)
		}
		for _, part := range c.proposal.Parts {
			add(part.Piece.Start, part.Change, part.Gone)
		}
	}
	return claims
}

// keepsData fails a fix unless every document is still there, in order, and changed only where the fix says.
// It doubts one that changes what an alias gives, since that is a change in a place which the diff does not show.
func (t *trial) keepsData() verdict {
	claims, rest, worst := t.claims(), t.after.Documents, holds
	for _, before := range t.Before.Documents {
		claimed, isClaimed := claims[before.Start]
		if before.Digest == 0 || claimed.open {
			continue
		}
		if isClaimed && slices.Contains(claimed.change.Touched, before.Tree().Root) {
			continue // the fix says that it may change all of it
		}
		place := t.through.SpanForward(before.Span)
		match := slices.IndexFunc(rest, func(after Document) bool {
			if !isClaimed || after.Start > place.End || after.End < place.Start || after.Digest == 0 {
				return after.Digest == before.Digest
			}
			return tree.Keeps(before.Tree().Root, after.Tree().Root, claimed.change)
		})
		if match < 0 {
			return fails
		}
		if isClaimed && !keepsAliases(before.Tree(), rest[match].Tree()) {
			worst = needsReview
		}
		rest = rest[match+1:]
	}
	return worst
}

// keepsAliases reports whether each alias that both trees have gives the same data in both.
func keepsAliases(before, after *tree.Tree) bool {
	was, is := aliased(before), aliased(after)
	maps.DeleteFunc(was, func(name string, _ uint64) bool { return is[name] == 0 })
	maps.DeleteFunc(is, func(name string, _ uint64) bool { return was[name] == 0 })
	return maps.Equal(was, is)
}

// aliased sums up, by name, the data of the anchors that aliases refer to.
func aliased(doc *tree.Tree) map[string]uint64 {
	digests, seen := map[string]uint64{}, map[*tree.Node]bool{}
	for _, n := range doc.Nodes {
		if n.Target != nil && !seen[n.Target] {
			seen[n.Target] = true
			digests[n.Value] += tree.Digest(n.Target) | 1
		}
	}
	return digests
}

// keepsJSON fails a fix that turns JSON into something else. Where the JSON was broken, it doubts
// a repair that only a reader of YAML would take.
func (t *trial) keepsJSON() verdict {
	worst, seen := holds, map[int]bool{}
	for _, c := range t.judged {
		before := documentAt(t.Before.Documents, c.mends[0].Start)
		was := t.Text[before.Start:before.End]
		if seen[before.Start] || !looksLikeJSON(was) {
			continue
		}
		seen[before.Start] = true
		after := documentAt(t.after.Documents, t.through.SpanForward(before.Span).Start)
		is := t.text[after.Start:after.End]
		switch {
		case json.Valid([]byte(is)):
		case json.Valid([]byte(was)):
			return fails
		case c.proposal.Rereads && !json.Valid([]byte(lastComma().ReplaceAllString(is, "$1"))):
			worst = needsReview
		}
	}
	return worst
}

// lastComma finds a comma after a last value. That has a finding and a fix of its own, once the text parses.
var lastComma = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`,\s*([]}])`) })

func looksLikeJSON(text string) bool {
	rest, isObject := strings.CutPrefix(strings.TrimSpace(text), "{")
	return isObject && strings.HasPrefix(strings.TrimSpace(rest), `"`)
}

package overlay

import (
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/yamend/yamend/fixer/internal/split"
)

// CRDs are most of the bytes of many kustomizations, and few steps concern them. So the library gets only the header
// of each that no step can reach. Its own file's check has seen the rest.

const definitionKind = "CustomResourceDefinition"

// longDefinition matches a CRD whose name and spec can be told without parsing it.
var longDefinition = lazily(`(?m)^metadata:\r?\n(?:[ #].*\n)*?  name: ["']?([a-z0-9.-]+)["']?\r?\n(?:[ #].*\n)*(spec:)\r?\n`)

// abridged returns a text with the spec cut from each CRD that is not wanted.
func abridged(text string, isWanted func(name string) bool) string {
	if !strings.Contains(text, definitionKind) {
		return text
	}
	const longestHeader = 4 << 10
	var out strings.Builder
	done := 0
	for _, piece := range split.Cut(text) {
		head := text[piece.Start:min(piece.End, piece.Start+longestHeader)]
		at := longDefinition().FindStringSubmatchIndex(head)
		if at == nil || piece.End-piece.Start <= longestHeader || isWanted(head[at[2]:at[3]]) {
			continue
		}
		header := "\n" + head[:at[4]]
		if strings.Contains(header, "\nkind: "+definitionKind) && strings.Contains(header, "\napiVersion: ") {
			out.WriteString(text[done:piece.Start+at[4]] + abridgedField + ": true\n")
			done = piece.End
		}
	}
	return out.String() + text[done:]
}

const abridgedField = "yamendAbridged"

// IsAbridged reports whether the object is only the header of a CRD.
func (o *Object) IsAbridged() bool {
	return o.Kind == definitionKind && strings.Contains(o.Text, "\n"+abridgedField+": ")
}

// mayReach reports whether some step may concern the CRD of a name.
func (p *Plan) mayReach(name string) bool {
	if p.depth == whole {
		return true
	}
	for _, patch := range p.Patches {
		target := patch.Target
		if target == nil && strings.Contains(patch.text, name) ||
			target != nil && mayMatch(target.Kind, definitionKind) && mayMatch(target.Name, name) {
			return true
		}
	}
	return slices.ContainsFunc(p.sought, func(id resid.ResId) bool {
		return mayMatch(id.Kind, definitionKind) && mayMatch(id.Name, name)
	})
}

// mayMatch reports whether a target's pattern may match a word.
func mayMatch(pattern, word string) bool {
	plain := strings.ReplaceAll(pattern, ".", "")
	return pattern == "" || plain != regexp.QuoteMeta(plain) || pattern == word
}

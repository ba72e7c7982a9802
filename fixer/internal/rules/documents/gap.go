package documents

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// gap is what lies before, between or after the documents that hold data.
type gap struct {
	// markers are the pieces that a `---` opens within the gap. The last one holds data, unless the gap is trailing.
	markers []*rule.Piece
	// leading is true before the first data, and trailing after the last.
	leading, trailing bool
	// textAbove is true where a comment or a blank line stands above the first marker of a leading gap.
	textAbove bool
	// malformed is true where some cut in the gap is another rule's finding.
	malformed bool
	// mayReachKubeadm is false for a file that kubeadm would not be given, such as the kubelet's own.
	mayReachKubeadm bool
}

// gaps returns the gaps that have only well-formed markers. The others wait until those are mended.
func gaps(f *rule.File) []gap {
	if len(f.Pieces) == 1 {
		return nil
	}
	mayReachKubeadm := f.Asked || strings.Contains(f.Text, "kubeadm.k8s.io")
	all := make([]gap, 0, len(f.Pieces))
	current := gap{leading: true, textAbove: f.Pieces[0].End > 0}
	for i, p := range f.Pieces {
		endsData := p.Form == split.End && f.Pieces[i-1].Filled
		if p.Form == split.Marker {
			current.markers = append(current.markers, p)
		} else if p.Form != split.Start && !endsData {
			current.malformed = true
		}
		current.trailing = !p.Filled && i == len(f.Pieces)-1
		if !p.Filled && !current.trailing {
			continue
		}
		isWholeFile := current.leading && current.trailing
		if len(current.markers) > 0 && !current.malformed && !isWholeFile {
			current.mayReachKubeadm = mayReachKubeadm
			all = append(all, current)
		}
		current = gap{}
	}
	return all
}

// isBelowText reports whether the gap's first marker is the file's first, and has text above it.
func (g gap) isBelowText() bool { return g.leading && g.textAbove }

// span runs from the gap's first marker to its last.
func (g gap) span() model.Span {
	return model.Span{Start: g.markers[0].Cut.Start, End: g.markers[len(g.markers)-1].Cut.End}
}

// needless returns the markers to remove, such that no consumer finds an empty document.
func (g gap) needless() []*rule.Piece {
	if g.trailing || g.isBelowText() {
		return g.markers
	}
	return g.markers[1:]
}

// effects says which consumers find an empty document in the gap.
func (g gap) effects() []rule.Effect {
	var effects []rule.Effect
	if g.mayReachKubeadm && g.tripsKubeadm() {
		effects = append(effects, rule.Refuses(model.Kubeadm, kubeadmNoKind))
	}
	if g.leading && !g.textAbove && len(g.markers) == 2 {
		effects = append(effects, rule.Misreads(model.TerraformSplit)) // the first piece decodes to null
	} else {
		effects = append(effects, rule.Refuses(model.TerraformSplit, terraformNoDoc))
	}
	if g.trailing || g.leading && len(g.markers) > 1 {
		effects = append(effects, rule.Refuses(model.Terraform, terraformSecond))
	}
	return effects
}

// tripsKubeadm follows YAMLReader.Read in k8s.io/apimachinery, unchanged from 1.25 to 1.37:
// a marker ends a piece only if that has a byte, and is otherwise the piece's first line.
func (g gap) tripsKubeadm() bool {
	hasData := !g.leading
	hasBytes := hasData || g.textAbove
	for _, p := range g.markers {
		if hasBytes && !hasData {
			return true
		}
		markerIsFirstLine := !hasBytes
		hasBytes = markerIsFirstLine || p.End > p.Start
		hasData = false
	}
	return g.trailing && hasBytes
}

// removal deletes the needless markers. A comment behind one stays.
func (g gap) removal(text string) tree.Change {
	var change tree.Change
	for _, p := range g.needless() {
		marker := model.Span{Start: p.Cut.Start, End: p.Start}
		if comment := strings.IndexByte(text[p.Cut.Start:p.Cut.End], '#'); comment >= 0 {
			marker.End = p.Cut.Start + comment
		}
		change.Edits = append(change.Edits, model.Edit{Span: marker})
	}
	return change
}

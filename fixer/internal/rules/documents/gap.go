// Package documents holds the rules on how a file is cut into documents, encoded and headed.
package documents

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const (
	kubeadmNoKind   = "kind and apiVersion is mandatory"
	terraformNoDoc  = "missing start of document"
	terraformSecond = "unexpected extra content after value"
)

// gap is what lies before, between or after the documents that hold data.
type gap struct {
	// markers are the pieces that a `---` opens within the gap. The last one holds data, unless the gap is trailing.
	markers           []*rule.Piece
	leading, trailing bool
	// header is true where text stands above the first marker of a leading gap.
	header bool
}

// gaps returns the gaps that have only well-formed markers. The others wait until those are mended.
func gaps(f *rule.File) []gap {
	var all []gap
	current, sound := gap{leading: true, header: f.Pieces[0].End > 0}, true
	for i, p := range f.Pieces {
		if p.Form == split.Marker {
			current.markers = append(current.markers, p)
		} else if p.Form != split.Start && (p.Form != split.End || !f.Pieces[i-1].Filled) {
			sound = false
		}
		current.trailing = !p.Filled && i == len(f.Pieces)-1
		if p.Filled || current.trailing {
			if sound && len(current.markers) > 0 && !(current.leading && current.trailing) {
				all = append(all, current)
			}
			current, sound = gap{}, true
		}
	}
	return all
}

// tripsKubeadm follows YAMLReader.Read in k8s.io/apimachinery, unchanged from 1.25 to 1.37:
// a marker ends a piece only if that has a byte, and is otherwise the piece's first line.
func (g gap) tripsKubeadm() bool {
	hasBytes, hasData := g.header || !g.leading, !g.leading
	for _, p := range g.markers {
		if hasBytes && !hasData {
			return true
		}
		hasBytes, hasData = !hasBytes || p.End > p.Start, false
	}
	return g.trailing && hasBytes
}

// needless returns the markers to remove, such that no consumer finds an empty document.
func (g gap) needless() []*rule.Piece {
	if g.trailing || g.leading && g.header {
		return g.markers
	}
	return g.markers[1:]
}

func (g gap) effects(f *rule.File) []rule.Effect {
	effects := []rule.Effect{}
	// The kubelet reads its own file whole, so only a file with a kubeadm kind is cut this way.
	if g.tripsKubeadm() && (f.Asked || strings.Contains(f.Text, "kubeadm.k8s.io")) {
		effects = append(effects, rule.Refuses(model.Kubeadm, kubeadmNoKind))
	}
	if g.leading && !g.header && len(g.markers) == 2 {
		effects = append(effects, rule.Misreads(model.TerraformSplit)) // the first piece decodes to null
	} else {
		effects = append(effects, rule.Refuses(model.TerraformSplit, terraformNoDoc))
	}
	if g.trailing || g.leading && len(g.markers) > 1 {
		effects = append(effects, rule.Refuses(model.Terraform, terraformSecond))
	}
	return effects
}

// removal deletes the needless markers. A comment behind one stays.
func (g gap) removal(text string) tree.Change {
	var change tree.Change
	for _, p := range g.needless() {
		end := p.Start
		if comment := strings.IndexByte(text[p.Cut.Start:p.Cut.End], '#'); comment >= 0 {
			end = p.Cut.Start + comment
		}
		change.Edits = append(change.Edits, tree.Splice(p.Cut.Start, end, "").Edits...)
	}
	return change
}

// fewLines cuts a span down to the lines that a reader takes in at a glance.
func fewLines(text string, span model.Span) model.Span {
	end := span.Start
	for range 11 {
		end = tree.NextLine(text, end)
	}
	span.End = min(span.End, tree.LineEnd(text, end))
	return span
}

// consumersRefuse is for text that is good YAML, but that no consumer cuts as YAML says.
func consumersRefuse(says ...string) []rule.Effect {
	var effects []rule.Effect
	for _, consumer := range model.Consumers() {
		effects = append(effects, rule.Refuses(consumer, says...))
	}
	return effects
}

func except(effects []rule.Effect, consumers ...model.Consumer) []rule.Effect {
	return slices.DeleteFunc(slices.Clone(effects), func(e rule.Effect) bool { return slices.Contains(consumers, e.Consumer) })
}

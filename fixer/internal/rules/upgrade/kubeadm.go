package upgrade

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const (
	kubeadmGroup = "kubeadm.k8s.io"
	v1beta3      = kubeadmGroup + "/v1beta3"
	v1beta4      = kubeadmGroup + "/v1beta4"
)

// reportOldKubeadm reports the documents of a kubeadm file whose version has an age.
func reportOldKubeadm(f *rule.File, wanted age) {
	var old, reported []*rule.Piece
	for _, p := range kubeadmDocuments(f) {
		found := ageOf(objectOf(f, p).Schema, f.Target)
		if found != current {
			old = append(old, p)
		}
		if found == wanted {
			reported = append(reported, p)
		}
	}
	if len(reported) == 0 {
		return
	}
	fix := convertKubeadmFile(f, old)
	// A document that is only deprecated works as it is, so it is not converted unasked.
	fix.Safe = fix.Safe && wanted == removed && len(reported) == len(old)
	for _, p := range reported {
		o := objectOf(f, p)
		problem := oldProblem(o.Schema, p.At(f.Open(p).Place(o.VersionNode)), wanted)
		problem.Fixes = []*rule.Fix{fix}
		f.Report(problem)
	}
}

// kubeadmDocuments returns the documents of kubeadm's own group that parse.
func kubeadmDocuments(f *rule.File) []*rule.Piece {
	if f.Target.Consumer != model.Kubeadm {
		return nil
	}
	var documents []*rule.Piece
	for _, p := range f.Pieces {
		if schema.Group(p.APIVersion) != kubeadmGroup || schema.Lookup(p.APIVersion, p.Kind) == nil {
			continue
		}
		objects := f.Open(p).Objects
		if len(objects) == 1 && objects[0].IsBuiltIn() {
			documents = append(documents, p)
		}
	}
	return documents
}

// objectOf returns the one object of a document that kubeadmDocuments has returned.
func objectOf(f *rule.File, p *rule.Piece) *rule.Object { return f.Open(p).Objects[0] }

// convertKubeadmFile converts all old documents in one fix, so that a setting never lands in a document
// that is still of the old version.
func convertKubeadmFile(f *rule.File, old []*rule.Piece) *rule.Fix {
	version := schema.Preferred(schema.Versions("ClusterConfiguration"), f.Target.To)
	fix := &rule.Fix{
		Title:    "convert the file to " + rule.Show(version.APIVersion),
		Safe:     true,
		Since:    version.From,
		Converts: true,
	}
	homes := timeoutHomes(f)
	for _, p := range old {
		next := schema.Lookup(version.APIVersion, p.Kind)
		if next == nil {
			removeClusterStatus(f, p, fix)
		} else {
			convertKubeadmDocument(homes, p, next, fix)
		}
	}
	return fix
}

// removeClusterStatus adds to a fix the removal of the one kind that has no successor.
func removeClusterStatus(f *rule.File, p *rule.Piece, fix *rule.Fix) {
	start, end := p.Cut.Start, p.End
	if p.Index == 0 && len(f.Pieces) > 1 {
		end = f.Pieces[1].Start // the first document has no marker of its own, so the next one goes with it
	}
	removal := tree.Splice(start, end, tree.Comments(f.Text[start:end]))
	fix.Change.Edits = append(fix.Change.Edits, removal.Edits...)
	fix.Parts = append(fix.Parts, rule.Part{Piece: p, Gone: true})
	fix.Remarks = append(fix.Remarks, "The ClusterStatus is removed: kubeadm no longer keeps one.")
	fix.Safe = false
}

// convertKubeadmDocument adds the conversion of one document to a fix. The file is one that timeoutHomes has made.
func convertKubeadmDocument(homes *rule.File, p *rule.Piece, next *schema.Kind, fix *rule.Fix) {
	d := homes.Open(p)
	fix.Parts = append(fix.Parts, p.Change(d.SetString(d.Objects[0].VersionNode, next.APIVersion)))
	for _, n := range d.Nodes {
		if isArguments(n) && n.Kind == tree.Map && next.APIVersion == v1beta4 {
			fix.Parts = append(fix.Parts, p.Change(d.PairsToItems(n)))
			fix.Safe = false
		}
	}
	for _, n := range retiredFields(d, next) {
		retireField(homes, p, n, next, fix)
		fix.Safe = false
	}
}

// isArguments reports whether an entry holds a component's flags, as `extraArgs` and `kubeletExtraArgs` do.
func isArguments(n *tree.Node) bool {
	return n.Field != nil && (n.Name() == "extraArgs" || strings.HasSuffix(n.Name(), "ExtraArgs"))
}

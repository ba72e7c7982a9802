package kubeadm

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// KindTwice finds a second document of one kind.
var KindTwice = &rule.Rule{
	Name:    "kind-twice",
	Summary: "A kubeadm file has two documents of one kind, or kinds that do not go together.",
	Explanation: "Each kind may occur once, whatever its version. " +
		"Where the two documents share no setting, the fix joins them. " +
		"`kubeadm init` ignores a JoinConfiguration, and `kubeadm join` ignores a KubeletConfiguration.",
	Effects: []rule.Effect{rule.Refuses(model.Kubeadm, `kind "…" is specified twice`)},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + "clusterName: lab\n" +
			"---\n" +
			sample.Cluster + "kubernetesVersion: v1.34.1\n",
		Was: "---\n" + sample.Cluster,
	},
	Checks: []rule.Check{rule.FileCheck{Run: checkKindsOfFile}},
}

func checkKindsOfFile(f *rule.File) {
	if !isOwn(f) {
		return
	}
	first := firstOfEachKind(f)
	isForInit := first[initKind] != nil || first[clusterKind] != nil
	isForJoin := first[joinKind] != nil && !isForInit
	for _, p := range f.Pieces {
		d := f.Open(p)
		kind := d.Root.Get("kind")
		if p.Kind == "" || kind == nil {
			continue
		}
		span := p.At(d.Place(kind))
		switch {
		case p != first[p.Kind]:
			f.Report(rule.Problem{
				Span:    span,
				Message: "this is a second " + p.Kind,
				Help:    "join the two documents",
				Fixes:   joinDocuments(f, first[p.Kind], p),
			})
		case p.Kind == joinKind && isForInit:
			f.Report(rule.Problem{
				Span:    span,
				Message: "`kubeadm init` ignores a JoinConfiguration",
				Help:    "give it a file of its own",
				Effects: toleratedByKubeadm,
			})
		case p.Kind == kubeletKind && isForJoin:
			f.Report(rule.Problem{
				Span:    span,
				Message: "`kubeadm join` ignores a KubeletConfiguration, and takes the cluster's",
				Help:    "use `patches` to change it on one node",
				Effects: toleratedByKubeadm,
			})
		}
	}
}

// joinDocuments offers to move the settings of the second document to the first, unless the two disagree.
func joinDocuments(f *rule.File, first, second *rule.Piece) []*rule.Fix {
	if first.APIVersion != second.APIVersion || second.Form != split.Marker {
		return nil
	}
	m := merger{into: f.Open(first), from: f.Open(second)}
	merged := m.merge(m.into.Root, m.from.Root)
	if !merged {
		return nil
	}
	// The comments that do not move with an entry stay where the document stood.
	start, end := second.Cut.Start, second.End
	comments := tree.CommentsBeyond(f.Text[start:end], m.from.Habits().Block(0, m.moved...))
	return []*rule.Fix{{
		Title:  "join it with the first",
		Change: tree.Splice(start, end, comments),
		Parts: []rule.Part{
			first.Change(tree.Join(m.changes...)),
			{Piece: second, Gone: true},
		},
	}}
}

// merger collects the changes that add the entries of one document to another.
type merger struct {
	into, from *rule.Document
	changes    []tree.Change
	moved      []tree.Draft
}

// merge adds the entries that the target lacks. It returns false where the two maps disagree on a value.
func (m *merger) merge(target, source *tree.Node) bool {
	var absent []tree.Draft
	for _, entry := range source.Children {
		own := target.Own(entry.Name())
		if own == nil {
			absent = append(absent, m.from.Move(m.from.RawKey(entry), entry))
			continue
		}
		if tree.Equal(own, entry) {
			continue
		}
		if own.Kind != tree.Map || entry.Kind != tree.Map {
			return false
		}
		merged := m.merge(own, entry)
		if !merged {
			return false
		}
	}
	if len(absent) > 0 {
		m.changes = append(m.changes, m.into.Append(target, absent...))
		m.moved = append(m.moved, absent...)
	}
	return true
}

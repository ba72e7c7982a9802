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
	Explanation: "Each kind may occur once, whatever its version. Where the two documents share no setting, the fix joins them. " +
		"`kubeadm init` ignores a JoinConfiguration, and `kubeadm join` ignores a KubeletConfiguration.",
	Effects: []rule.Effect{rule.Refuses(model.Kubeadm, "kind \"…\" is specified twice")},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "clusterName: lab\n---\n" + sample.Cluster + "kubernetesVersion: v1.34.1\n", Was: "---\n" + sample.Cluster},
	Checks:  []rule.Check{rule.FileCheck{Run: findKindTwice}},
}

func findKindTwice(f *rule.File) {
	if !isOwn(f) {
		return
	}
	for _, p := range f.Pieces {
		first := find(f, p.Kind)
		if p.Kind == "" || f.Open(p).Root.Get("kind") == nil {
			continue
		}
		span := p.At(f.Open(p).Place(f.Open(p).Root.Get("kind")))
		initialises := find(f, initKind) != nil || find(f, clusterKind) != nil
		switch {
		case first != p:
			f.Report(rule.Problem{Span: span, Message: "this is a second " + p.Kind, Help: "join the two documents", Fixes: join(f, first, p)})
		case p.Kind == joinKind && initialises:
			f.Report(rule.Problem{Span: span, Message: "`kubeadm init` ignores a JoinConfiguration", Help: "give it a file of its own", Effects: silently})
		case p.Kind == kubeletKind && !initialises && find(f, joinKind) != nil:
			f.Report(rule.Problem{Span: span, Message: "`kubeadm join` ignores a KubeletConfiguration, and takes the cluster's", Help: "use `patches` to change it on one node", Effects: silently})
		}
	}
}

func join(f *rule.File, first, second *rule.Piece) []*rule.Fix {
	into, from := f.Open(first), f.Open(second)
	if first.APIVersion != second.APIVersion || second.Form != split.Marker {
		return nil
	}
	var changes []tree.Change
	var carried []tree.Draft
	var merge func(target, source *tree.Node) bool
	merge = func(target, source *tree.Node) bool {
		var absent []tree.Draft
		for _, entry := range source.Children {
			switch own := target.Own(entry.Name()); {
			case own == nil:
				absent = append(absent, from.Move(from.RawKey(entry), entry))
			case tree.Equal(own, entry):
			case own.Kind != tree.Map || entry.Kind != tree.Map || !merge(own, entry):
				return false
			}
		}
		if absent != nil {
			changes, carried = append(changes, into.Append(target, absent...)), append(carried, absent...)
		}
		return true
	}
	if !merge(into.Root, from.Root) {
		return nil
	}
	removal := tree.Splice(second.Cut.Start, second.End, tree.CommentsBeyond(f.Text[second.Cut.Start:second.End], from.Habits().Block(0, carried...)))
	return []*rule.Fix{{Title: "join it with the first", Change: removal, Parts: []rule.Part{first.Change(tree.Join(changes...)), {Piece: second, Gone: true}}}}
}

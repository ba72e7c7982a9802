package kubeadm

import (
	"cmp"
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// FieldInWrongKind finds a setting that another of kubeadm's documents has.
var FieldInWrongKind = &rule.Rule{
	Name:    "field-in-wrong-kind",
	Summary: "A top-level field belongs to another of the file's kinds.",
	Explanation: "`kubeadm init` only warns, and builds the cluster without the setting. The fix moves the field with its comments to the right document, " +
		"and adds that document if the file has none. That changes the cluster, so it is for review.",
	Effects: []rule.Effect{rule.Refuses(model.Kubeadm, "unknown field \"…\"")},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "maxPods: 200\n", Was: "maxPods", Becomes: "---\n" + sample.Kubelet + "maxPods"},
	Checks: []rule.Check{
		rule.ShapeCheck{Step: rule.Form, Run: findFieldInWrongKind},
		rule.FileCheck{Run: findFieldInWrongKindInFile},
	},
	SelfContained: true,
}

func findFieldInWrongKind(d *rule.Shape) {
	if d.Root == nil || d.Reader() != model.Kubeadm {
		return
	}
	for _, entry := range d.Root.Children {
		if home, _ := homeOf(d.Document, entry); home != nil && d.Target.Consumer == model.Kubeadm {
			d.Claim(entry) // the file check reports it
		}
	}
}

func findFieldInWrongKindInFile(f *rule.File) {
	if !isOwn(f) {
		return
	}
	for _, p := range f.Pieces {
		d := f.Open(p)
		for _, entry := range d.Root.Entries() {
			if home, path := homeOf(d, entry); home != nil {
				moved := d.Move(d.RawKey(entry), entry)
				fix := f.PutInDocument(home, path, moved)
				fix.Title, fix.Parts = "move it to the "+home.Name, append(fix.Parts, p.Change(d.RemoveMoved(entry, moved)))
				problem := rule.Problem{Span: p.At(d.Head(entry)), Message: rule.Show(entry.Name()) + " is a field of " + home.Name + ", not of " + p.Kind,
					Help: "the " + home.Name + " sets it too; keep one of the two"}
				if other := find(f, home.Name); other == nil || f.Open(other).Root.Get(append(path, entry.Name())...) == nil {
					problem.Help, problem.Fixes = "", []*rule.Fix{fix}
				}
				f.Report(problem)
			}
		}
	}
}

// homeOf returns the kind that has a top-level entry which the document's own kind lacks, and the block that it goes in there.
func homeOf(d *rule.Document, entry *tree.Node) (*schema.Kind, []string) {
	if entry.Field != nil || entry.Key == nil || len(d.Objects) != 1 || d.Objects[0].Guessed || entry.Parent != d.Root {
		return nil, nil
	}
	// Only `kubeadm init` reads the other kinds: a setting that was moved there would be lost on any other command.
	if !d.Objects[0].Is(clusterKind, initKind, kubeletKind, proxyKind) {
		return nil, nil
	}
	takes := func(typ *schema.Type) bool {
		return typ.Field(entry.Name()) != nil && entry.Fits(typ.Child(entry.Name()))
	}
	// A field that one of the document's own blocks has is more likely out of indentation.
	if len(d.Root.Children) > 200 || slices.ContainsFunc(d.Root.Children[:entry.Index()], func(sibling *tree.Node) bool { return takes(sibling.Type) }) {
		return nil, nil
	}
	own := d.Objects[0].Schema
	for _, name := range []string{clusterKind, initKind, kubeletKind, proxyKind} {
		kind := cmp.Or(schema.Lookup(own.APIVersion, name), schema.Preferred(schema.Versions(name), d.Target.To))
		if kind == nil || kind == own {
			continue
		}
		if takes(kind.Type()) {
			return kind, nil
		}
		for _, block := range []string{"networking", "nodeRegistration", "localAPIEndpoint"} {
			if takes(kind.Type().Child(block)) && d.Root.Type.Field(block) == nil && entry.Name() != "name" {
				return kind, []string{block}
			}
		}
	}
	return nil, nil
}

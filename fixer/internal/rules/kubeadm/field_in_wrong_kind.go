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
	Explanation: "`kubeadm init` only warns, and builds the cluster without the setting. " +
		"The fix moves the field with its comments to the right document, " +
		"and adds that document if the file has none. That changes the cluster, so it is for review.",
	Effects: []rule.Effect{rule.Refuses(model.Kubeadm, `unknown field "…"`)},
	Example: rule.Example{
		For:     "kubeadm@1.34",
		Bad:     sample.Cluster + "maxPods: 200\n",
		Was:     "maxPods",
		Becomes: "---\n" + sample.Kubelet + "maxPods",
	},
	Checks: []rule.Check{
		rule.ShapeCheck{Step: rule.Form, Run: claimMisplacedFields},
		rule.FileCheck{Run: reportMisplacedFields},
	},
	SelfContained: true,
}

// moveBudget limits only the fixes: the fields beyond it are reported all the same. To work out a move reads
// the list of the file's documents, and this is how many may be read in all, so that the time stays linear.
const moveBudget = 2000

// initKinds are the kinds that `kubeadm init` reads together.
var initKinds = []string{clusterKind, initKind, kubeletKind, proxyKind}

// misplacedField is a top-level entry that its document's kind lacks, and that another kind has.
type misplacedField struct {
	entry *tree.Node
	home  *schema.Kind
	// path leads to the block of the other kind that has the field. It is empty for the top level.
	path []string
}

// claimMisplacedFields keeps other rules from calling the fields unknown. The file check reports them.
func claimMisplacedFields(d *rule.Shape) {
	if d.Target.Consumer != model.Kubeadm {
		return
	}
	for _, field := range misplacedFields(d.Document) {
		d.Claim(field.entry)
	}
}

func reportMisplacedFields(f *rule.File) {
	if !isOwn(f) {
		return
	}
	first := firstOfEachKind(f)
	budget := moveBudget
	for _, p := range f.Pieces {
		for _, field := range misplacedFields(f.Open(p)) {
			home := field.home.Name
			problem := rule.Problem{
				Span:    p.At(f.Open(p).Head(field.entry)),
				Message: rule.Show(field.entry.Name()) + " is a field of " + home + ", not of " + p.Kind,
			}
			switch {
			case first[home] != nil && field.isSetIn(f.Open(first[home])):
				problem.Help = "the " + home + " sets it too; keep one of the two"
			case budget > 0:
				problem.Fixes = []*rule.Fix{field.move(f, p)}
				budget -= len(f.Pieces)
			default:
				problem.Help = "move it to the " + home
			}
			f.Report(problem)
		}
	}
}

func misplacedFields(d *rule.Document) []misplacedField {
	if len(d.Objects) != 1 || d.Objects[0].Root != d.Root {
		return nil
	}
	// A setting that was moved from any other kind would be lost, since another command reads that.
	if d.Objects[0].Guessed || !d.Objects[0].Is(initKinds...) {
		return nil
	}
	var fields []misplacedField
	// The types of the entries so far are few, however many entries there are.
	var blocksAbove []*schema.Type
	for _, entry := range d.Root.Children {
		if entry.Field != nil {
			if !slices.Contains(blocksAbove, entry.Type) {
				blocksAbove = append(blocksAbove, entry.Type)
			}
			continue
		}
		// A field that one of the document's own blocks has is more likely out of indentation.
		if slices.ContainsFunc(blocksAbove, func(block *schema.Type) bool { return takes(block, entry) }) {
			continue
		}
		home, path := homeOf(d, entry)
		if home != nil {
			fields = append(fields, misplacedField{entry: entry, home: home, path: path})
		}
	}
	return fields
}

// takes reports whether a type has a field of an entry's name and form.
func takes(typ *schema.Type, entry *tree.Node) bool {
	return typ.Field(entry.Name()) != nil && entry.Fits(typ.Child(entry.Name()))
}

// homeOf returns the other kind that has an entry, and the path of the block that it goes in there.
func homeOf(d *rule.Document, entry *tree.Node) (*schema.Kind, []string) {
	own := d.Objects[0].Schema
	for _, name := range initKinds {
		kind := cmp.Or(schema.Lookup(own.APIVersion, name), schema.Preferred(schema.Versions(name), d.Target.To))
		if kind == nil || kind == own {
			continue
		}
		if takes(kind.Type(), entry) {
			return kind, nil
		}
		// A lone `name` could be that of anything.
		if entry.Name() == "name" {
			continue
		}
		for _, block := range []string{"networking", "nodeRegistration", "localAPIEndpoint"} {
			if takes(kind.Type().Child(block), entry) && d.Root.Type.Field(block) == nil {
				return kind, []string{block}
			}
		}
	}
	return nil, nil
}

func (m misplacedField) isSetIn(home *rule.Document) bool {
	return home.Root.Get(m.path...).Get(m.entry.Name()) != nil
}

func (m misplacedField) move(f *rule.File, from *rule.Piece) *rule.Fix {
	d := f.Open(from)
	moved := d.Move(d.RawKey(m.entry), m.entry)
	fix := f.PutInDocument(m.home, m.path, moved)
	fix.Title = "move it to the " + m.home.Name
	fix.Parts = append(fix.Parts, from.Change(d.RemoveMoved(m.entry, moved)))
	return fix
}

package upgrade

import (
	"slices"
	"time"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// The kinds that have `timeouts` in v1beta4.
const (
	initKind = "InitConfiguration"
	joinKind = "JoinConfiguration"
)

// retiredPaths lead to the fields that some version of kubeadm's kinds has dropped.
var retiredPaths = [][]string{
	{"dns", "type"},
	{"useHyperKubeImage"},
	{"apiServer", "timeoutForControlPlane"},
	{"discovery", "timeout"},
}

// movedTimeouts gives each timeout of v1beta3 its name under `timeouts`, and its default there.
var movedTimeouts = map[string]struct {
	name      string
	byDefault time.Duration
}{
	"timeoutForControlPlane": {"controlPlaneComponentHealthCheck", 4 * time.Minute},
	"timeout":                {"discovery", 5 * time.Minute},
}

// retiredFields returns the entries of a document that a version of its kind no longer has.
func retiredFields(d *rule.Document, kind *schema.Kind) []*tree.Node {
	var found []*tree.Node
	for _, path := range retiredPaths {
		n, typ := d.Root, kind.Type()
		for _, key := range path {
			n = n.Own(key)
			typ = typ.Child(key)
		}
		if n == nil || typ != nil {
			continue
		}
		// In a kind that never had the field, it is only an unknown one.
		wasTopLevel := len(path) == 1 && kind.Name == "ClusterConfiguration"
		if wasTopLevel || kind.Type().Field(path[0]) != nil {
			found = append(found, n)
		}
	}
	return found
}

// timeoutHomes narrows a file to the documents that decide where a timeout goes: the first of each kind that
// can take one, and those that a new document would follow. So moving a timeout costs no pass over the file.
func timeoutHomes(f *rule.File) *rule.File {
	homes := &rule.File{Context: f.Context, Text: f.Text}
	filled := f.Filled()
	for _, kind := range []string{initKind, joinKind} {
		first := slices.IndexFunc(filled, func(p *rule.Piece) bool { return p.Kind == kind })
		if first >= 0 {
			homes.Pieces = append(homes.Pieces, filled[first])
		}
	}
	homes.Pieces = append(homes.Pieces, filled[len(filled)-1], f.Pieces[len(f.Pieces)-1])
	return homes
}

// retireField adds to a fix the removal of an entry and, for a timeout that is not the default, its new home.
// The file is one that timeoutHomes has made.
func retireField(homes *rule.File, p *rule.Piece, n *tree.Node, version *schema.Kind, fix *rule.Fix) {
	d := homes.Open(p)
	timeout, isTimeout := movedTimeouts[n.Name()]
	if isDefault(n) {
		fix.Parts = append(fix.Parts, p.Change(d.Remove(tree.Outermost(n))))
		return
	}
	fix.Safe = false
	if !isTimeout {
		fix.Remarks = append(fix.Remarks, rule.Show(n.Path()+": "+n.Text())+" has no successor, and is dropped.")
		fix.Parts = append(fix.Parts, p.Change(d.Remove(tree.Outermost(n))))
		return
	}
	home := schema.Lookup(version.APIVersion, homeKind(homes, p))
	moved := d.Move(timeout.name, n)
	put := homes.PutInDocument(home, []string{"timeouts"}, moved)
	fix.Parts = append(fix.Parts, put.Parts...)
	fix.Parts = append(fix.Parts, p.Change(d.RemoveMoved(tree.Outermost(n), moved)))
	fix.Change.Edits = append(fix.Change.Edits, put.Change.Edits...)
}

// isDefault reports whether a retired field says only what holds without it.
func isDefault(n *tree.Node) bool {
	if n.IsNull() {
		return true
	}
	timeout, isTimeout := movedTimeouts[n.Name()]
	if isTimeout {
		duration, err := time.ParseDuration(n.Text())
		return err == nil && duration == timeout.byDefault
	}
	return n.Text() == "CoreDNS" || tree.Reading(n.Text()) == "false"
}

// homeKind returns the kind of the document that takes the timeouts of another.
func homeKind(homes *rule.File, from *rule.Piece) string {
	has := func(kind string) bool {
		return slices.ContainsFunc(homes.Pieces, func(p *rule.Piece) bool { return p.Kind == kind })
	}
	if from.Kind == joinKind || !has(initKind) && has(joinKind) {
		return joinKind
	}
	return initKind
}

package upgrade

import (
	"slices"
	"strings"
	"time"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const v1beta4 = "kubeadm.k8s.io/v1beta4"

// timeoutNames gives each timeout of v1beta3 its name under `timeouts`, and timeoutDefaults its default there.
var (
	timeoutNames    = map[string]string{"timeoutForControlPlane": "controlPlaneComponentHealthCheck", "timeout": "discovery"}
	timeoutDefaults = map[string]time.Duration{"timeoutForControlPlane": 4 * time.Minute, "timeout": 5 * time.Minute}
)

// kubeadmDocuments returns the documents of kubeadm's own group that parse.
func kubeadmDocuments(f *rule.File) []*rule.Piece {
	if f.Target.Consumer != model.Kubeadm || len(f.Pieces) > 100 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(f.Pieces), func(p *rule.Piece) bool {
		return schema.Group(p.APIVersion) != "kubeadm.k8s.io" || schema.Lookup(p.APIVersion, p.Kind) == nil || len(f.Open(p).Objects) != 1 || !f.Open(p).Objects[0].IsBuiltIn()
	})
}

func isArguments(n *tree.Node) bool { return n.Field != nil && strings.HasSuffix(n.Name(), "xtraArgs") }

// leftovers returns the entries of a document that a version of its kind no longer has.
func leftovers(d *rule.Document, kind *schema.Kind) []*tree.Node {
	var found []*tree.Node
	for _, path := range [][]string{{"dns", "type"}, {"useHyperKubeImage"}, {"apiServer", "timeoutForControlPlane"}, {"discovery", "timeout"}} {
		n, typ := d.Root, kind.Type()
		for _, key := range path {
			n, typ = n.Own(key), typ.Child(key)
		}
		if n != nil && typ == nil && (len(path) == 1 && kind.Name == "ClusterConfiguration" || kind.Type().Field(path[0]) != nil) {
			found = append(found, n)
		}
	}
	return found
}

// retireField adds to a fix the removal of an entry and, for a timeout that is not the default, its new home.
func retireField(f *rule.File, p *rule.Piece, n *tree.Node, version *schema.Kind, fix *rule.Fix) {
	d, name := f.Open(p), timeoutNames[n.Name()]
	if duration, _ := time.ParseDuration(n.Text()); name == "" || n.IsNull() || duration == timeoutDefaults[n.Name()] {
		isDefault := name != "" || n.IsNull() || n.Text() == "CoreDNS" || tree.Reading(n.Text()) == "false"
		if !isDefault {
			fix.Remarks, fix.Safe = append(fix.Remarks, rule.Show(n.Path()+": "+n.Text())+" has no successor, and is dropped."), false
		}
		fix.Parts = append(fix.Parts, p.Change(d.Remove(tree.Outermost(n))))
		return
	}
	home := schema.Lookup(version.APIVersion, "InitConfiguration")
	has := func(kind string) bool {
		return slices.ContainsFunc(f.Pieces, func(p *rule.Piece) bool { return p.Kind == kind })
	}
	if p.Kind == "JoinConfiguration" || !has(home.Name) && has("JoinConfiguration") {
		home = schema.Lookup(version.APIVersion, "JoinConfiguration")
	}
	moved := d.Move(name, n)
	put := f.PutInDocument(home, []string{"timeouts"}, moved)
	fix.Parts = append(append(fix.Parts, put.Parts...), p.Change(d.RemoveMoved(tree.Outermost(n), moved)))
	fix.Change, fix.Safe = tree.Join(fix.Change, put.Change), false
}

func reportOldKubeadm(f *rule.File, removed bool) {
	documents := kubeadmDocuments(f)
	// One fix converts them all, so that a setting never lands in a document that is still of the old version.
	fix := &rule.Fix{Safe: removed, Converts: true}
	var reported []*rule.Piece
	for _, p := range documents {
		d := f.Open(p)
		kind := d.Objects[0].Schema
		if isOld(kind, f.Target, removed) {
			reported = append(reported, p)
		} else if !isOld(kind, f.Target, !removed) {
			continue
		} else if removed {
			fix.Safe = false
		}
		next := schema.Preferred(schema.Versions("ClusterConfiguration"), f.Target.To)
		fix.Title, fix.Since = "convert the file to "+rule.Show(next.APIVersion), next.From
		if next = schema.Lookup(next.APIVersion, p.Kind); next == nil {
			start, end := p.Cut.Start, p.End
			if p.Index == 0 && len(f.Pieces) > 1 {
				end = f.Pieces[1].Start
			}
			fix.Change, fix.Parts = tree.Join(fix.Change, tree.Splice(start, end, tree.Comments(f.Text[start:end]))), append(fix.Parts, rule.Part{Piece: p, Gone: true})
			fix.Remarks, fix.Safe = append(fix.Remarks, "The ClusterStatus is removed: kubeadm no longer keeps one."), false
			continue
		}
		convertKubeadm(f, p, next, fix)
	}
	for _, p := range reported {
		d := f.Open(p)
		problem := oldProblem(d.Objects[0].Schema, p.At(d.Place(d.Objects[0].VersionNode)), removed)
		problem.Fixes = []*rule.Fix{fix}
		f.Report(problem)
	}
}

func convertKubeadm(f *rule.File, p *rule.Piece, next *schema.Kind, fix *rule.Fix) {
	d := f.Open(p)
	fix.Parts = append(fix.Parts, p.Change(d.SetString(d.Objects[0].VersionNode, next.APIVersion)))
	for _, n := range d.Nodes {
		if isArguments(n) && n.Kind == tree.Map && next.APIVersion == v1beta4 {
			fix.Parts, fix.Safe = append(fix.Parts, p.Change(d.PairsToItems(n))), false
		}
	}
	for _, n := range leftovers(d, next) {
		retireField(f, p, n, next, fix)
		fix.Safe = false
	}
}

package documents

import (
	"cmp"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const noKind = "Object 'Kind' is missing"

// MissingKind finds an object that does not say what it is.
var MissingKind = &rule.Rule{
	Name:    "missing-kind",
	Summary: "An object has no `kind`.",
	Explanation: "Every object names its kind, under exactly that key. Where the key is only misspelt, the fix " +
		"corrects it. Where the object's fields fit one kind better than any other, the fix offers that kind for " +
		"review.",
	Effects: []rule.Effect{
		rule.Rejects(model.APIServer, noKind),
		rule.Rejects(model.Scheduler, noKind),
		rule.Rejects(model.Kubelet, noKind),
		rule.Rejects(model.Kubectl, "kind not set", noKind),
		rule.Refuses(model.Kubeadm, kubeadmNoKind),
		rule.Refuses(model.Kustomize, "missing kind in object", "missing Resource metadata"),
	},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: `apiVersion: kubeadm.k8s.io/v1beta4
kubernetesVersion: v1.34.1
`,
		Was: "v1beta4\n",
		Becomes: `v1beta4
kind: ClusterConfiguration
`,
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Kind, Run: findMissingKind}},
	SelfContained: true,
}

func findMissingKind(d *rule.Shape) {
	for _, o := range d.Objects {
		if o.KindNode == nil && o.Is("Policy") {
			continue // the API server knows what it expects in that file
		}
		var fixes []*rule.Fix
		if o.IsBuiltIn() && o.Kind == "" {
			fixes = rule.Review("add `kind: "+o.Schema.Name+"`", writeHeader(d, o, o.KindNode, "kind", o.Schema.Name))
		}
		checkHeader(d, o, o.KindNode, "kind", fixes)
	}
}

// checkHeader reports a header entry that is absent, empty or under a misspelt key.
func checkHeader(d *rule.Shape, o *rule.Object, entry *tree.Node, key string, fixes []*rule.Fix) {
	mayLackIt := d.Kustomization || d.Reader() == model.Client || d.Patch && entry == nil
	if mayLackIt || len(o.Root.Children) == 0 {
		return
	}
	if entry != nil && entry.Name() != key {
		d.Assume(entry, schema.NewField(key, nil))
		d.Report(rule.Problem{
			Span:    d.Head(entry),
			Message: rule.Show(entry.Name()) + " must be spelt " + rule.Show(key),
			Fixes:   rule.Offer(strings.EqualFold(entry.Name(), key), "write "+rule.Show(key), d.Rename(entry, key)),
		})
		return
	}
	if entry.IsEmpty() {
		d.Report(rule.Problem{
			Span:    d.Head(cmp.Or(entry, o.Root)),
			Message: "this object has no " + rule.Show(key),
			Help:    "add " + rule.Show(key),
			Fixes:   fixes,
		})
	}
}

// writeHeader fills in a header entry that is empty, or adds one that is absent.
func writeHeader(d *rule.Shape, o *rule.Object, entry *tree.Node, key, value string) tree.Change {
	switch {
	case entry != nil:
		return d.SetRaw(entry, value)
	case len(o.Root.Children) == 0:
		return tree.Change{} // `{}` is not reported, and has no entry to write beside
	case o.VersionNode != nil:
		return d.InsertAfter(o.VersionNode, tree.Pair(key, value))
	}
	return d.InsertBefore(o.Root.Children[0], tree.Pair(key, value))
}

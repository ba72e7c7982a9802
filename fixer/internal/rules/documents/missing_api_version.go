package documents

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model"
)

// MissingAPIVersion finds an object that does not say which version of its kind it is.
var MissingAPIVersion = &rule.Rule{
	Name:    "missing-api-version",
	Summary: "An object has no `apiVersion`.",
	Explanation: "Every object names its API version, under exactly that key. The fix adds the version that the target serves. " +
		"It is safe where there is only one.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "apiVersion not set"), rule.Refuses(model.Kubeadm, kubeadmNoKind)},
	Example: rule.Example{For: "kubectl", Bad: "kind: Namespace\nmetadata:\n  name: shop\n", Was: "kind", Becomes: "apiVersion: v1\nkind"},
	Document: func(d *rule.Document) {
		for _, o := range d.Objects {
			var fixes []*rule.Fix
			if o.Schema != nil && o.APIVersion == "" {
				release := d.Range(o.Schema.Reader()).To
				served := slices.DeleteFunc(slices.Clone(schema.Versions(o.Kind)), func(k *schema.Kind) bool { return !k.Life().Has(release) })
				fixes = rule.Offer(len(served) == 1, "add `apiVersion: "+o.Schema.APIVersion+"`", writeHeader(d, o, o.VersionNode, "apiVersion", o.Schema.APIVersion))
			}
			checkHeader(d, o, o.VersionNode, "apiVersion", fixes)
		}
	},
}

package documents

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const noVersion = "Object 'apiVersion' is missing"

// MissingAPIVersion finds an object that does not say which version of its kind it is.
var MissingAPIVersion = &rule.Rule{
	Name:    "missing-api-version",
	Summary: "An object has no `apiVersion`.",
	Explanation: "Every object names its API version, under exactly that key. The fix adds the served version " +
		"that the object's fields fit best. It is safe where the newest release has no other, all of the fields fit " +
		"it, and no damaged line or comment may be the lost one.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, "apiVersion not set"),
		rule.Refuses(model.Kubeadm, kubeadmNoKind),
		rule.Rejects(model.APIServer, noVersion),
		rule.Rejects(model.Scheduler, noVersion),
		rule.Rejects(model.Kubelet, noVersion),
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: `kind: Namespace
metadata:
  name: shop
`,
		Was:     "kind",
		Becomes: "apiVersion: v1\nkind",
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Version, Run: findMissingAPIVersion}},
	SelfContained: true,
}

func findMissingAPIVersion(d *rule.Shape) {
	for _, o := range d.Objects {
		var fixes []*rule.Fix
		if o.IsBuiltIn() && o.APIVersion == "" {
			header := writeHeader(d, o, o.VersionNode, "apiVersion", o.Schema.APIVersion)
			safe := isOnlyVersion(d, o) && lacksOnlyVersion(d, o)
			fixes = rule.Offer(safe, "add `apiVersion: "+o.Schema.APIVersion+"`", header)
		}
		checkHeader(d, o, o.VersionNode, "apiVersion", fixes)
	}
}

// isOnlyVersion reports whether the target's latest release serves an object's kind in no version but the one guessed.
func isOnlyVersion(d *rule.Shape, o *rule.Object) bool {
	release := d.Range(o.Schema.Reader()).To
	for _, version := range schema.Versions(o.Kind) {
		if version.Life().Has(release) != (version == o.Schema) {
			return false
		}
	}
	return true
}

// lacksOnlyVersion reports whether an object is sound but for its version. A field that the built-in kind lacks, or
// has in another shape, points to another version or to a custom kind of the same name. An indented object may be the
// end of a block scalar. And the word "apiVersion" anywhere but as a field may be the line itself, commented out or
// misplaced, and naming another version.
func lacksOnlyVersion(d *rule.Shape, o *rule.Object) bool {
	isIndented := o.Root.Style != tree.Flow && d.Column(d.Head(o.Root).Start) > 0
	if o.Root != d.Root || o.Kind != o.Schema.Name || isIndented {
		return false
	}
	mentions := strings.Count(strings.ToLower(d.Text), "apiversion")
	for _, n := range d.Nodes {
		if n.HasStrays() || n.Kind != tree.Scalar && !n.Fits(n.Type) {
			return false
		}
		if n.Field != nil && n.Name() == "apiVersion" {
			mentions--
		}
	}
	return mentions <= 0
}

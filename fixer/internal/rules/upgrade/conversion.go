package upgrade

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// conversion collects the edits that take one object to another version.
type conversion struct {
	*rule.Document
	root     *tree.Node
	from, to string
	changes  []tree.Change
	// stale lists the entries that the new version does not have.
	stale   []*tree.Node
	remarks []string
	// blocker says what only the author can supply, where that stops the conversion.
	blocker string
}

// converters know the kinds whose fields changed. Any other kind only needs its version changed.
var converters = map[string]func(*conversion){
	"Deployment": convertWorkload, "DaemonSet": convertWorkload, "StatefulSet": convertWorkload, "ReplicaSet": convertWorkload,
	"PodDisruptionBudget": convertBudget, "Ingress": convertIngress, "EndpointSlice": convertEndpointSlice,
	"HorizontalPodAutoscaler": convertAutoscaler, "CustomResourceDefinition": convertDefinition,
	"MutatingWebhookConfiguration": convertWebhooks, "ValidatingWebhookConfiguration": convertWebhooks,
	"CertificateSigningRequest": convertSigningRequest, "PriorityLevelConfiguration": convertPriorityLevel,
	"SubjectAccessReview": convertReview, "LocalSubjectAccessReview": convertReview, "Event": convertEvent,
	"RoleBinding": convertRoleBinding, "ClusterRoleBinding": convertRoleBinding,
	"ValidatingAdmissionPolicyBinding": convertPolicyBinding, "VolumeAttachment": convertAttachment,
}

// upgrading is false where the version line is already the new one, so that the old defaults never held.
func (c *conversion) upgrading() bool { return c.from != c.to }

func (c *conversion) do(change tree.Change, stale ...*tree.Node) {
	c.changes, c.stale = append(c.changes, change), append(c.stale, stale...)
}

// change joins the edits. Where lines are added at the end of an inner map and also after it,
// both stand at one offset, and the deeper lines must come first.
func (c *conversion) change() tree.Change {
	joined := tree.Join(c.changes...)
	depth := func(edit model.Edit) int { return len(edit.Text) - len(strings.TrimLeft(edit.Text, " ")) }
	slices.SortStableFunc(joined.Edits, func(a, b model.Edit) int {
		return cmp.Or(a.Start-b.Start, a.End-b.End, depth(b)-depth(a))
	})
	return joined
}

func (c *conversion) remark(text string) {
	if !slices.Contains(c.remarks, text) {
		c.remarks = append(c.remarks, text)
	}
}

func (c *conversion) rename(n *tree.Node, key string) {
	if n != nil {
		c.do(c.Rename(n, key), n)
	}
}

// regroup writes drafts in place of the first of some entries of one map, and removes the others.
func (c *conversion) regroup(entries []*tree.Node, drafts ...tree.Draft) {
	entries = slices.DeleteFunc(entries, func(n *tree.Node) bool { return n == nil })
	if len(entries) == 0 {
		return
	}
	slices.SortFunc(entries, func(a, b *tree.Node) int { return a.Start - b.Start })
	c.do(tree.Join(c.Replace(entries[0], drafts...), c.RemoveOthers(entries[0], entries[1:], drafts)), entries...)
}

// carry drafts the entries that exist, each under a new key: the arguments are pairs of old and new keys.
func (c *conversion) carry(from *tree.Node, keys ...string) (entries []*tree.Node, drafts []tree.Draft) {
	for i := 0; i < len(keys); i += 2 {
		if n := from.Own(keys[i]); n != nil {
			entries, drafts = append(entries, n), append(drafts, c.Carry(keys[i+1], n))
		}
	}
	return entries, drafts
}

func convert(d *rule.Document, o *rule.Object, next *schema.Kind, refused bool) ([]*rule.Fix, string) {
	c := &conversion{Document: d, root: o.Root, from: o.APIVersion, to: next.APIVersion}
	if converter := converters[o.Kind]; converter != nil {
		converter(c)
	}
	if strings.Contains(c.from, "alpha") {
		c.remark("An alpha version promises nothing: a field that kept its name may have another default or meaning.")
	}
	c.do(d.SetString(o.VersionNode, next.APIVersion))
	change := c.change()
	if stray := strayAfter(d, o, change, next); c.blocker == "" && stray != "" {
		c.blocker = "it has no " + rule.Show(stray) + ", so convert that by hand"
	}
	if c.blocker != "" {
		return nil, "its place is taken by " + rule.Show(next.APIVersion) + ", but " + c.blocker
	}
	return []*rule.Fix{{Title: "convert it to " + rule.Show(next.APIVersion), Change: change, Remarks: c.remarks, Since: next.From, Converts: true,
		Safe: refused && len(change.Edits) == 1 && c.remarks == nil && !d.Patch}}, ""
}

// strayAfter returns the path of a field that was known before a change and has no place in the new version, or "".
func strayAfter(d *rule.Document, o *rule.Object, change tree.Change, next *schema.Kind) string {
	text, err := model.Apply(d.Text, change.Edits)
	if err != nil || o.Root != d.Root {
		return "" // the proof has the last word
	}
	after, err := tree.Parse(text)
	if err != nil {
		return ""
	}
	misfit := func(n *tree.Node) bool {
		return n.Key != nil && (n.Field == nil && n.Parent.Type.Closed() || !n.Fits(n.Type))
	}
	known := map[string]bool{}
	for _, n := range d.Nodes {
		if misfit(n) {
			known[n.Name()] = true
		}
	}
	after.Root.Bind(next.Type())
	for _, n := range after.Nodes {
		if misfit(n) && !known[n.Name()] && !(n.Name() == "value" && n.Kind == tree.Scalar) {
			return n.Path()
		}
	}
	return ""
}

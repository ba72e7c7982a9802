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
	stale []*tree.Node
	// remarks are in the order in which they were made, and remarked holds the same as a set.
	remarks  []string
	remarked map[string]bool
	// blocker says what only the author can supply, where that stops the conversion.
	blocker string
}

// converters know the kinds whose fields changed. Any other kind only needs its version changed.
var converters = map[string]func(*conversion){
	"CertificateSigningRequest":        convertSigningRequest,
	"ClusterRoleBinding":               convertRoleBinding,
	"CustomResourceDefinition":         convertDefinition,
	"DaemonSet":                        convertWorkload,
	"Deployment":                       convertWorkload,
	"EndpointSlice":                    convertEndpointSlice,
	"Event":                            convertEvent,
	"HorizontalPodAutoscaler":          convertAutoscaler,
	"Ingress":                          convertIngress,
	"KubeSchedulerConfiguration":       convertScheduler,
	"LocalSubjectAccessReview":         convertReview,
	"MutatingWebhookConfiguration":     convertWebhooks,
	"PodDisruptionBudget":              convertBudget,
	"PriorityLevelConfiguration":       convertPriorityLevel,
	"ReplicaSet":                       convertWorkload,
	"RoleBinding":                      convertRoleBinding,
	"StatefulSet":                      convertWorkload,
	"SubjectAccessReview":              convertReview,
	"ValidatingAdmissionPolicyBinding": convertPolicyBinding,
	"ValidatingWebhookConfiguration":   convertWebhooks,
	"VolumeAttachment":                 convertAttachment,
}

// convert offers to take an object to another version, or else says what stands in the way.
func convert(d *rule.Document, o *rule.Object, next *schema.Kind, found age) (fixes []*rule.Fix, help string) {
	c := &conversion{Document: d, root: o.Root, from: o.APIVersion, to: next.APIVersion}
	if converter := converters[o.Kind]; converter != nil {
		converter(c)
	}
	if strings.Contains(c.from, "alpha") {
		c.remark("An alpha version promises nothing: a field that kept its name may have another default or meaning.")
	}
	c.add(d.SetString(o.VersionNode, next.APIVersion))
	change := c.change()
	lost := firstLostField(d, o, change, next)
	if c.blocker == "" && lost != "" {
		c.blocker = "it has no " + rule.Show(lost) + ", so convert that by hand"
	}
	if c.blocker != "" {
		return nil, "its place is taken by " + rule.Show(next.APIVersion) + ", but " + c.blocker
	}
	// No build shows such a patch, and it would cease to apply without a word.
	if d.Parser.Kinds.IsPatchedByFlux(o.Kind) {
		c.remark("A Flux Kustomization patches this kind. Where that patch names the version, change it there too.")
	}
	onlyVersionChanges := len(change.Edits) == 1 && c.remarks == nil
	fix := &rule.Fix{
		Title:    "convert it to " + rule.Show(next.APIVersion),
		Safe:     found == removed && onlyVersionChanges && !d.Patch,
		Change:   change,
		Remarks:  c.remarks,
		Since:    next.From,
		Converts: true,
	}
	return []*rule.Fix{fix}, ""
}

// firstLostField returns the path of a field that was known before a change and has no place in the new version.
// It returns "" where there is none. It also does for an item of a List, and for a change that breaks the text:
// the prover judges those.
func firstLostField(d *rule.Document, o *rule.Object, change tree.Change, next *schema.Kind) string {
	if o.Root != d.Root {
		return ""
	}
	text, err := model.Apply(d.Text, change.Edits)
	if err != nil {
		return ""
	}
	after, err := tree.Parse(text)
	if err != nil {
		return ""
	}
	wrongBefore := map[string]bool{}
	for _, n := range d.Nodes {
		if isMisfit(n) {
			wrongBefore[n.Name()] = true
		}
	}
	after.Root.Bind(next.Type())
	for _, n := range after.Nodes {
		// An argument that had the wrong type before now has it under the key `value`.
		isArgumentValue := n.Name() == "value" && n.Kind == tree.Scalar
		if isMisfit(n) && !wrongBefore[n.Name()] && !isArgumentValue {
			return n.Path()
		}
	}
	return ""
}

// isMisfit reports whether an entry is unknown to its map's type, or has the wrong type itself.
func isMisfit(n *tree.Node) bool {
	if n.Key == nil {
		return false
	}
	isUnknown := n.Field == nil && n.Parent.Type.Closed()
	return isUnknown || !n.Fits(n.Type)
}

// upgrading is false where the version line is already the new one, so that the old defaults never held.
func (c *conversion) upgrading() bool { return c.from != c.to }

// add records a change, and the stale entries that it does away with.
func (c *conversion) add(change tree.Change, stale ...*tree.Node) {
	c.changes = append(c.changes, change)
	c.stale = append(c.stale, stale...)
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

// remark adds a sentence for the preview, once.
func (c *conversion) remark(text string) {
	if c.remarked[text] {
		return
	}
	if c.remarked == nil {
		c.remarked = map[string]bool{}
	}
	c.remarked[text] = true
	c.remarks = append(c.remarks, text)
}

// rename gives an entry another key, if the entry exists.
func (c *conversion) rename(n *tree.Node, key string) {
	if n != nil {
		c.add(c.Rename(n, key), n)
	}
}

// regroup writes drafts in place of the first of some entries of one map, and removes the others.
func (c *conversion) regroup(entries []*tree.Node, drafts ...tree.Draft) {
	entries = slices.DeleteFunc(entries, func(n *tree.Node) bool { return n == nil })
	if len(entries) == 0 {
		return
	}
	slices.SortFunc(entries, func(a, b *tree.Node) int { return a.Start - b.Start })
	first, others := entries[0], entries[1:]
	c.add(tree.Join(c.Replace(first, drafts...), c.RemoveOthers(first, others, drafts)), entries...)
}

// renaming is the key of a field in the old version and in the new.
type renaming struct{ from, to string }

// carry drafts those entries of a map that exist, each under its new key.
func (c *conversion) carry(holder *tree.Node, keys ...renaming) (entries []*tree.Node, drafts []tree.Draft) {
	for _, key := range keys {
		if n := holder.Own(key.from); n != nil {
			entries = append(entries, n)
			drafts = append(drafts, c.Carry(key.to, n))
		}
	}
	return entries, drafts
}
